// A rain of ragdolls on a round flight of steps. Once all have fallen, the first falls again.
import * as THREE from 'three';

import { createFloor } from '../ground.js';
import { fixture, matte, randomFrom } from '../props.js';
import { Ragdolls } from '../ragdoll.js';

const DOLLS = 300;
const DOLLS_A_SECOND = 24;
const DROP_HEIGHT = 15;
const STEPS = { count: 8, rise: 0.55, tread: 0.6, topRadius: 0.9 };
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** @param {import('pila').World} world @returns {import('../props.js').Scene} */
export function ragdolls(world) {
    const floor = createFloor(world, 2);
    const { count, rise, tread, topRadius } = STEPS;
    const steps = Array.from({ length: count }, (_, i) => {
        const radius = topRadius + (count - 1 - i) * tread;
        const geometry = new THREE.CylinderGeometry(radius, radius, rise, 48);
        const stone = matte(i % 2 ? 0xa9b4bf : 0x98a4b1);
        return fixture(world, geometry, stone, [0, (i + 0.5) * rise, 0]);
    });

    const dolls = new Ragdolls(world, DOLLS);
    const random = randomFrom(3);
    const jitter = () => new THREE.Vector3(random(-2, 2), random(-2, 2), random(-2, 2));
    let [made, dropped, due] = [0, 0, 0];
    world.beforeStep = (seconds) => {
        for (due += seconds * DOLLS_A_SECOND; due >= 1; due--, dropped++) {
            if (made < DOLLS) dolls.add(made++);
            // Those that follow each other start far apart.
            const place = new THREE.Vector3().setFromCylindricalCoords(
                random(1.2, 5),
                dropped * GOLDEN_ANGLE,
                DROP_HEIGHT,
            );
            const turn = new THREE.Quaternion().setFromEuler(
                new THREE.Euler(...jitter().toArray()),
            );
            dolls.toss(dropped % DOLLS, place, turn, jitter);
        }
    };
    return {
        hint: 'Each has eleven capsules and ten joints.',
        objects: [floor, ...steps, ...dolls.meshes],
        eye: [3, 9, 21],
        target: [-1, 3.9, 0],
        radius: 19,
        ballRadius: 0.4,
        afterLoad() {
            made = dropped = world.getStats().joints / dolls.jointsOfEach;
        },
    };
}
