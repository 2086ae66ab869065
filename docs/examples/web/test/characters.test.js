// Characters, and the callback that moves them in time with the steps.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { World } from '../pila.js';
import { expectRefusals, near, nearVector, run, worldWithFloor } from './support.js';

const STRIDE = [0.05, -0.05, 0];

function walk(character, strides) {
    for (let i = 0; i < strides; i++) character.move(STRIDE);
}

test('of characters that move in turn, each climbs only the step that it can', async () => {
    const { world, floor } = await worldWithFloor();
    const step = world.createBody({ type: 'static', box: [5, 0.25, 5], position: [7, 0.25, 0] });
    const short = world.createCharacter({ position: [0, 1, 0] });
    const tall = world.createCharacter({ position: [0, 2, 0], halfHeight: 1, stepHeight: 0.6 });
    for (let i = 0; i < 100; i++) for (const each of [short, tall]) each.move(STRIDE);

    nearVector(short.position, [2 - 0.3, 0.9, 0], 0.02);
    assert.deepEqual([short.ground.body, short.hits[0].body], [floor, step]);
    nearVector(short.hits[0].normal, [-1, 0, 0], 0.01);
    near(tall.position.y, 0.5 + 1.3, 0.02);
    assert.deepEqual([tall.ground.body, tall.hits], [step, []]);
    nearVector(tall.ground.point, [tall.position.x, 0.5, 0], 0.01);

    short.stepHeight = 0.6;
    walk(short, 40);
    assert.equal(short.ground.body, step);
    short.position.set(0, 9, 0);
    short.move(STRIDE);
    assert.equal(short.ground, null);
    nearVector(short.position, [0.05, 8.95, 0], 1e-4);
});

test('a slope is a wall only if it is steeper than maxSlope', async () => {
    const { world } = await worldWithFloor();
    const ramp = world.createHull([2, 0, -9, 2, 0, 9, 9, 0, -9, 9, 0, 9, 9, 4, -9, 9, 4, 9]);
    world.createBody({ type: 'static', shape: ramp });
    const climbed = [0.3, 0.7].map((maxSlope) => {
        const character = world.createCharacter({ position: [0, 1, 0], maxSlope });
        walk(character, 120);
        return character.position.y > 2;
    });
    assert.deepEqual(climbed, [false, true]);
});

test('its filter and its up are its own, and its ground gives a velocity', async () => {
    const world = await World.create();
    const belt = { type: 'static', box: [1, 9, 9], surfaceVelocity: [0, 0, 2] };
    const [first, second, third] = [2, 5, 8].map((x) =>
        world.createBody({ ...belt, position: [x, 0, 0], category: x === 5 ? 2 : 1 }),
    );
    const character = world.createCharacter({
        up: [-1, 0, 0],
        filter: { ignore: first, mask: ~2 },
    });
    character.move([9, 0, 0]);
    assert.equal(character.ground.body, third, `and not ${second}`);
    near(character.position.x, 7 - 0.9, 0.01);
    nearVector(character.ground.velocity, [0, 0, 2], 1e-4);
});

test('beforeStep runs once a step at any frame rate, and may change the world', async () => {
    for (const frames of [10, 144]) {
        const world = await World.create({ stepSeconds: 1 / 50 });
        const calls = [];
        world.beforeStep = (seconds, step) => {
            calls.push([seconds, step]);
            // Enough to make the memory grow.
            for (let i = 0; i < 100; i++) world.createBody({ position: [2 * i, 0, 2 * step] });
        };
        let steps = 0;
        for (let i = 0; i < frames; i++) steps += world.update(1.001 / frames).steps;
        assert.equal(steps, 50);
        assert.deepEqual(
            calls,
            Array.from({ length: 50 }, (_, i) => [1 / 50, i + 1]),
        );
        assert.equal(world.getStats().bodies, 5000);
    }
});

test('what beforeStep throws comes out of update, and the world goes on', async () => {
    const world = await World.create();
    const body = world.createBody({ velocity: [60, 0, 0], gravityScale: 0 });
    const faults = [
        [() => assert.fail('my own'), /my own/],
        [() => world.update(1), /advance cannot be called from beforeStep/],
        [() => world.step(), /step cannot be called/],
        [() => world.load(world.save()), /load cannot be called/],
    ];
    for (const [fault, message] of faults) {
        world.beforeStep = fault;
        assert.throws(() => world.update(2 / 60), message);
    }
    world.beforeStep = null;
    run(world, 1 / 60);
    near(world.getPose(body).position.x, 2 * faults.length + 1, 1e-3);
});

test('a bad character is refused by name, and a bad move leaves it in place', async () => {
    const { world } = await worldWithFloor();
    const character = world.createCharacter({ position: [0, 5, 0] });
    expectRefusals(world, [
        [() => world.createCharacter({ height: 2 }), /"height" is not an option/],
        [() => world.createCharacter({ radius: -1 }), /PilaError: .*radius/],
        [() => world.createCharacter({ up: [0, 0, 0] }), /PilaError: .*up/],
        [() => world.createCharacter({ filter: { ignore: 3 } }), /ignore must be a handle/],
        [() => character.move([1, 0]), /translation takes 3 numbers/],
        [() => character.move([1, NaN, 0]), /PilaError: .*translation\.y/],
    ]);
    assert.deepEqual([...character.position], [0, 5, 0]);
});
