// A character under the keyboard's control. A kinematic capsule follows it, to be drawn, to be seen by
// sensors and to be saved.
import * as THREE from 'three';

import { instanced, matte } from './props.js';

const WALKING_SPEED = 4;
const JUMPING_SPEED = 5;
const GRAVITY = 9.81;
const PUSHING_FORCE = 500;

/** @type {Set<string>} */
const held = new Set();
addEventListener('keydown', ({ code }) => held.add(code));
addEventListener('keyup', ({ code }) => held.delete(code));
addEventListener('blur', () => held.clear());

/** @param {...string} codes @returns {number} 1 if one of them is down */
const pressed = (...codes) => Number(codes.some((code) => held.has(code)));

/** @param {import('pila').World} world @param {THREE.Vector3Tuple} position */
export function addWalker(world, position) {
    const character = world.createCharacter({ position });
    const { halfHeight, radius } = character;
    const mesh = instanced(
        new THREE.CapsuleGeometry(radius, 2 * halfHeight, 8, 16),
        1,
        matte(0x4c7fd1),
    );
    world.createBody({ mesh, type: 'kinematic', capsule: [halfHeight, radius], position });
    const body = () => world.bodyAt(mesh, 0);

    let rising = 0;
    world.beforeStep = (seconds) => {
        const velocity = new THREE.Vector3(
            pressed('KeyD', 'ArrowRight') - pressed('KeyA', 'ArrowLeft'),
            0,
            pressed('KeyS', 'ArrowDown') - pressed('KeyW', 'ArrowUp'),
        ).setLength(WALKING_SPEED);
        if (character.ground) {
            velocity.add(character.ground.velocity);
            rising = JUMPING_SPEED * pressed('Space');
        }
        velocity.y = rising -= GRAVITY * seconds;

        character.filter.ignore = body();
        character.move(velocity.multiplyScalar(seconds));
        world.setTarget(body(), character.position);
        for (const { body, point, normal } of character.hits)
            world.applyImpulseAt(
                body,
                normal.setY(0).multiplyScalar(-PUSHING_FORCE * seconds),
                point,
            );
    };

    function afterLoad() {
        character.position.copy(world.getPose(body()).position);
        rising = 0;
    }
    return { mesh, body, afterLoad };
}
