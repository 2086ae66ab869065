// What the tests share.
import assert from 'node:assert/strict';

import { World } from '../pila.js';

export const GRAVITY = 9.81;

export const near = (value, expected, within) =>
    assert.ok(Math.abs(value - expected) < within, `${value} is not ${expected}`);

export function nearVector(vector, expected, within) {
    const error = Math.hypot(...[...vector].map((x, i) => x - expected[i]));
    assert.ok(error < within, `${[...vector]} is not ${expected}`);
}

export function run(world, seconds) {
    for (let frame = 0; frame < 60 * seconds; frame++) world.update(1 / 60);
}

/** A world with a floor whose top is at y = 0. */
export async function worldWithFloor(settings = {}) {
    const world = await World.create(settings);
    const floor = world.createBody({ type: 'static', box: [50, 0.5, 50], position: [0, -0.5, 0] });
    return { world, floor };
}

export const castDown = (world, x, z) => world.castRay([x, 20, z], [0, -40, 0]);

/** Each call must throw its message, and leave the world's bytes as they were. */
export function expectRefusals(world, refusals) {
    const before = world.save();
    for (const [call, message] of refusals) assert.throws(call, message);
    assert.deepEqual(world.save(), before);
}
