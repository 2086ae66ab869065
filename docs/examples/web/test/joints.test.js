// Each type of joint frees what it should, and its options act as mechanics says.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { World } from '../pila.js';
import { expectRefusals, GRAVITY, near, nearVector, run } from './support.js';

const ORIGIN = [0, 0, 0];
const [X, Y, Z] = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
];

test('each type keeps only the velocities that it frees', async () => {
    const cases = [
        [{ type: 'weld', anchor: ORIGIN }, ORIGIN, ORIGIN],
        [{ type: 'ball', anchor: ORIGIN }, ORIGIN, [1, 1, 1]],
        [{ type: 'hinge', anchor: ORIGIN, axis: Y }, ORIGIN, Y],
        [{ type: 'slider', anchor: ORIGIN, axis: Z }, Z, ORIGIN],
        [{ type: 'wheel', anchor: ORIGIN, up: Y, axle: X }, Y, X],
        [{ type: 'distance', anchorA: [0, 50, 0], anchorB: ORIGIN }, [1, 0, 1], [1, 1, 1]],
        [{ type: 'free' }, [1, 1, 1], [1, 1, 1]],
    ];
    for (const [options, velocity, angularVelocity] of cases) {
        const world = await World.create();
        const b = world.createBody({ velocity: [1, 1, 1], angularVelocity: [1, 1, 1] });
        world.setGravity(ORIGIN);
        world.createJoint({ ...options, b });
        run(world, 0.2);
        nearVector(world.getState(b).velocity, velocity, 0.02);
        nearVector(world.getState(b).angularVelocity, angularVelocity, 0.02);
    }
});

test('a motor turns at its speed up to a limit, and a change keeps the rest of the axis', async () => {
    const world = await World.create();
    const b = world.createBody();
    const axes = { turnZ: { speed: 2, maxForce: 1e5, lower: -1, upper: 3 } };
    const joint = world.createJoint({ type: 'hinge', b, anchor: ORIGIN, axis: Y, axes });
    const angleAfter = (seconds) => (
        run(world, seconds),
        world.getJointState(joint).positions.turnZ
    );
    near(angleAfter(1), 2, 0.02);
    near(angleAfter(1), 3, 0.02);
    world.setJointAxis(joint, 'turnZ', { speed: -3 });
    near(angleAfter(1), 0, 0.05);
    near(angleAfter(1), -1, 0.02);
});

test('a spring sags by its load over its stiffness, unless it is capped', async () => {
    const sags = [
        [{ stiffness: 200 }, (10 * GRAVITY) / 200],
        [{ hertz: 1, target: 1 }, GRAVITY / (2 * Math.PI) ** 2 - 1],
        [{ hertz: 1, maxSpringForce: 50, lower: -2 }, 2],
    ];
    for (const [spring, sag] of sags) {
        const world = await World.create({ sleep: false });
        const b = world.createBody({ mass: 10 });
        const axes = { x: { ...spring, dampingRatio: 1 } };
        const joint = world.createJoint({ type: 'slider', b, anchor: ORIGIN, axis: Y, axes });
        run(world, 4);
        const { positions, force } = world.getJointState(joint);
        near(positions.x, -sag, 0.01);
        nearVector(force, [0, 10 * GRAVITY, 0], 1);
    }
});

test('a body that is tied by springs follows frame a', async () => {
    const world = await World.create();
    const b = world.createBody({ position: [5, 0, 0], gravityScale: 0 });
    const spring = { hertz: 3, dampingRatio: 1 };
    const axes = { x: spring, y: spring, z: spring };
    const frameA = { position: [1, 0, 0] };
    const joint = world.createJoint({ type: 'free', b, frameA, local: true, axes });
    run(world, 2);
    nearVector(world.getPose(b).position, [1, 0, 0], 0.02);
    world.setJointFrames(joint, { frameA: { position: [2, 3, 4] } });
    run(world, 2);
    nearVector(world.getPose(b).position, [2, 3, 4], 0.02);
});

test('jointed bodies collide only if asked', async () => {
    for (const collide of [false, true]) {
        const world = await World.create();
        const a = world.createBody({ type: 'static' });
        const b = world.createBody({ position: Y });
        world.createJoint({ type: 'slider', a, b, anchor: ORIGIN, axis: Y, collide });
        run(world, 0.5);
        assert.equal(world.getPose(b).position.y > 0.9, collide);
    }
});

test('a joint breaks under more than its limit, and is reported', async () => {
    const world = await World.create();
    const b = world.createBody({ mass: 10 });
    const joint = world.createJoint({ type: 'weld', b, anchor: ORIGIN, breakForce: 200, user: 8 });
    run(world, 0.25);
    const { a: holder, b: held, user } = world.getJointState(joint);
    assert.deepEqual([holder, held, user], [null, b, 8]);
    assert.deepEqual([world.getJoints(b), world.getStats().joints], [[joint], 1]);

    world.setJointBreaking(joint, 50);
    world.step();
    const [broken] = world.getEvents().breaks;
    assert.deepEqual([broken.joint, broken.a, broken.b, broken.user], [joint, null, b, 8]);
    near(broken.force, 10 * GRAVITY, 1);
    assert.deepEqual([world.hasJoint(joint), world.getJoints(b)], [false, []]);
});

test('a long list of joints comes whole', async () => {
    const world = await World.create();
    const b = world.createBody();
    const joints = Array.from({ length: 200 }, () => world.createJoint({ type: 'free', b }));
    world.destroyJoint(joints.pop());
    assert.deepEqual(world.getJoints(b), joints.reverse());
});

test('a bad joint is refused by name', async () => {
    const world = await World.create();
    const b = world.createBody();
    const hinge = { type: 'hinge', b, anchor: ORIGIN, axis: Y };
    const joint = world.createJoint(hinge);
    const create = (changes) => () => world.createJoint({ ...hinge, ...changes });
    expectRefusals(world, [
        [create({ type: 'revolute' }), /type is "revolute", not one of ball,hinge/],
        [create({ axis: undefined }), /axis is missing/],
        [create({ axis: [0, 1] }), /axis takes 3 numbers/],
        [create({ axis: ORIGIN }), /PilaError: pila3_joint_create/],
        [create({ b: undefined }), /b must be a handle/],
        [create({ a: b }), /PilaError: pila3_joint_create/],
        [create({ type: 'weld' }), /"axis" is not an option/],
        [create({ local: true }), /"local" is not an option/],
        [create({ axes: { spin: {} } }), /axis is "spin"/],
        [create({ axes: { x: { min: 0 } } }), /"min" is not an option of axis/],
        [create({ axes: { x: { lower: 1 } } }), /PilaError: .*lower/],
        [create({ user: -1 }), /user is -1/],
        [() => world.setJointAxis(joint, 'turnZ', { speed: 1, hertz: -1 }), /PilaError: .*hertz/],
        [() => world.setJointFrames(joint, { frame: {} }), /"frame" is not an option/],
        [() => world.getJointState(0n), /PilaError: .*names no joint/],
    ]);
});
