// Pila for three.js: a world in WebAssembly, whose `update` fills InstancedMeshes. To use it, copy
// this file and pila.wasm.
import { Box3, Quaternion, Sphere, Vector3 } from 'three';

/**
 * @typedef {import('three').InstancedMesh} InstancedMesh
 * @typedef {Iterable<number>} Numbers An array, a Vector3 or a Quaternion.
 * @typedef {bigint} Body A handle, which is refused once its body is destroyed.
 *
 * @typedef {object} Settings What is left out stays as it is.
 * @property {number} [stepSeconds] 1/60
 * @property {number} [maxStepsPerFrame] 8
 * @property {number} [substeps] 4
 * @property {number} [iterations] 1: solver passes in each substep
 * @property {boolean} [sleep] true
 * @property {number} [contactHertz] 30
 *
 * @typedef {object} BodyOptions With no shape, it is a cube of side 1.
 * @property {InstancedMesh} [mesh] what draws the body; with none it is not drawn
 * @property {'dynamic' | 'static' | 'kinematic'} [type]
 * @property {Numbers} [box] three half sizes
 * @property {number} [sphere] a radius
 * @property {Numbers} [capsule] half the height of its segment, along y, and a radius
 * @property {Numbers} [position]
 * @property {Numbers} [rotation] a quaternion: x, y, z, w
 * @property {Numbers} [velocity]
 * @property {Numbers} [angularVelocity]
 * @property {Numbers} [scale] of the drawn mesh, with no effect on the physics
 * @property {number} [density] 1000
 * @property {number} [friction] 0.6
 * @property {number} [restitution] 0
 * @property {number} [linearDamping] 0
 * @property {number} [angularDamping] 0
 * @property {number} [gravityScale] 1
 *
 * @typedef {{steps: number, alpha: number, droppedSeconds: number}} Frame
 * @typedef {(...numbers: (number | bigint)[]) => number} Export A function of bridge.c.
 *
 * @typedef {object} Group The instances of one mesh. Its last three fields are addresses.
 * @property {number} index
 * @property {number} capacity
 * @property {number} self
 * @property {number} matrices
 * @property {number} awake
 */

const BODY_TYPES = ['dynamic', 'static', 'kinematic'];
const NO_GROUP = 0xffffffff;
const MATRIX_FLOATS = 16;
const RESULTS = 24;
const MAX_PENDING_RANGES = 32;

/** What the library refused, in its own words. `status` is a `pila_status`. */
export class PilaError extends Error {
    name = 'PilaError';

    /** @param {string} message @param {number} status */
    constructor(message, status) {
        super(message);
        this.status = status;
    }
}

/** Each world has a WebAssembly memory of its own, which is collected once its meshes are too. */
export class World {
    /** If false, `update` draws the last step as it is. */
    interpolate = true;

    #exports;
    #memory;
    /** @type {Float64Array} */
    #results = new Float64Array();
    /** @type {Map<InstancedMesh, Group>} */
    #groups = new Map();

    /**
     * @param {string | URL | BufferSource} wasm the address of pila.wasm, or its bytes
     * @param {Settings} settings
     * @returns {Promise<World>}
     */
    static async create(wasm, settings = {}) {
        const world = new World(await instantiate(wasm));
        world.configure(settings);
        return world;
    }

    /** @private @param {WebAssembly.Instance} instance */
    constructor(instance) {
        this.#exports = /** @type {Record<string, Export>} */ (instance.exports);
        this.#memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
        this.#exports._initialize();
        this.#call('createWorld');
    }

    /**
     * The one call of a frame: takes the steps that are due, and updates every mesh.
     * @param {number} seconds the real time since the last call
     * @returns {Frame}
     */
    update(seconds) {
        const frame = this.advance(seconds);
        this.draw(this.interpolate ? frame.alpha : 1);
        return frame;
    }

    /** The first half of `update`. @param {number} seconds @returns {Frame} */
    advance(seconds) {
        const [steps, alpha, droppedSeconds] = this.#call('advance', seconds);
        return { steps, alpha, droppedSeconds };
    }

    /** The second half. @param {number} alpha from 0, the step before the last, to 1, the last */
    draw(alpha) {
        for (const [mesh, group] of this.#groups) {
            const results = this.#call('writeGroup', group.self, group.index, alpha);
            mesh.count = results[0];
            setBounds(mesh, results.subarray(1, 7));
            markChanged(mesh.instanceMatrix, results.subarray(8, 8 + 2 * results[7]));
        }
    }

    /** @param {Settings} settings */
    configure(settings) {
        this.#call('beginSettings');
        this.#setOptions('settings', settings);
        this.#call('applySettings');
    }

    /** @param {Numbers} gravity at first (0, -9.81, 0) */
    setGravity(gravity) {
        this.#call('setGravity', ...gravity);
    }

    /**
     * From its first body on, a mesh's matrices, count and bounds are the world's to write. Bodies
     * take instances in order; when one is destroyed, the mesh's last takes its place.
     * @param {BodyOptions} options
     * @returns {Body}
     */
    createBody({ mesh, type = 'dynamic', ...options } = {}) {
        if (!BODY_TYPES.includes(type))
            throw new TypeError(`type is "${type}", not one of ${BODY_TYPES}`);
        this.#exports.beginBody();
        this.#setOptions('body', { ...options, type: BODY_TYPES.indexOf(type) });
        this.#call('createBody', mesh ? this.#groupWithRoom(mesh).index : NO_GROUP);
        return this.#found();
    }

    /** @param {Body} body */
    destroyBody(body) {
        this.#call('destroyBody', body);
    }

    /**
     * @param {Body} body
     * @param {number} alpha a frame's, for the pose as it is drawn
     * @returns {{position: Vector3, rotation: Quaternion}}
     */
    getPose(body, alpha = 1) {
        const [x, y, z, ...rotation] = this.#call('readPose', body, alpha).subarray(0, 7);
        return { position: new Vector3(x, y, z), rotation: new Quaternion(...rotation) };
    }

    /** @param {Body} body @param {Numbers} position @param {Numbers} rotation */
    teleport(body, position, rotation = [0, 0, 0, 1]) {
        this.#call('teleport', body, ...position, ...rotation);
    }

    /** @param {Body} body @param {Numbers} linear @param {Numbers} angular */
    setVelocity(body, linear, angular = [0, 0, 0]) {
        this.#call('setVelocity', body, ...linear, ...angular);
    }

    /** @param {Body} body @param {Numbers} impulse at the centre */
    applyImpulse(body, impulse) {
        this.#call('applyImpulse', body, ...impulse);
    }

    /**
     * @param {Numbers} origin
     * @param {Numbers} translation from the origin to the ray's end
     * @returns {{body: Body, point: Vector3, normal: Vector3} | null} the nearest hit
     */
    castRay(origin, translation) {
        const [x, y, z, ...normal] = this.#call('castRay', ...origin, ...translation).subarray(
            0,
            6,
        );
        const body = this.#found();
        return body ? { body, point: new Vector3(x, y, z), normal: new Vector3(...normal) } : null;
    }

    /** @param {InstancedMesh} mesh @param {number} instance @returns {Body} */
    bodyAt(mesh, instance) {
        this.#call('findBody', this.#groupOf(mesh).index, instance);
        return this.#found();
    }

    /** @param {InstancedMesh} mesh @returns {Uint8Array} for each instance, 1 if it is awake */
    readAwake(mesh) {
        const group = this.#groupOf(mesh);
        const [count] = this.#call('readAwake', group.self, group.index);
        return new Uint8Array(this.#memory.buffer, group.awake, count).slice();
    }

    /** @returns {{bodies: number, awakeBodies: number, contacts: number, lastStepSeconds: number}} */
    getStats() {
        const [bodies, awakeBodies, contacts, lastStepSeconds] = this.#call('readStats');
        return { bodies, awakeBodies, contacts, lastStepSeconds };
    }

    /**
     * @param {string} name
     * @param {...(number | bigint)} numbers
     * @returns {Float64Array} the results, which stand until the next call
     */
    #call(name, ...numbers) {
        const status = invoke(name, this.#exports[name], numbers);
        this.#followMemory();
        if (status === 0) return this.#results;
        const text = new Uint8Array(this.#memory.buffer, this.#exports.lastError());
        throw new PilaError(new TextDecoder().decode(text.subarray(0, text.indexOf(0))), status);
    }

    /** @returns {Body} */
    #found() {
        return BigInt(this.#exports.found());
    }

    /** Memory that grows leaves every view of it empty, the meshes' matrices among them. */
    #followMemory() {
        if (this.#results.length > 0) return;
        this.#results = new Float64Array(this.#memory.buffer, this.#exports.results(), RESULTS);
        for (const [mesh, group] of this.#groups) this.#shareMatrices(mesh, group);
    }

    /** @param {InstancedMesh} mesh @param {Group} group */
    #shareMatrices(mesh, { matrices, capacity }) {
        mesh.instanceMatrix.array = new Float32Array(
            this.#memory.buffer,
            matrices,
            capacity * MATRIX_FLOATS,
        );
    }

    /** @param {'settings' | 'body'} kind @param {Record<string, number | boolean | Numbers | undefined>} options */
    #setOptions(kind, options) {
        for (const [name, value] of Object.entries(options)) {
            const set = this.#exports[`${kind}.${name}`];
            if (!set) throw new TypeError(`"${name}" is not an option of ${kind}`);
            if (value === undefined) continue;
            invoke(name, set, numbersOf(name, value));
        }
    }

    /** @param {InstancedMesh} mesh @returns {Group} */
    #groupOf(mesh) {
        const known = this.#groups.get(mesh);
        if (known) return known;
        if (!mesh.isInstancedMesh) throw new TypeError('mesh is not an InstancedMesh');
        const capacity = mesh.instanceMatrix.count;
        const self = this.#exports.createGroup(capacity, radiusOf(mesh.geometry));
        this.#followMemory();
        if (!self) throw new RangeError(`there is no memory for ${capacity} instances`);
        const [matrices, awake] = this.#results;
        const group = { index: this.#groups.size, capacity, self, matrices, awake };
        this.#groups.set(mesh, group);
        this.#shareMatrices(mesh, group);
        mesh.count = 0;
        return group;
    }

    /** @param {InstancedMesh} mesh @returns {Group} */
    #groupWithRoom(mesh) {
        const group = this.#groupOf(mesh);
        if (this.#call('countGroup', group.index)[0] < group.capacity) return group;
        throw new RangeError(`the mesh is full: it was made for ${group.capacity} instances`);
    }
}

/** @param {string} name @param {number | boolean | Numbers} value @returns {number[]} */
function numbersOf(name, value) {
    if (typeof value !== 'object') return [Number(value)];
    if (value?.[Symbol.iterator]) return [...value];
    throw new TypeError(`${name} must be an array of numbers, a Vector3 or a Quaternion`);
}

/**
 * A vector that is too short would otherwise shift the numbers after it.
 * @param {string} name @param {Export} target @param {(number | bigint)[]} numbers
 * @returns {number}
 */
function invoke(name, target, numbers) {
    if (numbers.length === target.length) return target(...numbers);
    throw new TypeError(`${name} takes ${target.length} numbers, and was given ${numbers.length}`);
}

/** @param {string | URL | BufferSource} wasm @returns {Promise<WebAssembly.Instance>} */
async function instantiate(wasm) {
    if (typeof wasm === 'string' || wasm instanceof URL) {
        const response = await fetch(wasm);
        if (!response.ok) throw new Error(`${wasm} could not be loaded: status ${response.status}`);
        wasm = await response.arrayBuffer();
    }
    // Of WASI, Pila needs only a clock. The C library links the rest, and never calls it.
    const unsupported = () => 52;
    const wasi = {
        /** @param {number} _clock @param {bigint} _precision @param {number} address */
        clock_time_get(_clock, _precision, address) {
            const { buffer } = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
            new DataView(buffer).setBigUint64(
                address,
                BigInt(Math.round(performance.now() * 1e6)),
                true,
            );
            return 0;
        },
        fd_close: unsupported,
        fd_seek: unsupported,
        fd_write: unsupported,
    };
    const { instance } = await WebAssembly.instantiate(wasm, { wasi_snapshot_preview1: wasi });
    return instance;
}

/** @param {import('three').BufferGeometry} geometry @returns {number} about its own origin */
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
 * @param {InstancedMesh} mesh @param {Float64Array} corners
 */
function setBounds(mesh, corners) {
    const box = (mesh.boundingBox ??= new Box3());
    box.min.fromArray(corners, 0);
    box.max.fromArray(corners, 3);
    box.getBoundingSphere((mesh.boundingSphere ??= new Sphere()));
}

/**
 * The renderer clears ranges as it uploads them. Those of a mesh that is not being drawn must be
 * kept, and become one before they pile up.
 * @param {import('three').BufferAttribute} matrices
 * @param {Float64Array} ranges the first instance and the count of each
 */
function markChanged(matrices, ranges) {
    if (ranges.length === 0) return;
    for (let i = 0; i < ranges.length; i += 2)
        matrices.addUpdateRange(ranges[i] * MATRIX_FLOATS, ranges[i + 1] * MATRIX_FLOATS);
    if (matrices.updateRanges.length > MAX_PENDING_RANGES) {
        matrices.clearUpdateRanges();
        matrices.addUpdateRange(0, matrices.array.length);
    }
    matrices.needsUpdate = true;
}
