// What the scenes share: their type, meshes that cast shadows, and fixed scenery.
import * as THREE from 'three';

/**
 * @typedef {object} Scene What a file of scenes/ builds in a world.
 * @property {string} hint
 * @property {THREE.Object3D[]} objects
 * @property {THREE.Vector3Tuple} eye where the camera starts
 * @property {THREE.Vector3Tuple} target what it looks at
 * @property {THREE.Vector3Tuple} [sun] the way to it
 * @property {number} radius of the part that has shadows
 * @property {number} ballRadius of the balls that a click throws
 * @property {() => void} [afterSteps] runs in each frame that took a step
 * @property {() => void} [afterLoad] runs when a saved world has replaced every handle
 */

/** @param {THREE.ColorRepresentation} color @param {boolean} flatShading */
export const matte = (color = 0xffffff, flatShading = false) =>
    new THREE.MeshLambertMaterial({ color, flatShading });

/** @template {THREE.Object3D} T @param {T} object */
export function shaded(object) {
    object.castShadow = object.receiveShadow = true;
    return object;
}

/** @param {THREE.BufferGeometry} geometry @param {number} capacity @param {THREE.Material} material */
export function instanced(geometry, capacity, material = matte()) {
    const mesh = shaded(new THREE.InstancedMesh(geometry, material, capacity));
    mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
    mesh.count = 0;
    return mesh;
}

/** @param {THREE.InstancedMesh} mesh @param {(instance: number) => THREE.Color} colourOf */
export function painted(mesh, colourOf) {
    for (let i = 0; i < mesh.instanceMatrix.count; i++) mesh.setColorAt(i, colourOf(i));
    return mesh;
}

/**
 * A static body, and a mesh to show it.
 * @param {import('pila').World} world
 * @param {THREE.BufferGeometry} geometry
 * @param {THREE.Material} material
 * @param {THREE.Vector3Tuple} position
 * @param {{kind?: 'hull' | 'triangleMesh', family?: number}} options
 */
export function fixture(world, geometry, material, position, { kind = 'hull', family } = {}) {
    const shape = world.createShape(geometry, { kind });
    world.createBody({ type: 'static', shape, position, family });
    world.destroyShape(shape);
    const mesh = shaded(new THREE.Mesh(geometry, material));
    mesh.position.set(...position);
    return mesh;
}

/** @param {number} count @param {number} pitch @returns {number[]} a row of places about zero */
export function centred(count, pitch) {
    return Array.from({ length: count }, (_, i) => (i - (count - 1) / 2) * pitch);
}

/** The same on every run. @param {number} seed @returns {(low?: number, high?: number) => number} */
export function randomFrom(seed) {
    THREE.MathUtils.seededRandom(seed);
    return (low = 0, high = 1) => THREE.MathUtils.lerp(low, high, THREE.MathUtils.seededRandom());
}
