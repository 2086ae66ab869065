// The demo's view and its frame loop.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

import { World } from '../pila.js';
import { bindControls, recordFrame } from './panel.js';
import { Yard } from './scene.js';

const CLICK_PIXELS = 5; // a pointer that moves further is dragging
const SKY = 0xdfe7ee;

export const world = await World.create('/pila.wasm', { maxStepsPerFrame: 4 });
export const yard = new Yard(world);
bindControls(world);

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
const camera = new THREE.PerspectiveCamera(45, 1, 1, 1000);
camera.position.set(42, 44, 88);
const orbit = new OrbitControls(camera, canvas);
orbit.maxPolarAngle = 0.48 * Math.PI;
orbit.maxDistance = 280;

const sun = new THREE.DirectionalLight(0xffffff, 2);
sun.position.set(-1, 3, 2);
const scene = new THREE.Scene();
scene.background = new THREE.Color(SKY);
scene.fog = new THREE.Fog(SKY, 150, 400);
scene.add(
    new THREE.HemisphereLight(0xffffff, 0x666666, 1.3),
    sun,
    yard.ground,
    yard.cubes,
    yard.balls,
);

function fitWindow() {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(innerWidth, innerHeight, false);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
}
addEventListener('resize', fitWindow);
fitWindow();

const pressedAt = new THREE.Vector2();
canvas.addEventListener('pointerdown', ({ x, y }) => pressedAt.set(x, y));
canvas.addEventListener('click', ({ x, y }) => {
    if (pressedAt.distanceTo({ x, y }) > CLICK_PIXELS) return;
    const caster = new THREE.Raycaster();
    caster.setFromCamera(
        new THREE.Vector2((2 * x) / innerWidth - 1, 1 - (2 * y) / innerHeight),
        camera,
    );
    yard.throwBall(caster.ray);
});

/** @type {number | undefined} */
let lastTime;
renderer.setAnimationLoop((time) => {
    const frameMs = Math.max(0, time - (lastTime ?? time));
    lastTime = time;

    // These are the two halves of `world.update(seconds)`, called apart to time the second.
    const { steps, alpha } = world.advance(frameMs / 1000);
    const began = performance.now();
    world.draw(world.interpolate ? alpha : 1);
    recordFrame(world, frameMs, performance.now() - began);

    if (steps > 0) yard.tintSleepers();
    renderer.render(scene, camera);
});
