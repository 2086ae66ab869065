// A world that is saved and loaded goes on as it would have, and is drawn as it was.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as THREE from 'three';

import { World } from '../pila.js';
import { expectRefusals, run } from './support.js';

const meshOf = (capacity) => new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, capacity);

/** Hulls and compounds, jointed in pairs, in the middle of a fall on terrain. */
async function busyWorld() {
    const world = await World.create({ substeps: 3, stepSeconds: 1 / 120 });
    const heights = Array.from({ length: 400 }, (_, i) => 0.3 * Math.sin(i));
    const terrain = world.createHeightField({ heights, countX: 20, countZ: 20 });
    world.createBody({ type: 'static', shape: terrain, position: [-10, 0, -10] });
    const rock = world.createShape(new THREE.IcosahedronGeometry(0.5));
    const shapes = [rock, world.createCompound([{ shape: rock }, { box: [0.7, 0.1, 0.1] }])];
    const meshes = [meshOf(20), meshOf(20)];
    for (let i = 0; i < 20; i++) {
        const at = (x) => [x + 0.1 * (i % 3), 1 + 0.6 * i, 1.2 * (i % 2)];
        const [a, b] = meshes.map((mesh, k) =>
            world.createBody({ mesh, shape: shapes[k], position: at(1.3 * k), user: 2 * i + k }),
        );
        world.createJoint({ type: 'ball', a, b, anchor: at(0.5), user: i });
    }
    run(world, 1);
    return { world, meshes, rock };
}

const matricesOf = (meshes) =>
    meshes.map(({ instanceMatrix, count }) => instanceMatrix.array.slice(0, 16 * count));

test('another world goes on with the same bits, with meshes added before or after', async () => {
    const { world, meshes } = await busyWorld();
    const bytes = world.save();
    const copy = await World.create();
    const copies = [meshOf(20), meshOf(30)];
    copy.addMesh(copies[0]);
    copy.load(bytes.buffer);
    copy.addMesh(copies[1]);
    assert.deepEqual(copy.save(), bytes);
    assert.deepEqual(copy.getSettings(), world.getSettings());

    const before = world.getHash();
    for (const each of [world, copy]) run(each, 1);
    assert.notEqual(world.getHash(), before);
    assert.equal(copy.getHash(), world.getHash());
    assert.deepEqual(matricesOf(copies), matricesOf(meshes));
    const usersOf = (each) => [
        each.listBodies().map((body) => each.getUser(body)),
        each.listJoints().map((joint) => each.getJointState(joint).user),
    ];
    assert.deepEqual(usersOf(copy), usersOf(world));
    assert.deepEqual([copy.listBodies().length, copy.listJoints().length], [41, 20]);
});

test('a world goes back to its own save, keeping its meshes, shapes and callback', async () => {
    const { world, meshes, rock } = await busyWorld();
    world.draw(1);
    const [bytes, drawn, old] = [world.save(), matricesOf(meshes), world.bodyAt(meshes[0], 0)];
    const character = world.createCharacter({ position: [7, 3, 7] });
    world.beforeStep = () => character.move([0, -0.1, 0]);
    run(world, 1);
    world.destroyBody(world.bodyAt(meshes[1], 3));

    world.load(Buffer.concat([Buffer.alloc(3), bytes]).subarray(3));
    const { version } = meshes[0].instanceMatrix;
    world.draw(1);
    assert.deepEqual(matricesOf(meshes), drawn);
    assert.ok(meshes[0].instanceMatrix.version > version);
    assert.ok(!world.hasBody(old));
    assert.ok(world.hasBody(world.createBody({ shape: rock, position: [0, 50, 0] })));
    world.step();
    assert.equal(character.ground.body, world.listBodies()[0]);
});

test('loading again and again takes no more memory', async () => {
    const { world, meshes } = await busyWorld();
    const bytes = world.save();
    const memoryAfter = (loads) => {
        for (let i = 0; i < loads; i++) world.load(bytes);
        return meshes[0].instanceMatrix.array.buffer.byteLength;
    };
    assert.equal(memoryAfter(10), memoryAfter(40));
});

test('bad bytes, or a mesh with too little room, are refused and change nothing', async () => {
    const bytes = (await busyWorld()).world.save();
    const world = await World.create();
    const body = world.createBody({ mesh: meshOf(19) });
    const changed = bytes.slice();
    changed[bytes.length >> 1] ^= 1;
    expectRefusals(world, [
        [() => world.load(bytes), /mesh 0 was made for 19 instances, and the saved world has 20/],
        [() => world.load(bytes.subarray(0, 200)), /PilaError: pila3_world_load/],
        [() => world.load(changed), /PilaError: pila3_world_load/],
        [() => world.load(new Uint8Array()), /PilaError: pila3_world_load/],
        [() => world.load('save.bin'), /must be a Uint8Array or an ArrayBuffer/],
    ]);
    assert.ok(world.hasBody(body));

    const undrawn = await World.create();
    undrawn.load(bytes);
    assert.throws(() => undrawn.addMesh(meshOf(19)), /mesh 0 was made for 19/);
});

test("C's saved 3D world opens and steps, and its 2D one is refused by name", async () => {
    const kept = (name) =>
        readFileSync(new URL(`../../../../tests/compatibility/0.2/${name}`, import.meta.url));
    const world = await World.create();
    assert.throws(() => world.load(kept('world_2d.pila')), /PilaError: .*2D/);
    world.load(kept('world_3d.pila'));
    assert.ok(world.listBodies().length > 0 && world.listJoints().length > 0);
    const loaded = world.getHash();
    world.step();
    assert.notEqual(world.getHash(), loaded);
});
