// The demo's renderer, camera, light and sky.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const CLICK_PIXELS = 5; // a pointer that moves further is dragging
const SKY = 0xd3e2ef;
const SHADOW_PIXELS = 2048;

export class View {
    #canvas;
    #renderer;
    #orbit;
    #camera = new THREE.PerspectiveCamera(45);
    #sun = new THREE.DirectionalLight(0xfff4e2, 2.3);
    #stage = new THREE.Scene();
    #cast = new THREE.Group();

    /** @param {HTMLCanvasElement} canvas */
    constructor(canvas) {
        this.#canvas = canvas;
        this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
        this.#renderer.shadowMap.enabled = this.#sun.castShadow = true;
        this.#sun.shadow.mapSize.setScalar(SHADOW_PIXELS);
        this.#orbit = new OrbitControls(this.#camera, canvas);
        this.#orbit.maxPolarAngle = 0.49 * Math.PI;
        this.#stage.background = new THREE.Color(SKY);
        this.#stage.add(new THREE.HemisphereLight(0xeaf2ff, 0x8a8272, 1.5), this.#sun, this.#cast);
        addEventListener('resize', () => this.#fitWindow());
    }

    /** @param {import('./props.js').Scene} scene @param {...THREE.Object3D} others */
    show({ objects, eye, target, radius, sun = [-6, 6.6, 4.5] }, ...others) {
        for (const mesh of this.#cast.children) if (mesh instanceof THREE.Mesh) dispose(mesh);
        this.#cast.clear().add(...objects, ...others);
        this.#stage.fog = new THREE.Fog(SKY, 1.4 * radius, 5 * radius);

        this.#camera.position.set(...eye);
        Object.assign(this.#camera, { near: radius / 50, far: 6 * radius });
        this.#orbit.target.set(...target);
        this.#orbit.maxDistance = 2.5 * radius;
        this.#orbit.update();
        this.#fitWindow();

        const { position, shadow } = this.#sun;
        position.set(...sun).setLength(2 * radius);
        shadow.normalBias = (3 * radius) / SHADOW_PIXELS;
        const sides = { left: -radius, right: radius, top: radius, bottom: -radius };
        Object.assign(shadow.camera, sides, { far: 4 * radius }).updateProjectionMatrix();
    }

    /** @param {(ray: THREE.Ray) => void} listener */
    onClick(listener) {
        const pressedAt = new THREE.Vector2();
        this.#canvas.addEventListener('pointerdown', ({ x, y }) => pressedAt.set(x, y));
        this.#canvas.addEventListener('click', ({ x, y }) => {
            if (pressedAt.distanceTo({ x, y }) > CLICK_PIXELS) return;
            const caster = new THREE.Raycaster();
            const pointer = new THREE.Vector2((2 * x) / innerWidth - 1, 1 - (2 * y) / innerHeight);
            caster.setFromCamera(pointer, this.#camera);
            listener(caster.ray);
        });
    }

    /** @param {(milliseconds: number) => void} update runs before each frame is rendered */
    animate(update) {
        this.#renderer.setAnimationLoop((time) => {
            update(time);
            this.#renderer.render(this.#stage, this.#camera);
        });
    }

    #fitWindow() {
        this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
        this.#renderer.setSize(innerWidth, innerHeight, false);
        this.#camera.aspect = innerWidth / innerHeight;
        this.#camera.updateProjectionMatrix();
    }
}

/** The renderer holds a mesh's buffers, and through them its world's memory. @param {THREE.Mesh} mesh */
function dispose(mesh) {
    const material = /** @type {THREE.MeshLambertMaterial} */ (mesh.material);
    material.map?.dispose();
    material.dispose();
    mesh.geometry.dispose();
    if (mesh instanceof THREE.InstancedMesh) mesh.dispose();
}
