// What the module writes into a mesh, against three.js's own mathematics and rules of upload.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';

import { createWorld } from '../bench/measure.js';

const STEP = 1 / 60;
const meshOf = (capacity, geometry = new THREE.BoxGeometry()) =>
    new THREE.InstancedMesh(geometry, undefined, capacity);
const between = (low, high) => THREE.MathUtils.lerp(low, high, THREE.MathUtils.seededRandom());
const vector = (low, high) =>
    new THREE.Vector3(between(low, high), between(low, high), between(low, high));
THREE.MathUtils.seededRandom(1);

function addFloor(world) {
    world.createBody({ type: 'static', box: [500, 0.5, 500], position: [0, -0.5, 0] });
}

/** Stands in for the renderer: keeps a copy, and uploads to it only what the attribute asks. */
function gpuFor({ instanceMatrix }) {
    const copy = instanceMatrix.array.slice();
    let version = instanceMatrix.version;
    return function upload() {
        assert.equal(instanceMatrix.array.length, copy.length);
        let floats = 0;
        for (const { start, count } of version < instanceMatrix.version
            ? instanceMatrix.updateRanges
            : []) {
            copy.set(instanceMatrix.array.subarray(start, start + count), start);
            floats += count;
        }
        version = instanceMatrix.version;
        instanceMatrix.clearUpdateRanges();
        assert.deepEqual(copy, instanceMatrix.array);
        return floats / 16;
    };
}

test('matrices are those of lerpVectors, slerpQuaternions and compose', async () => {
    const world = await createWorld();
    const mesh = meshOf(203);
    const scales = Array.from({ length: mesh.count }, () => vector(0.2, 2));
    const bodies = scales.map((scale, i) =>
        world.createBody({
            mesh,
            scale,
            position: [(i % 15) * 4 - 30, 0, Math.floor(i / 15) * 4 - 30],
            rotation: new THREE.Quaternion(...vector(-1, 1), between(-1, 1)).normalize(),
            velocity: vector(-20, 20),
            angularVelocity: vector(-1, 1).setLength(i), // from still to over half a turn in a step
        }),
    );
    const previous = bodies.map((body) => world.getPose(body));
    world.advance(STEP);
    const current = bodies.map((body) => world.getPose(body));

    for (const alpha of [0, 0.1, 0.5, 0.83, 1]) {
        world.draw(alpha);
        for (const [i, scale] of scales.entries()) {
            const position = new THREE.Vector3().lerpVectors(
                previous[i].position,
                current[i].position,
                alpha,
            );
            const rotation = new THREE.Quaternion().slerpQuaternions(
                previous[i].rotation,
                current[i].rotation,
                alpha,
            );
            const expected = new THREE.Matrix4().compose(position, rotation, scale).elements;
            for (const [entry, value] of expected.entries()) {
                const error = Math.abs(mesh.instanceMatrix.array[16 * i + entry] - value);
                assert.ok(
                    error < 1e-5,
                    `body ${i}, alpha ${alpha}: entry ${entry} is off by ${error}`,
                );
            }
        }
    }
});

test('update draws between two steps, or the last of them if interpolation is off', async () => {
    const world = await createWorld();
    const mesh = meshOf(1);
    world.createBody({ mesh, velocity: [60, 0, 0], gravityScale: 0 });
    const drawnX = () => mesh.instanceMatrix.array[12].toFixed(4);
    assert.deepEqual(world.update(1.25 * STEP), { steps: 1, alpha: 0.25, droppedSeconds: 0 });
    assert.equal(drawnX(), '0.2500');
    world.interpolate = false;
    world.update(0);
    assert.equal(drawnX(), '1.0000');
});

test('only what moves is uploaded, and nothing once all is asleep', async () => {
    const world = await createWorld();
    const mesh = meshOf(1000);
    addFloor(world);
    const bodies = Array.from({ length: 1000 }, (_, i) =>
        world.createBody({ mesh, position: [(i % 40) * 2, 0.5, Math.floor(i / 40) * 2] }),
    );
    const upload = gpuFor(mesh);
    const frame = () => (world.update(STEP), upload());
    assert.equal(frame(), 1000);
    for (let i = 0; i < 60; i++) frame();
    assert.equal(frame(), 0);
    assert.ok(!world.readAwake(mesh).includes(1));

    for (const i of [100, 900]) world.applyImpulse(bodies[i], [0, 5000, 0]);
    assert.equal(frame(), 2 * 16);
    const awake = world.readAwake(mesh);
    assert.deepEqual(
        [...awake.keys()].filter((i) => awake[i]),
        [100, 900],
    );
});

test('changes wait for a mesh that is not being drawn, without piling up', async () => {
    const world = await createWorld();
    const mesh = meshOf(200);
    const bodies = Array.from({ length: 200 }, (_, i) =>
        world.createBody({ mesh, type: 'static', position: [2 * i, 0, 0] }),
    );
    const upload = gpuFor(mesh);
    for (const frames of [1, 3, 200]) {
        for (let i = 0; i < frames; i++) {
            world.teleport(bodies[(70 * i) % 200], vector(-50, 50));
            world.update(STEP);
            assert.ok(mesh.instanceMatrix.updateRanges.length <= 32);
        }
        upload();
    }
});

test('a mesh stays right when memory grows, in whichever call', async () => {
    const world = await createWorld();
    const mesh = meshOf(1);
    world.createBody({ mesh, type: 'static', position: [-7, 8, 9] });
    world.update(0);
    const upload = gpuFor(mesh);
    const growths = {
        createBody: () => {
            for (let i = 0; i < 8000; i++)
                world.createBody({
                    position: [i % 20, Math.floor(i / 20) % 20, Math.floor(i / 400)],
                });
        },
        update: () => world.update(STEP),
        'a new mesh': () => world.readAwake(meshOf(2_000_000)),
    };
    for (const [name, grow] of Object.entries(growths)) {
        const before = mesh.instanceMatrix.array;
        grow();
        assert.equal(before.length, 0, `${name} was meant to grow the memory`);
        assert.deepEqual([...mesh.instanceMatrix.array.subarray(12)], [-7, 8, 9, 1]);
        upload();
    }
});

test('bounds hold every vertex as it is drawn, so picking finds a body far from where it began', async () => {
    const world = await createWorld();
    const mesh = meshOf(40, new THREE.BoxGeometry().translate(0, 2, 0));
    const options = () => ({
        mesh,
        scale: vector(0.5, 3),
        velocity: vector(-90, 90),
        angularVelocity: vector(-9, 9),
    });
    const bodies = Array.from({ length: 30 }, (_, i) =>
        world.createBody({ ...options(), position: [3 * i, 0, 0] }),
    );
    const matrix = new THREE.Matrix4();
    for (let frame = 0; frame < 90; frame++) {
        world.update(0.7 * STEP);
        for (let i = 0; i < mesh.count; i++) {
            mesh.getMatrixAt(i, matrix);
            for (let v = 0; v < mesh.geometry.attributes.position.count; v++) {
                const vertex = new THREE.Vector3()
                    .fromBufferAttribute(mesh.geometry.attributes.position, v)
                    .applyMatrix4(matrix);
                assert.ok(
                    mesh.boundingBox.containsPoint(vertex) &&
                        mesh.boundingSphere.containsPoint(vertex),
                );
            }
        }
    }
    const above = new THREE.Vector3(0, 2, 0).applyMatrix4(matrix).add({ x: 0, y: 4, z: 0 });
    const [hit] = new THREE.Raycaster(above, new THREE.Vector3(0, -1, 0)).intersectObject(mesh);
    assert.equal(world.bodyAt(mesh, hit.instanceId), bodies.at(-1));
});

test("a mesh's count follows its bodies, and its last fills a gap", async () => {
    const world = await createWorld();
    const mesh = meshOf(10);
    const bodies = [0, 5, 10].map((x) => world.createBody({ mesh, position: [x, 0, 0] }));
    world.destroyBody(bodies[0]);
    world.update(0);
    assert.equal(mesh.count, 2);
    assert.equal(world.bodyAt(mesh, 0), bodies[2]);
    assert.equal(mesh.instanceMatrix.array[12], 10);
});
