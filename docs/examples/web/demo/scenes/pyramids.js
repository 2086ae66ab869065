// Pyramids of 10,000 cubes in all, which show by their colour whether they sleep.
import * as THREE from 'three';

import { createFloor } from '../ground.js';
import { centred, instanced, painted } from '../props.js';

/** @import { World } from 'pila' */

const SIDE = 5; // pyramids along each side of the field
const BASE = 10; // cubes along each side of a pyramid, which then has 385
const COLUMN = 15; // cubes in the column beside each, to make 400
const PITCH = 17;
const ASLEEP = new THREE.Color(0x7fa6cf);
const AWAKE = new THREE.Color(0xf2a03d);

/** @param {World} world @returns {import('../props.js').Scene} */
export function pyramids(world) {
    const cube = new THREE.BoxGeometry(0.96, 0.96, 0.96);
    const cubes = painted(instanced(cube, SIDE * SIDE * 400), () => AWAKE);
    const floor = createFloor(world, 5);
    for (const x of centred(SIDE, PITCH))
        for (const z of centred(SIDE, PITCH)) addPyramid(world, cubes, x, z);

    function tintSleepers() {
        world.readAwake(cubes).forEach((awake, i) => cubes.setColorAt(i, awake ? AWAKE : ASLEEP));
        if (cubes.instanceColor) cubes.instanceColor.needsUpdate = true;
    }
    return {
        hint: 'Sleeping cubes are blue.',
        objects: [floor, cubes],
        eye: [42, 44, 88],
        target: [0, 0, 0],
        radius: 72,
        ballRadius: 1.6,
        afterSteps: tintSleepers,
        afterLoad: tintSleepers,
    };
}

/** @param {World} world @param {THREE.InstancedMesh} mesh @param {number} x @param {number} z */
function addPyramid(world, mesh, x, z) {
    for (let layer = 0; layer < BASE; layer++)
        for (const dx of centred(BASE - layer, 1.1))
            for (const dz of centred(BASE - layer, 1.1))
                world.createBody({ mesh, position: [x + dx, layer + 0.5, z + dz] });
    for (let i = 0; i < COLUMN; i++)
        world.createBody({ mesh, position: [x - PITCH / 2, i + 0.5, z - PITCH / 2] });
}
