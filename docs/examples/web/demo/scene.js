// What the demo simulates: pyramids of 10,000 cubes in all, and the balls thrown at them.
import * as THREE from 'three';

const SIDE = 5; // pyramids along each side of the field
const BASE = 10; // cubes along each side of a pyramid, which then has 385
const COLUMN = 15; // cubes in the column beside each, to make 400
const PITCH = 17;
const MAX_BALLS = 64;
const BALL_RADIUS = 1.6;
const BALL_SPEED = 75;
const ASLEEP = new THREE.Color(0x7fa6cf);
const AWAKE = new THREE.Color(0xf2a03d);

export class Yard {
    cubes = instanced(new THREE.BoxGeometry(0.96, 0.96, 0.96), SIDE * SIDE * 400);
    balls = instanced(new THREE.SphereGeometry(BALL_RADIUS, 24, 16), MAX_BALLS);
    ground = new THREE.Mesh(
        new THREE.BoxGeometry(600, 2, 600),
        new THREE.MeshLambertMaterial({ color: 0xe8e4da }),
    );

    #world;
    /** @type {import('../pila.js').Body[]} oldest first */
    #thrown = [];

    /** @param {import('../pila.js').World} world */
    constructor(world) {
        this.#world = world;
        this.ground.position.y = -1;
        world.createBody({ type: 'static', box: [300, 1, 300], position: this.ground.position });
        for (const x of centred(SIDE, PITCH))
            for (const z of centred(SIDE, PITCH)) this.#addPyramid(x, z);
    }

    /** @param {THREE.Ray} ray */
    throwBall({ origin, direction }) {
        const oldest = this.#thrown.length === MAX_BALLS && this.#thrown.shift();
        if (oldest) this.#world.destroyBody(oldest);
        // It is aimed high by as much as it will fall on its way to what the ray meets.
        const hit = this.#world.castRay(origin, direction.clone().multiplyScalar(300));
        const velocity = direction.clone().multiplyScalar(BALL_SPEED);
        if (hit) velocity.y += (0.5 * 9.81 * hit.point.distanceTo(origin)) / BALL_SPEED;
        const ball = { mesh: this.balls, sphere: BALL_RADIUS, density: 8000, angularDamping: 1 };
        this.#thrown.push(this.#world.createBody({ ...ball, position: origin, velocity }));
    }

    tintSleepers() {
        for (const mesh of [this.cubes, this.balls]) {
            this.#world
                .readAwake(mesh)
                .forEach((awake, i) => mesh.setColorAt(i, awake ? AWAKE : ASLEEP));
            if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
        }
    }

    /** @param {number} x @param {number} z */
    #addPyramid(x, z) {
        const mesh = this.cubes;
        for (let layer = 0; layer < BASE; layer++)
            for (const dx of centred(BASE - layer, 1.1))
                for (const dz of centred(BASE - layer, 1.1))
                    this.#world.createBody({ mesh, position: [x + dx, layer + 0.5, z + dz] });
        for (let i = 0; i < COLUMN; i++)
            this.#world.createBody({ mesh, position: [x - PITCH / 2, i + 0.5, z - PITCH / 2] });
    }
}

/** @param {THREE.BufferGeometry} geometry @param {number} capacity */
function instanced(geometry, capacity) {
    const mesh = new THREE.InstancedMesh(geometry, new THREE.MeshLambertMaterial(), capacity);
    mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
    mesh.setColorAt(0, AWAKE);
    return mesh;
}

/** @param {number} count @param {number} pitch @returns {number[]} a row of places about zero */
function centred(count, pitch) {
    return Array.from({ length: count }, (_, i) => (i - (count - 1) / 2) * pitch);
}
