// Hulls, compounds and surfaces, from arrays and from a BufferGeometry.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';

import { World } from '../pila.js';
import { castDown, expectRefusals, near, nearVector, run, worldWithFloor } from './support.js';

const PYRAMID = [-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1, 0, 3, 0];
const SQUARE = { vertices: [0, 0, 0, 0, 0, 9, 9, 0, 9, 9, 0, 0], indices: [0, 1, 2, 0, 2, 3] };

function massOf(world, body) {
    world.applyImpulse(body, [1, 0, 0]);
    return 1 / world.getState(body).velocity.x;
}

test('a hull has the mass of its volume, from any form of points and at any scale', async () => {
    const world = await World.create();
    const triples = Array.from({ length: 5 }, (_, i) => PYRAMID.slice(3 * i, 3 * i + 3));
    const vectors = triples.map((point) => new THREE.Vector3(...point));
    const inWider = new Float32Array([7, ...PYRAMID]).subarray(1);
    for (const points of [PYRAMID, inWider, new Float64Array(PYRAMID), triples, vectors]) {
        const shape = world.createHull(points);
        near(massOf(world, world.createBody({ shape })), 4000, 1);
        near(massOf(world, world.createBody({ shapeScale: 0.5, shape })), 500, 0.1);
    }
});

test('a cylinder and a rounded hull rest at their heights', async () => {
    const { world } = await worldWithFloor();
    const shape = world.createHull(PYRAMID, { radius: 0.25 });
    const hull = world.createBody({ shape, position: [0, 1, 0] });
    const cylinder = world.createBody({ cylinder: [0.4, 1], position: [5, 1, 0] });
    world.destroyShape(shape);
    run(world, 2);
    near(world.getPose(hull).position.y, 0.25, 0.01);
    near(world.getPose(cylinder).position.y, 0.4, 0.01);
});

test("a compound's parts have their places, masses and numbers", async () => {
    const world = await World.create();
    const lying = new THREE.Quaternion().setFromAxisAngle(new THREE.Vector3(1, 0, 0), Math.PI / 2);
    const shape = world.createCompound([
        { position: [-4, 0, 0], relativeDensity: 2 },
        { shape: world.createHull(PYRAMID) },
        { capsule: [2, 0.25], position: [4, 1, 0], rotation: lying, relativeDensity: 0 },
    ]);
    const body = world.createBody({ shape });
    const hits = [castDown(world, -4, 0), castDown(world, 0.5, 0), castDown(world, 4, 1.5)];
    assert.deepEqual(
        hits.map(({ part }) => part),
        [0, 1, 2],
    );
    nearVector(
        hits.map(({ point }) => point.y),
        [0.5, 1.5, 1.25],
        1e-3,
    );
    assert.equal(castDown(world, -2, 0), null);
    near(massOf(world, body), 2000 + 4000, 1);
});

test('a height field has its samples along x first, and its holes', async () => {
    const world = await World.create();
    const heights = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
    const holes = [false, false, false, false, false, true];
    const shape = world.createHeightField({ heights, countX: 4, countZ: 3, spacing: 2, holes });
    world.createBody({ type: 'static', shape });
    near(castDown(world, 5, 1).point.y, 5 / 2 + (4 * 1) / 2, 1e-4);
    near(castDown(world, 1, 3).point.y, 1 / 2 + (4 * 3) / 2, 1e-4);
    assert.equal(castDown(world, 5, 3), null);
});

test('a triangle mesh has one side unless it is given two', async () => {
    for (const twoSided of [false, true]) {
        const world = await World.create();
        const shape = world.createTriangleMesh({ ...SQUARE, twoSided });
        world.createBody({ type: 'static', shape });
        assert.deepEqual([castDown(world, 1, 8).part, castDown(world, 8, 1).part], [0, 1]);
        assert.equal(world.castRay([1, -1, 8], [0, 2, 0]) !== null, twoSided);
    }
});

test('the materials of triangles, cells and parts decide what bounces', async () => {
    const materials = [0, 1].map((restitution) => ({ friction: 0.5, restitution }));
    const field = { heights: [0, 0, 0, 0, 0, 0], countX: 3, countZ: 2, spacing: 5 };
    const slab = (x) => ({ box: [2, 1, 9], position: [x, -1, 0] });
    const builders = [
        (world) => world.createTriangleMesh({ ...SQUARE, materials, materialIndices: [0, 1] }),
        (world) => world.createHeightField({ ...field, materials, materialIndices: [0, 1] }),
        (world) => world.createCompound([slab(1), { ...slab(8), restitution: 1 }]),
    ];
    for (const build of builders) {
        const world = await World.create();
        world.createBody({ type: 'static', shape: build(world) });
        const falling = { sphere: 0.5, velocity: [0, -5, 0], gravityScale: 0 };
        const balls = [1, 8].map((x) => world.createBody({ ...falling, position: [x, 1, 4] }));
        run(world, 0.5);
        const speeds = balls.map((ball) => world.getState(ball).velocity.y);
        nearVector(speeds, [0, 5], 0.1);
    }
});

/** The same knot, as loaders and tools leave it. */
function knots() {
    const plain = () => new THREE.TorusKnotGeometry(0.5, 0.15, 40, 6);
    const { array, count } = plain().getAttribute('position');
    const padded = new Float32Array(5 * count).fill(99);
    for (let i = 0; i < count; i++) padded.set(array.subarray(3 * i, 3 * i + 3), 5 * i + 2);
    const interleaved = new THREE.InterleavedBuffer(padded, 5);
    const shorts = Int16Array.from(array, (x) => Math.round(32767 * x));
    const partly = plain();
    partly.setDrawRange(60, 600);
    return {
        indexed: plain(),
        unindexed: plain().toNonIndexed(),
        interleaved: plain().setAttribute(
            'position',
            new THREE.InterleavedBufferAttribute(interleaved, 3, 2),
        ),
        quantised: plain().setAttribute('position', new THREE.BufferAttribute(shorts, 3, true)),
        'partly drawn': partly,
    };
}

test("rays meet a geometry's mesh where three.js's do, however it is stored or mirrored", async () => {
    THREE.MathUtils.seededRandom(2);
    const spread = () => 3 * THREE.MathUtils.seededRandom() - 1.5;
    for (const [name, geometry] of Object.entries(knots()))
        for (const mirror of [1, -1]) {
            const drawn = new THREE.Mesh(geometry);
            drawn.scale.set(2 * mirror, 1, 1.5);
            drawn.rotation.x = 1;
            drawn.position.y = 3;
            drawn.updateMatrixWorld();
            const world = await World.create();
            const options = { kind: 'triangleMesh', matrix: drawn.matrixWorld };
            world.createBody({ type: 'static', shape: world.createShape(geometry, options) });

            let hits = 0;
            for (let i = 0; i < 150; i++) {
                const origin = new THREE.Vector3(spread(), 20, spread());
                const caster = new THREE.Raycaster(origin, new THREE.Vector3(0, -1, 0));
                const [expected] = caster.intersectObject(drawn);
                const hit = castDown(world, origin.x, origin.z);
                assert.equal(!hit, !expected, name);
                if (!hit) continue;
                hits++;
                near(hit.point.y, expected.point.y, 1e-3);
                assert.equal(hit.part, expected.faceIndex - geometry.drawRange.start / 3, name);
            }
            assert.ok(hits > 10, `${name} had ${hits} hits`);
        }
});

test("a geometry's hull is of the vertices that it draws", async () => {
    const world = await World.create();
    const geometry = new THREE.BoxGeometry(1, 2, 3);
    const withStray = new Float32Array([...geometry.getAttribute('position').array, 50, 50, 50]);
    geometry.setAttribute('position', new THREE.BufferAttribute(withStray, 3));
    const matrix = new THREE.Matrix4().makeScale(-2, 1, 1);
    near(massOf(world, world.createBody({ shape: world.createShape(geometry) })), 6000, 1);
    const doubled = world.createShape(geometry, { matrix });
    near(massOf(world, world.createBody({ shape: doubled })), 12_000, 2);
});

test('shapes that are built and destroyed take no more memory', async () => {
    const world = await World.create();
    const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 1);
    world.addMesh(mesh);
    const field = { heights: new Float32Array(10_000), countX: 100, countZ: 100 };
    const memoryAfter = (rounds) => {
        for (let i = 0; i < rounds; i++) {
            world.destroyShape(world.createHeightField(field));
            assert.throws(() => world.createHeightField({ ...field, spacing: -1 }));
        }
        return mesh.instanceMatrix.array.buffer.byteLength;
    };
    assert.equal(memoryAfter(2), memoryAfter(50));
});

test('a bad shape is refused by name', async () => {
    const world = await World.create();
    const foreign = (await World.create()).createHull(PYRAMID);
    const [gone, mesh] = [world.createHull(PYRAMID), world.createTriangleMesh(SQUARE)];
    world.destroyShape(gone);
    const field = { heights: [0, 0, 0, 0], countX: 2, countZ: 2 };
    const materials = [{ friction: 1, restitution: 0 }];
    const box = new THREE.BoxGeometry();
    expectRefusals(world, [
        [() => world.createHull(PYRAMID.slice(1)), /14 numbers, which is not three for each/],
        [() => world.createHull([[0, 0]]), /points\[0\] takes 3 numbers/],
        [() => world.createHull(box), /points must be an array/],
        [() => world.createHull([]), /PilaError: pila3_hull_create/],
        [() => world.createHull(PYRAMID, { raduis: 1 }), /"raduis" is not an option of a hull/],
        [() => world.createShape(new THREE.PlaneGeometry()), /PilaError: .*plane/],
        [() => world.createShape(new THREE.Mesh()), /not a BufferGeometry/],
        [() => world.createShape(new THREE.BufferGeometry()), /has no positions/],
        [() => world.createShape(box.clone().setIndex([0, 1, 99])), /index 99, and 24 vertices/],
        [() => world.createShape(box, { kind: 'mesh' }), /kind is "mesh", not one of/],
        [() => world.createShape(box, { matrix: [1] }), /not a Matrix4/],
        [() => world.createShape(box, { twoSided: true }), /"twoSided" is not an option/],
        [() => world.createCompound([]), /PilaError: pila3_compound_create/],
        [() => world.createCompound([{ shape: mesh }]), /PilaError: .*parts\[0\]/],
        [() => world.createCompound([{ mass: 1 }]), /"mass" is not an option of part/],
        [() => world.createTriangleMesh({ ...SQUARE, indices: [0, 1, 4] }), /PilaError: .*4/],
        [() => world.createTriangleMesh({ ...SQUARE, indices: [0, 1, 1.5] }), /index is 1.5/],
        [() => world.createTriangleMesh({ vertices: SQUARE.vertices }), /4 corners are not three/],
        [() => world.createTriangleMesh({ ...SQUARE, materials }), /both .* or neither/],
        [
            () => world.createTriangleMesh({ ...SQUARE, materials, materialIndices: [0] }),
            /materialIndices has 1 values, and needs 2/,
        ],
        [() => world.createHeightField({ ...field, countX: 3 }), /heights has 4 .* needs 6/],
        [() => world.createHeightField({ ...field, holes: [0, 0] }), /holes has 2 .* needs 1/],
        [() => world.createHeightField({ heights: [0] }), /countX is undefined/],
        [() => world.createBody({ shape: mesh }), /PilaError: .*dynamic/],
        [() => world.createBody({ shape: gone }), /destroyed, or is of another world/],
        [() => world.createBody({ shape: foreign }), /destroyed, or is of another world/],
        [() => world.createBody({ shape: box }), /not a Shape/],
        [() => world.createBody({ sphere: 1, shapeScale: 2 }), /scales only a `shape`/],
        [() => world.destroyShape(gone), /destroyed/],
    ]);
});
