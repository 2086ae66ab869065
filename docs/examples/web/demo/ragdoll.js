// Ragdolls of eleven capsules, with hinges at the elbows and knees and cones elsewhere.
import * as THREE from 'three';

import { instanced, painted } from './props.js';

/** @import { AxisOptions, Body, World } from 'pila' */

/**
 * @typedef {object} Limb As it is when the doll stands facing +z, with its hips at the origin.
 * @property {THREE.Vector3Tuple} from where it is jointed to its parent
 * @property {THREE.Vector3Tuple} to
 * @property {number} radius
 * @property {'shirt' | 'trousers' | 'skin'} wears
 * @property {number} [parent] an earlier limb
 * @property {number} [cone] how far it swings; with none, it is a hinge
 * @property {[number, number]} [bend] the limits of a hinge, about x
 */

/** @type {Limb[]} */
const LIMBS = [
    { from: [-0.05, 0, 0], to: [0.05, 0, 0], radius: 0.13, wears: 'trousers' },
    { from: [0, 0.17, 0], to: [0, 0.4, 0], radius: 0.155, wears: 'shirt', parent: 0, cone: 0.5 },
    { from: [0, 0.66, 0], to: [0, 0.7, 0], radius: 0.115, wears: 'skin', parent: 1, cone: 0.5 },
];
for (const side of [-1, 1]) {
    const [hip, shoulder, next] = [0.095 * side, 0.21 * side, LIMBS.length];
    // prettier-ignore
    LIMBS.push(
        { from: [hip, -0.08, 0], to: [hip, -0.48, 0], radius: 0.08, wears: 'trousers', parent: 0, cone: 1.2 },
        { from: [hip, -0.48, 0], to: [hip, -0.9, 0], radius: 0.065, wears: 'trousers', parent: next, bend: [0, 2.2] },
        { from: [shoulder, 0.45, 0], to: [shoulder, 0.16, 0], radius: 0.06, wears: 'shirt', parent: 1, cone: 2.2 },
        { from: [shoulder, 0.16, 0], to: [shoulder, -0.15, 0], radius: 0.05, wears: 'skin', parent: next + 2, bend: [-2.3, 0] },
    );
}

const SHIRTS = [0xe4572e, 0xf3a712, 0x29a19c, 0x4c7fd1, 0xd65a8a, 0x7cb342, 0xf2efe6];
const TROUSERS = [0x2f4058, 0x4a5a73, 0x5b4a3f];
const SKINS = [0xf0c8a4, 0xd19d72, 0x9c6a45, 0x6f4a31];
const PALETTES = { shirt: SHIRTS, trousers: TROUSERS, skin: SKINS };
const JOINT_FRICTION = 1; // N m
const UP = new THREE.Vector3(0, 1, 0);

const BONES = LIMBS.map(({ from, to }) => {
    const [start, end] = [new THREE.Vector3(...from), new THREE.Vector3(...to)];
    const direction = end.clone().sub(start).normalize();
    return {
        start,
        direction,
        length: start.distanceTo(end),
        centre: start.clone().lerp(end, 0.5),
        rotation: new THREE.Quaternion().setFromUnitVectors(UP, direction),
    };
});

/** Doll n is instance n of each mesh, so no handle is kept, and a loaded world needs no mending. */
export class Ragdolls {
    jointsOfEach = LIMBS.length - 1;
    #world;

    /** @param {World} world @param {number} capacity */
    constructor(world, capacity) {
        this.#world = world;
        this.meshes = LIMBS.map(({ radius, wears }, i) => {
            const geometry = new THREE.CapsuleGeometry(radius, BONES[i].length, 2, 8);
            const palette = PALETTES[wears];
            const mesh = instanced(geometry, capacity);
            world.addMesh(mesh);
            return painted(mesh, (doll) => new THREE.Color(palette[doll % palette.length]));
        });
    }

    /** Makes the next doll, standing at the origin. @param {number} doll */
    add(doll) {
        const limbs = LIMBS.map(({ radius }, i) =>
            this.#world.createBody({
                mesh: this.meshes[i],
                capsule: [BONES[i].length / 2, radius],
                position: BONES[i].centre,
                rotation: BONES[i].rotation,
                family: doll + 1,
            }),
        );
        for (const [i, { parent }] of LIMBS.entries())
            if (parent !== undefined) this.#join(limbs[parent], limbs[i], i);
    }

    /**
     * @param {number} doll @param {THREE.Vector3} position @param {THREE.Quaternion} rotation
     * @param {() => THREE.Vector3} velocityOfLimb
     */
    toss(doll, position, rotation, velocityOfLimb) {
        for (const [i, bone] of BONES.entries()) {
            const limb = this.#world.bodyAt(this.meshes[i], doll);
            const centre = bone.centre.clone().applyQuaternion(rotation).add(position);
            this.#world.teleport(limb, centre, rotation.clone().multiply(bone.rotation));
            this.#world.setVelocity(limb, velocityOfLimb());
        }
    }

    /** @param {Body} a @param {Body} b @param {number} limb that of `b` */
    #join(a, b, limb) {
        const { cone = 0, bend } = LIMBS[limb];
        const { start: anchor, direction } = BONES[limb];
        /** @param {number} lower @param {number} upper @returns {AxisOptions} */
        const between = (lower, upper) => ({ lower, upper, maxForce: JOINT_FRICTION });
        if (bend) {
            const axes = { turnZ: between(...bend) };
            this.#world.createJoint({ type: 'hinge', a, b, anchor, axis: [1, 0, 0], axes });
        } else {
            const swing = between(-cone, cone);
            const axes = { turnX: swing, turnY: swing, turnZ: between(-0.5, 0.5) };
            this.#world.createJoint({ type: 'ball', a, b, anchor, axis: direction, axes });
        }
    }
}
