// A character that the keyboard walks among stairs, a triangle mesh, compounds, a motor and sensors.
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

import { createFloor } from '../ground.js';
import { centred, fixture, instanced, matte } from '../props.js';
import { addWalker } from '../walker.js';

/** @import { World } from 'pila' */

const COIN = 1; // its `user`

/** @param {World} world @returns {import('../props.js').Scene} */
export function playground(world) {
    const objects = [
        createFloor(world, 2),
        ...addStairs(world),
        addMound(world),
        addTables(world),
        addCrates(world),
        addTurnstile(world),
        addCoins(world),
    ];
    const walker = addWalker(world, [0, 1, 5]);
    return {
        hint: 'Walk with W, A, S and D, jump with the space bar, and collect the coins.',
        objects: [...objects, walker.mesh],
        eye: [0, 9.5, 17],
        target: [-1, 0.5, -0.5],
        radius: 16,
        ballRadius: 0.25,
        afterSteps() {
            for (const { kind, a, b, userA } of world.getEvents().events) {
                const isTaken = kind === 'sensorEntered' && userA === COIN && b === walker.body();
                if (isTaken && world.hasBody(a)) world.destroyBody(a);
            }
        },
        afterLoad: walker.afterLoad,
    };
}

/** @param {World} world */
function addStairs(world) {
    return Array.from({ length: 8 }, (_, i) => {
        const [height, depth] = [0.25 * (i + 1), i === 7 ? 3 : 0.6];
        const step = new THREE.BoxGeometry(3, height, depth);
        const stone = matte(i % 2 ? 0xa9b4bf : 0x98a4b1);
        return fixture(world, step, stone, [0, height / 2, -0.6 * i - depth / 2]);
    });
}

/** A ring with a hollow in it, which no hull could have. @param {World} world */
function addMound(world) {
    const outline = Array.from({ length: 13 }, (_, i) => {
        const radius = 3.6 * (1 - i / 12);
        return new THREE.Vector2(radius, 0.02 + 0.75 * Math.sin((Math.PI * i) / 12) ** 2);
    });
    const geometry = new THREE.LatheGeometry(outline, 28);
    return fixture(world, geometry, matte(0x7fa35a, true), [6.5, 0, -4], { kind: 'triangleMesh' });
}

/** @param {World} world */
function addTables(world) {
    /** @type {{box: THREE.Vector3Tuple, position: THREE.Vector3Tuple}[]} */
    const parts = [{ box: [0.8, 0.04, 0.5], position: [0, 0.76, 0] }];
    for (const x of [-0.7, 0.7])
        for (const z of [-0.4, 0.4])
            parts.push({ box: [0.05, 0.36, 0.05], position: [x, 0.36, z] });
    const pieces = parts.map(({ box, position }) =>
        new THREE.BoxGeometry(2, 2, 2).scale(...box).translate(...position),
    );
    const mesh = instanced(mergeGeometries(pieces), 6, matte(0xb5763f));
    const shape = world.createCompound(parts);
    for (let row = 0; row < 3; row++)
        for (const x of centred(3 - row, 1.7))
            world.createBody({ mesh, shape, density: 150, position: [x - 5.5, 0.8 * row, -4] });
    return mesh;
}

/** @param {World} world */
function addCrates(world) {
    const [side, base] = [0.6, 5];
    const geometry = new THREE.BoxGeometry(side - 0.02, side - 0.02, side - 0.02);
    const mesh = instanced(geometry, (base * (base + 1)) / 2, matte(0xe4572e));
    const crate = { mesh, box: [side / 2, side / 2, side / 2], mass: 8 };
    for (let row = 0; row < base; row++)
        for (const x of centred(base - row, side + 0.05))
            world.createBody({ ...crate, position: [x - 4, (row + 0.5) * side, 2] });
    return mesh;
}

/** @param {World} world */
function addTurnstile(world) {
    const mesh = instanced(new THREE.BoxGeometry(4.4, 0.5, 0.25), 1, matte(0x29a19c));
    const anchor = [5, 0.3, 3];
    const b = world.createBody({ mesh, box: [2.2, 0.25, 0.125], position: anchor });
    const axes = { turnZ: { speed: 0.8, maxForce: 3000 } };
    world.createJoint({ type: 'hinge', b, anchor, axis: [0, 1, 0], axes });
    return mesh;
}

/** @param {World} world */
function addCoins(world) {
    const places = [
        [0, 0.9, 2],
        [0, 2.9, -5.7],
        [6.5, 0.9, -4],
        [-8, 0.9, 0],
        [5, 1.7, 3],
    ];
    const geometry = new THREE.CylinderGeometry(0.3, 0.3, 0.07, 24).rotateX(Math.PI / 2);
    const gold = new THREE.MeshLambertMaterial({ color: 0xffc61a, emissive: 0x553800 });
    const mesh = instanced(geometry, places.length, gold);
    const coin = { mesh, sphere: 0.3, sensor: true, user: COIN, angularVelocity: [0, 2, 0] };
    for (const position of places) world.createBody({ ...coin, type: 'kinematic', position });
    return mesh;
}
