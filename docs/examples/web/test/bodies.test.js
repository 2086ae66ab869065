// The options and calls of a body each reach the physics.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';

import { World } from '../pila.js';
import { expectRefusals, near, nearVector, run, worldWithFloor } from './support.js';

test('each lock stops its own axis', async () => {
    const world = await World.create();
    world.setGravity([0, 0, 0]);
    const moving = { velocity: [1, 1, 1], angularVelocity: [1, 1, 1] };
    const bodies = ['x', 'y', 'z', 'turnX', 'turnY', 'turnZ'].map((lock, i) =>
        world.createBody({ ...moving, locks: [lock], position: [5 * i, 0, 0] }),
    );
    world.step();
    for (const [locked, body] of bodies.entries()) {
        const { velocity, angularVelocity } = world.getState(body);
        const expected = bodies.map((_, axis) => (axis === locked ? 0 : 1));
        nearVector([...velocity, ...angularVelocity], expected, 1e-3);
    }
});

test('forces and impulses turn a body about its centre of mass', async () => {
    const world = await World.create();
    world.setGravity([0, 0, 0]);
    const [struck, twisted, driven, offset] = [{}, {}, {}, { centreOfMass: [0, 0.5, 0] }].map(
        (rest, i) => world.createBody({ mass: 6, position: [0, 0, 5 * i], ...rest }),
    );
    // A cube of side 1 and mass 6 has an inertia of 1.
    world.applyImpulseAt(struck, [6, 0, 0], [0, 0.5, 0]);
    world.applyAngularImpulse(twisted, [0, 2, 0]);
    world.setForce(driven, [0, 12, 0], [3, 0, 0]);
    world.applyImpulseAt(offset, [6, 0, 0], [0, 0.5, 15]);
    run(world, 1);
    const spins = [struck, twisted, driven, offset].flatMap((body) => [
        ...world.getState(body).angularVelocity,
    ]);
    nearVector(spins, [0, 0, -3, 0, 2, 0, 3, 0, 0, 0, 0, 0], 0.01);
    nearVector(world.getState(driven).velocity, [0, 2, 0], 0.01);
});

test('categories, masks and families decide what collides', async () => {
    const cases = [
        [{}, {}, true],
        [{ category: 4 }, { mask: ~4 }, false],
        [{ category: 2 ** 40 }, { mask: ~4 }, true],
        [{ family: 2 ** 32 - 1 }, { family: 2 ** 32 - 1 }, false],
        [{ family: 1 }, { family: 2 }, true],
    ];
    for (const [lower, upper, collides] of cases) {
        const world = await World.create();
        world.createBody({ type: 'static', ...lower });
        const body = world.createBody({ position: [0, 1, 0], ...upper });
        run(world, 0.5);
        assert.equal(world.getPose(body).position.y > 0.9, collides);
    }
});

test('sleep, rolling resistance, targets and a change of type', async () => {
    const { world } = await worldWithFloor();
    const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 2);
    const place = (z) => ({ position: [0, 0.5, z] });
    const sleeper = world.createBody({ ...place(0), mesh });
    const watcher = world.createBody({ ...place(3), mesh, canSleep: false });
    const rolling = { sphere: 0.5, velocity: [2, 0, 0], angularVelocity: [0, 0, -4] };
    const free = world.createBody({ ...place(6), ...rolling });
    const braked = world.createBody({ ...place(9), ...rolling, rollingResistance: 0.3 });
    run(world, 2);
    const states = [sleeper, watcher, free, braked].map((body) => world.getState(body));
    assert.deepEqual(
        states.map(({ awake, instance }) => `${awake} ${instance}`),
        ['false 0', 'true 1', 'true -1', 'false -1'],
    );
    world.wake(sleeper);
    assert.ok(world.getState(sleeper).awake);

    world.setType(sleeper, 'kinematic');
    world.setTarget(sleeper, [0, 4, 0]);
    run(world, 1);
    near(world.getPose(sleeper).position.y, 4, 1e-4);
});

test("no world takes another's handles", async () => {
    const worlds = await Promise.all([0, 1, 2].map(() => World.create()));
    const bodies = worlds.map((world) => world.createBody());
    const joints = worlds.map((world, i) => world.createJoint({ type: 'free', b: bodies[i] }));
    for (const [i, world] of worlds.entries())
        for (const k of worlds.keys())
            assert.deepEqual(
                [world.hasBody(bodies[k]), world.hasJoint(joints[k])],
                [i === k, i === k],
            );
    assert.throws(() => worlds[0].destroyBody(bodies[1]), /not of this world/);
});

test('an option that would be truncated or misread is refused', async () => {
    const world = await World.create();
    const body = world.createBody();
    const create = (options) => () => world.createBody(options);
    expectRefusals(world, [
        [create({ user: 'door' }), /user is door, and must be a whole number/],
        [create({ user: 2 ** 53 }), /user is 9007199254740992/],
        [create({ family: 1.5 }), /family is 1.5/],
        [create({ mask: NaN }), /mask is NaN/],
        [create({ locks: 'x' }), /locks must be an array/],
        [create({ reports: ['contact'] }), /"contact", not one of touch,hit,sleep/],
        [() => world.setForce(body, [1, 0], [0, 0, 0, 0]), /force takes 3 numbers/],
        [() => world.setTarget(body, [0, 0, 0]), /PilaError: .*kinematic/],
        [() => world.setType(body, 'fixed'), /type is "fixed"/],
    ]);
});
