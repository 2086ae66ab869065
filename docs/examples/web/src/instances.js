// The InstancedMeshes of a world. The nth mesh draws the library's instance group n.
import { Box3, Sphere, Vector3 } from 'three';

/**
 * @import { BufferAttribute, BufferGeometry, InstancedMesh } from 'three'
 * @import { Bridge, Results } from './bridge.js'
 */

/**
 * @typedef {object} Group The instances of one mesh. Its last three fields are addresses.
 * @property {number} index
 * @property {number} capacity
 * @property {number} self
 * @property {number} matrices
 * @property {number} awake
 */

const MATRIX_FLOATS = 16;
const MAX_PENDING_RANGES = 32;

export class Instances {
    #bridge;
    /** @type {Map<InstancedMesh, Group>} */
    #groups = new Map();

    /** @param {Bridge} bridge */
    constructor(bridge) {
        this.#bridge = bridge;
        bridge.onGrowth = () => {
            for (const [mesh, group] of this.#groups) this.#shareMatrices(mesh, group);
        };
    }

    /** @param {number} alpha */
    draw(alpha) {
        for (const [mesh, group] of this.#groups) {
            const results = this.#bridge.call('writeGroup', group.self, group.index, alpha);
            mesh.count = results.number();
            setBounds(mesh, results);
            markChanged(mesh.instanceMatrix, results);
        }
    }

    /** @param {InstancedMesh} mesh @param {number} instance @returns {bigint} */
    bodyAt(mesh, instance) {
        return this.#bridge.call('findBody', this.groupOf(mesh).index, instance).bits();
    }

    /** @param {InstancedMesh} mesh @returns {Uint8Array} */
    readAwake(mesh) {
        const group = this.groupOf(mesh);
        const count = this.#bridge.call('readAwake', group.self, group.index).number();
        return new Uint8Array(this.#bridge.buffer, group.awake, count).slice();
    }

    /** @param {InstancedMesh} mesh @returns {Group} */
    groupOf(mesh) {
        const known = this.#groups.get(mesh);
        if (known) return known;
        if (!mesh?.isInstancedMesh) throw new TypeError('mesh is not an InstancedMesh');
        const index = this.#groups.size;
        const capacity = mesh.instanceMatrix.count;
        checkRoom({ index, capacity }, this.#count(index));
        const results = this.#bridge.call('createGroup', capacity, radiusOf(mesh.geometry));
        const [self, matrices, awake] = [results.number(), results.number(), results.number()];
        if (!self) throw new RangeError(`there is no memory for ${capacity} instances`);
        const group = { index, capacity, self, matrices, awake };
        this.#groups.set(mesh, group);
        this.#shareMatrices(mesh, group);
        mesh.count = 0;
        return group;
    }

    /** @param {InstancedMesh} mesh @returns {Group} */
    groupWithRoom(mesh) {
        const group = this.groupOf(mesh);
        if (this.#count(group.index) < group.capacity) return group;
        throw new RangeError(`the mesh is full: it was made for ${group.capacity} instances`);
    }

    /** Throws unless every mesh can hold its group of another world. @param {(index: number) => number} countOf */
    checkRoomFor(countOf) {
        for (const group of this.#groups.values()) checkRoom(group, countOf(group.index));
    }

    /** @param {number} index */
    #count(index) {
        return this.#bridge.call('countGroup', index).number();
    }

    /** @param {InstancedMesh} mesh @param {Group} group */
    #shareMatrices(mesh, { matrices, capacity }) {
        const floats = capacity * MATRIX_FLOATS;
        mesh.instanceMatrix.array = new Float32Array(this.#bridge.buffer, matrices, floats);
    }
}

/** @param {{index: number, capacity: number}} group @param {number} count of loaded bodies */
function checkRoom({ index, capacity }, count) {
    if (count <= capacity) return;
    throw new RangeError(
        `mesh ${index} was made for ${capacity} instances, and the saved world has ${count}`,
    );
}

/** @param {BufferGeometry} geometry @returns {number} about its own origin */
function radiusOf(geometry) {
    const vertices = geometry.getAttribute('position');
    const vertex = new Vector3();
    let radius = 0;
    for (let i = 0; i < vertices.count; i++)
        radius = Math.max(radius, vertex.fromBufferAttribute(vertices, i).length());
    return radius;
}

/**
 * three.js culls and picks by bounds that it would compute only once.
 * @param {InstancedMesh} mesh @param {Results} corners
 */
function setBounds(mesh, corners) {
    const box = (mesh.boundingBox ??= new Box3());
    corners.vector(box.min);
    corners.vector(box.max);
    box.getBoundingSphere((mesh.boundingSphere ??= new Sphere()));
}

/**
 * The renderer clears ranges as it uploads them. Those of a mesh that is not being drawn must be
 * kept, and become one before they pile up.
 * @param {BufferAttribute} matrices
 * @param {Results} ranges their count, and then the first instance and the length of each
 */
function markChanged(matrices, ranges) {
    const count = ranges.number();
    if (count === 0) return;
    for (let i = 0; i < count; i++)
        matrices.addUpdateRange(ranges.number() * MATRIX_FLOATS, ranges.number() * MATRIX_FLOATS);
    if (matrices.updateRanges.length > MAX_PENDING_RANGES) {
        matrices.clearUpdateRanges();
        matrices.addUpdateRange(0, matrices.array.length);
    }
    matrices.needsUpdate = true;
}
