// A wrecking ball on a chain of joints, and a brick wall on a hilltop: a height field, with hulls for
// its rocks and trees.
import * as THREE from 'three';

import { createTerrain } from '../ground.js';
import { centred, fixture, instanced, matte, painted, randomFrom } from '../props.js';

/** @import { World } from 'pila' */

const BRICK = new THREE.Vector3(1, 0.45, 0.5);
const WALL = { columns: 28, rows: 24, leaves: 3 };
const PIVOT = new THREE.Vector3(0, 21, -1.5);
const CHAIN = { links: 20, pitch: 0.7, angle: 1.35 };
const BALL_RADIUS = 2;
const LEVEL_RADIUS = 19; // of the hilltop
const RIGGING = 1; // the family of the beam and the links, which pass through each other
const UP = new THREE.Vector3(0, 1, 0);
const { smoothstep } = THREE.MathUtils;

/** @param {World} world @returns {import('../props.js').Scene} */
export function wrecking(world) {
    const random = randomFrom(7);
    const [earth, grass] = [new THREE.Color(0xcdbb94), new THREE.Color(0x7fa35a)];
    const terrain = createTerrain(world, { count: 101, spacing: 3 }, heightAt, ({ x, z }) => {
        const greenness = smoothstep(Math.hypot(x, z) + random(-2, 2), 14, 24);
        return earth.clone().lerp(grass, greenness).offsetHSL(0, 0, random(-0.02, 0.02));
    });
    return {
        hint: 'The ball hangs from a chain of 21 joints.',
        objects: [
            terrain,
            addWall(world, random),
            ...addGantry(world),
            ...addPendulum(world),
            addRocks(world, random),
            ...addTrees(world, random),
        ],
        eye: [-29, 13, 33],
        target: [-1.5, 9.3, 0],
        sun: [5, 7, 4],
        radius: 50,
        ballRadius: 0.7,
    };
}

/** @param {number} x @param {number} z */
function heightAt(x, z) {
    const distance = Math.hypot(x, z);
    const hills = 3 * Math.sin(x / 9 + 1) * Math.cos(z / 11) + 1.2 * Math.sin(x / 4.3 + z / 5.1);
    const ridges = 20 + 11 * Math.sin(x / 21 + 2) * Math.sin(z / 17 + 1);
    const near = smoothstep(distance, LEVEL_RADIUS, 2.2 * LEVEL_RADIUS) * (hills - 4);
    return near + smoothstep(distance, 55, 150) * ridges;
}

/**
 * In running bond: every other row is shifted by half a brick.
 * @param {World} world @param {(low?: number, high?: number) => number} random
 */
function addWall(world, random) {
    const { columns, rows, leaves } = WALL;
    const geometry = new THREE.BoxGeometry(BRICK.x - 0.04, BRICK.y - 0.04, BRICK.z - 0.02);
    const mesh = painted(instanced(geometry, columns * rows * leaves), () =>
        new THREE.Color().setHSL(random(0.02, 0.055), 0.55, random(0.42, 0.58), 'srgb'),
    );
    const box = [BRICK.x / 2 - 0.01, BRICK.y / 2, BRICK.z / 2 - 0.01];
    for (let row = 0; row < rows; row++)
        for (const x of centred(columns - (row % 2), BRICK.x))
            for (const z of centred(leaves, BRICK.z))
                world.createBody({
                    mesh,
                    box,
                    density: 1800,
                    position: [x, (row + 0.5) * BRICK.y, z],
                });
    return mesh;
}

/** @param {World} world */
function addGantry(world) {
    const paint = matte(0xf0b429);
    const [span, splay] = [16, 7];
    const beam = new THREE.BoxGeometry(2 * span + 1.6, 0.9, 0.9);
    const meshes = [fixture(world, beam, paint, [0, PIVOT.y + 0.45, PIVOT.z], { family: RIGGING })];
    for (const x of [-span, span])
        for (const z of [-splay, splay]) {
            const leg = new THREE.BoxGeometry(0.6, Math.hypot(PIVOT.y, splay) + 1, 0.6);
            leg.rotateX(-Math.atan2(z, PIVOT.y));
            meshes.push(fixture(world, leg, paint, [x, PIVOT.y / 2 - 0.3, PIVOT.z + z / 2]));
        }
    return meshes;
}

/** @param {World} world */
function addPendulum(world) {
    const { links, pitch, angle } = CHAIN;
    const steel = new THREE.MeshPhongMaterial({ color: 0x3d434b, specular: 0x777777 });
    const ring = new THREE.TorusGeometry(0.2, 0.075, 6, 12).scale(1, 1.75, 1);
    const [chain, ball] = [
        instanced(ring, links, steel),
        instanced(new THREE.SphereGeometry(BALL_RADIUS, 32, 24), 1, steel),
    ];
    const along = new THREE.Vector3(0, -Math.cos(angle), -Math.sin(angle));
    /** @param {number} distance */
    const at = (distance) => PIVOT.clone().addScaledVector(along, distance);

    /** @type {import('pila').Body | null} */
    let above = null;
    for (let i = 0; i < links; i++) {
        const twist = new THREE.Quaternion().setFromAxisAngle(UP, (i * Math.PI) / 2);
        const link = world.createBody({
            mesh: chain,
            capsule: [pitch / 2 - 0.1, 0.2],
            mass: 600,
            family: RIGGING,
            angularDamping: 1,
            position: at((i + 0.5) * pitch),
            rotation: new THREE.Quaternion().setFromUnitVectors(UP, along).multiply(twist),
        });
        world.createJoint({ type: 'ball', a: above, b: link, anchor: at(i * pitch) });
        above = link;
    }
    const position = at(links * pitch + BALL_RADIUS);
    const weight = world.createBody({ mesh: ball, sphere: BALL_RADIUS, mass: 100_000, position });
    world.createJoint({ type: 'ball', a: above, b: weight, anchor: at(links * pitch) });
    return [chain, ball];
}

/**
 * @param {(low?: number, high?: number) => number} random @param {number} least @param {number} most
 * @returns {THREE.Vector3} a point of the ground, that far from the middle
 */
function placeBetween(random, least, most) {
    const point = new THREE.Vector3().setFromCylindricalCoords(
        random(least, most),
        random(0, 7),
        0,
    );
    return point.setY(heightAt(point.x, point.z));
}

/** One hull, at many scales. @param {World} world @param {(low?: number, high?: number) => number} random */
function addRocks(world, random) {
    const count = 70;
    const geometry = new THREE.DodecahedronGeometry().scale(1, 0.6, 0.8);
    const mesh = painted(instanced(geometry, count, matte(0xffffff, true)), () =>
        new THREE.Color().setHSL(0.1, 0.04, random(0.48, 0.66), 'srgb'),
    );
    const shape = world.createShape(geometry);
    for (let i = 0; i < count; i++) {
        const size = random(0.4, 1.4);
        world.createBody({
            mesh,
            shape,
            shapeScale: size,
            scale: [size, size, size],
            density: 2600,
            position: placeBetween(random, LEVEL_RADIUS, 50).addScaledVector(UP, size),
            rotation: new THREE.Quaternion().setFromAxisAngle(UP, random(0, 7)),
        });
    }
    return mesh;
}

/** @param {World} world @param {(low?: number, high?: number) => number} random */
function addTrees(world, random) {
    const count = 150;
    const geometries = [
        new THREE.CylinderGeometry(0.3, 0.4, 3, 6).translate(0, 0.5, 0),
        new THREE.ConeGeometry(2, 6.5, 7).translate(0, 4.8, 0),
    ];
    const shapes = geometries.map((geometry) => world.createShape(geometry));
    const meshes = [
        instanced(geometries[0], count, matte(0x6b4f36)),
        painted(instanced(geometries[1], count, matte(0xffffff, true)), () =>
            new THREE.Color().setHSL(random(0.3, 0.4), 0.35, random(0.28, 0.38), 'srgb'),
        ),
    ];
    for (let i = 0; i < count; i++) {
        const size = random(0.8, 1.4);
        const tree = { position: placeBetween(random, 52, 125), scale: [size, size, size] };
        for (const [k, mesh] of meshes.entries())
            world.createBody({ ...tree, type: 'static', mesh, shape: shapes[k], shapeScale: size });
    }
    return meshes;
}
