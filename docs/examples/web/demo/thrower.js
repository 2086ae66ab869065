// The balls that a click throws, in any scene.
import * as THREE from 'three';

import { instanced } from './props.js';

const MAX_BALLS = 64;
const SPEED_OF_UNIT_BALL = 59; // a smaller scene has smaller and slower ones
const REACH = 300;

export class Thrower {
    #world;
    #radius;
    #thrown = 0;

    /** @param {import('pila').World} world @param {number} radius */
    constructor(world, radius) {
        this.#world = world;
        this.#radius = radius;
        const steel = new THREE.MeshPhongMaterial({ color: 0x4b4f55, specular: 0x777777 });
        this.mesh = instanced(new THREE.SphereGeometry(radius, 24, 16), MAX_BALLS, steel);
        world.addMesh(this.mesh);
    }

    /** @param {THREE.Ray} ray */
    throwAlong({ origin, direction }) {
        const [world, mesh] = [this.#world, this.mesh];
        // It is aimed high by as much as it will fall on its way to what the ray meets.
        const speed = SPEED_OF_UNIT_BALL * Math.sqrt(this.#radius);
        const hit = world.castRay(origin, direction.clone().multiplyScalar(REACH));
        const velocity = direction.clone().multiplyScalar(speed);
        if (hit) velocity.y += (0.5 * 9.81 * hit.fraction * REACH) / speed;

        if (world.readAwake(mesh).length < MAX_BALLS) {
            const ball = { mesh, sphere: this.#radius, density: 8000, angularDamping: 1 };
            world.createBody({ ...ball, position: origin, velocity });
        } else {
            const oldest = world.bodyAt(mesh, this.#thrown % MAX_BALLS);
            world.teleport(oldest, origin);
            world.setVelocity(oldest, velocity);
        }
        this.#thrown++;
    }
}
