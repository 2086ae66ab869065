// The module's options reach the physics, and what is wrong is refused by name.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';

import { createWorld } from '../bench/measure.js';
import { PilaError } from '../pila.js';
import { near, run } from './support.js';

test('each shape rests at its own height, where a ray finds it', async () => {
    const world = await createWorld();
    world.createBody({ type: 'static', box: [50, 0.5, 50], position: [0, -0.5, 0] });
    const lying = new THREE.Quaternion().setFromAxisAngle(new THREE.Vector3(1, 0, 0), Math.PI / 2);
    const shapes = [{ box: [1, 0.3, 2] }, { sphere: 0.7 }, { capsule: [1, 0.2], rotation: lying }];
    const bodies = shapes.map((shape, i) =>
        world.createBody({ ...shape, position: [5 * i, 1, 0] }),
    );
    run(world, 2);
    for (const [i, height] of [0.3, 0.7, 0.2].entries()) {
        const hit = world.castRay([5 * i, 10, 0], [0, -20, 0]);
        assert.equal(hit.body, bodies[i]);
        near(hit.point.y, 2 * height, 0.01);
        near(hit.normal.y, 1, 0.01);
    }
    assert.equal(world.castRay([0, 10, 0], [0, 1, 0]), null);
    assert.equal(world.getStats().bodies, 4);
});

test('gravity, density, impulses and velocities act as mechanics says', async () => {
    const world = await createWorld({ stepSeconds: 1 / 120 });
    world.setGravity([0, 0, -4]);
    const pushed = world.createBody({ density: 10, gravityScale: 0.5 });
    const driven = world.createBody({ type: 'kinematic', position: [0, 50, 0] });
    world.applyImpulse(pushed, [30, 0, 0]);
    world.setVelocity(driven, [0, 2, 0], [1, 0, 0]);
    run(world, 1);
    near(world.getPose(pushed).position.x, 3, 1e-3);
    near(world.getPose(pushed).position.z, -1, 0.01);
    near(world.getPose(driven).position.y, 52, 1e-3);
    near(world.getPose(driven).rotation.x, Math.sin(0.5), 1e-3);
    assert.equal(world.update(1 / 60).steps, 2);
});

test("a refusal is thrown with the library's message, and changes nothing", async () => {
    const world = await createWorld();
    const gone = world.createBody();
    world.destroyBody(gone);
    const refusals = [
        [() => world.createBody({ position: [0, NaN, 0] }), /^pila3_body_create: .*position\.y/],
        [() => world.createBody({ sphere: -1 }), /^pila3_body_create: .*radius/],
        [
            () => world.configure({ stepSeconds: 1, iterations: -2 }),
            /^pila3_world_set_settings: .*iterations/,
        ],
        [() => world.update(undefined), /^pila3_world_advance: seconds/],
        [() => world.applyImpulse(gone, [1, 0, 0]), /^pila3_body_apply_impulse: /],
    ];
    for (const [call, message] of refusals)
        assert.throws(
            call,
            (error) =>
                error instanceof PilaError && error.status > 0 && message.test(error.message),
        );
    world.configure({});
    assert.equal(world.update(1 / 60).steps, 1);
    assert.equal(world.getStats().bodies, 0);
});

test('a mistake that never reaches the library is named too', async () => {
    const world = await createWorld();
    const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 1);
    const body = world.createBody({ mesh });
    assert.throws(() => world.createBody({ mesh }), /full: it was made for 1 instances/);
    assert.throws(() => world.createBody({ mesh: new THREE.Mesh() }), /not an InstancedMesh/);
    assert.throws(() => world.createBody({ postion: [0, 0, 0] }), /"postion" is not an option/);
    assert.throws(() => world.createBody({ type: 'fixed' }), /type is "fixed"/);
    assert.throws(
        () => world.createBody({ position: { x: 0, y: 0, z: 0 } }),
        /position must be an array/,
    );
    assert.throws(() => world.createBody({ box: [1, 1] }), /box takes 3 numbers, and was given 2/);
    assert.throws(() => world.setVelocity(body, [1, 0]), /setVelocity takes/);
    assert.equal(world.getStats().bodies, 1);
});
