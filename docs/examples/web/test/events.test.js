// Events, contacts and queries name the right bodies, with the values that mechanics gives.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { World } from '../pila.js';
import { GRAVITY, near, nearVector, run, worldWithFloor } from './support.js';

function record(world, seconds) {
    const all = { events: [], hits: [] };
    for (let frame = 0; frame < 20 * seconds; frame++) {
        world.update(1 / 20);
        const { events, hits } = world.getEvents();
        all.events.push(...events);
        all.hits.push(...hits);
    }
    return all;
}

test('a ball falls through a sensor, lands, sleeps, and is knocked away', async () => {
    const { world, floor } = await worldWithFloor();
    const sensor = world.createBody({ type: 'static', sensor: true, position: [0, 3, 0], user: 5 });
    const user = Number.MAX_SAFE_INTEGER;
    const reports = ['touch', 'hit', 'sleep'];
    const ball = world.createBody({ sphere: 0.5, mass: 2, position: [0, 5.5, 0], user, reports });
    const { events, hits } = record(world, 3);
    assert.deepEqual(
        events.map(({ kind }) => kind),
        ['sensorEntered', 'sensorLeft', 'touchBegan', 'fellAsleep'],
    );
    const [{ step, ...entered }, , touched, slept] = events;
    assert.deepEqual(entered, { kind: 'sensorEntered', a: sensor, b: ball, userA: 5, userB: user });
    near(step, 60 * Math.sqrt((2 * 1.5) / GRAVITY), 2);
    assert.deepEqual(new Set([touched.a, touched.b]), new Set([ball, floor]));
    assert.deepEqual([slept.a, slept.b, world.getUser(ball)], [ball, null, user]);

    assert.equal(hits.length, 1);
    const [hit] = hits;
    const speed = Math.sqrt(2 * GRAVITY * 5);
    near(hit.speed, speed, 0.3);
    assert.ok(hit.impulse > 0 && hit.impulse < 2 * speed * 1.1, `${hit.impulse}`);
    assert.deepEqual([hit.userA, hit.userB], hit.a === ball ? [user, 0] : [0, user]);
    nearVector(hit.normal, [0, hit.a === ball ? -1 : 1, 0], 1e-3);
    nearVector(hit.point, [0, 0, 0], 0.2);

    world.applyImpulse(ball, [0, 6, 0]);
    assert.deepEqual(
        record(world, 0.2).events.map(({ kind }) => kind),
        ['woke', 'touchEnded'],
    );
});

test('a hit names its parts, and needs both a report and minHitSpeed', async () => {
    for (const [reports, minHitSpeed, count] of [
        [['hit'], 1, 1],
        [['hit'], 9, 0],
        [[], 1, 0],
    ]) {
        const { world } = await worldWithFloor({ minHitSpeed });
        const shape = world.createCompound([{ position: [0, 1, 0] }, {}]);
        const body = world.createBody({ shape, position: [0, 1.5, 0] });
        world.setReports(body, reports);
        const parts = record(world, 1).hits.map((hit) =>
            hit.a === body ? [hit.partA, hit.partB] : [hit.partB, hit.partA],
        );
        assert.deepEqual(parts, Array(count).fill([1, 0]));
    }
});

test("a floor's contacts bear the weight and the push of all that is on it", async () => {
    const { world, floor } = await worldWithFloor({ sleep: false });
    const boxes = Array.from({ length: 100 }, (_, i) =>
        world.createBody({ mass: 3, position: [2 * (i % 10), 0.5, 2 * Math.floor(i / 10)] }),
    );
    for (const box of boxes) world.setForce(box, [4, 0, 0]);
    run(world, 1);
    const contacts = world.getContacts(floor);
    assert.deepEqual(new Set(contacts.map(({ other }) => other)), new Set(boxes));
    for (const { normal, normalForce, frictionForce, points } of contacts) {
        nearVector(normal, [0, -1, 0], 1e-3);
        near(normalForce, 3 * GRAVITY, 0.1);
        nearVector(frictionForce, [4, 0, 0], 0.1);
        assert.equal(points.filter(({ y }) => Math.abs(y) < 0.01).length, 4);
    }
});

test('casts and overlaps see what their filter lets them', async () => {
    const world = await World.create();
    const [sensor, first, second] = [{ sensor: true }, { category: 1n << 63n }, {}].map((rest, i) =>
        world.createBody({ type: 'static', position: [2 + 2 * i, 0, 0], ...rest }),
    );
    const filters = [
        [{}, first],
        [{ sensors: true }, sensor],
        [{ ignore: first }, second],
        [{ mask: 1 }, second],
        [{ category: 0 }, undefined],
    ];
    for (const [filter, expected] of filters) {
        assert.equal(world.castRay([0, 0, 0], [10, 0, 0], filter)?.body, expected);
        assert.equal(world.castShape({ sphere: 0.2 }, [10, 0, 0], filter)?.body, expected);
    }
    near(world.castRay([0, 0, 0], [10, 0, 0]).fraction, 0.35, 1e-4);
    near(
        world.castShape({ box: [1, 1, 1], position: [0, 1.2, 0] }, [10, 0, 0]).fraction,
        0.25,
        1e-3,
    );
    const rod = { capsule: [2, 0.1], position: [4, 0, 0] };
    assert.deepEqual(world.overlapShape(rod), [first]);
    const lying = { ...rod, rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2] };
    assert.deepEqual(new Set(world.overlapShape(lying)), new Set([first, second]));
});
