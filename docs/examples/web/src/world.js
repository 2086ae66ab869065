// The class that users hold. It steps the world, and hands the rest to the other files.
import { readState, reportFlags, stageBody, typeNumber } from './bodies.js';
import { Bridge } from './bridge.js';
import { Character } from './character.js';
import { readContacts, readEvents } from './events.js';
import { shapeFromGeometry } from './geometry.js';
import { Instances } from './instances.js';
import { createJoint, readJoint, setAxis, setFrames } from './joints.js';
import { compile } from './load.js';
import { readCast, stageFilter, stageQuery } from './queries.js';
import { load, save } from './saving.js';
import { Shapes } from './shapes.js';
import { vectorOf } from './values.js';

/**
 * @import { BufferGeometry, InstancedMesh, Quaternion, Vector3 } from 'three'
 * @import { Body, BodyOptions, BodyState, BodyType, Report } from './bodies.js'
 * @import { CharacterOptions } from './character.js'
 * @import { Contact, Events } from './events.js'
 * @import { GeometryOptions } from './geometry.js'
 * @import { Axis, AxisOptions, Frames, Joint, JointOptions, JointState } from './joints.js'
 * @import { Wasm } from './load.js'
 * @import { CastHit, Filter, PlacedShape } from './queries.js'
 * @import { HeightFieldOptions, Part, Shape, TriangleMeshOptions } from './shapes.js'
 * @import { Numbers, Points } from './values.js'
 */

/**
 * @typedef {object} Settings What is left out stays as it is.
 * @property {number} [stepSeconds] 1/60
 * @property {number} [maxStepsPerFrame] 8
 * @property {number} [substeps] 4
 * @property {number} [iterations] 1: solver passes in each substep
 * @property {boolean} [sleep] true
 * @property {number} [contactHertz] 30
 * @property {number} [minHitSpeed] 1: slower impacts are not reported as hits
 */

/** @typedef {{steps: number, alpha: number, droppedSeconds: number}} Frame */

const NO_GROUP = 0xffffffff;
const UNTURNED = [0, 0, 0, 1];
const ZERO = [0, 0, 0];

/** Each world has a WebAssembly memory of its own, which is collected once its meshes are too. */
export class World {
    /** If false, `update` draws the last step as it is. */
    interpolate = true;

    /**
     * Runs before each fixed step: the place to move characters and to drive bodies. It may not
     * step or load this world. What it throws is thrown by `update`, once the frame's steps are done.
     * @type {((seconds: number, step: number) => void) | null}
     */
    beforeStep = null;

    #bridge;
    #instances;
    #shapes;
    #isStepping = false;

    /**
     * @overload
     * @param {Wasm} [wasm] the address of pila.wasm, or its bytes; by default, the file beside the
     *     module. In Node a path names a file.
     * @param {Settings} [settings]
     * @returns {Promise<World>}
     */
    /**
     * @overload
     * @param {Settings} settings
     * @returns {Promise<World>}
     */
    /** @param {Wasm | Settings} [wasm] @param {Settings} [settings] */
    static async create(wasm, settings = {}) {
        if (wasm?.constructor === Object)
            return World.create(undefined, /** @type {Settings} */ (wasm));
        const module = await compile(/** @type {Wasm | undefined} */ (wasm));
        const world = new World(await Bridge.create(module));
        world.configure(settings);
        return world;
    }

    /** @private @param {Bridge} bridge */
    constructor(bridge) {
        this.#bridge = bridge;
        this.#instances = new Instances(bridge);
        this.#shapes = new Shapes(bridge);
        bridge.call('createWorld');
        bridge.call('announceSteps');
    }

    // ---- Time ----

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

    /**
     * The first half of `update`.
     * @param {number} seconds @returns {Frame}
     */
    advance(seconds) {
        const frame = this.#takeSteps('advance', seconds);
        return { steps: frame.number(), alpha: frame.number(), droppedSeconds: frame.number() };
    }

    /**
     * The second half.
     * @param {number} alpha from 0, the step before the last, to 1, the last
     */
    draw(alpha) {
        this.#instances.draw(alpha);
    }

    /** One fixed step, whatever the time. */
    step() {
        this.#takeSteps('step');
    }

    /** @param {Settings} settings */
    configure(settings) {
        this.#bridge.call('beginSettings');
        this.#bridge.setOptions('settings', settings);
        this.#bridge.call('applySettings');
    }

    /** @returns {Required<Settings>} */
    getSettings() {
        const results = this.#bridge.call('readSettings');
        return {
            stepSeconds: results.number(),
            maxStepsPerFrame: results.number(),
            substeps: results.number(),
            iterations: results.number(),
            sleep: results.flag(),
            contactHertz: results.number(),
            minHitSpeed: results.number(),
        };
    }

    /** @param {Numbers} gravity at first (0, -9.81, 0) */
    setGravity(gravity) {
        this.#bridge.call('setGravity', ...gravity);
    }

    /** Counts, and the time that the last step took. */
    getStats() {
        const results = this.#bridge.call('readStats');
        return {
            bodies: results.number(),
            awakeBodies: results.number(),
            contacts: results.number(),
            joints: results.number(),
            lastStepSeconds: results.number(),
        };
    }

    /**
     * Of every body's state. The same calls give the same hash on every platform, and in C.
     * @returns {bigint}
     */
    getHash() {
        return this.#bridge.call('readHash').bits();
    }

    // ---- Shapes ----

    /**
     * A convex hull or a triangle mesh of what a geometry draws.
     * @param {BufferGeometry} geometry @param {GeometryOptions} options @returns {Shape}
     */
    createShape(geometry, options = {}) {
        return shapeFromGeometry(this.#shapes, geometry, options);
    }

    /**
     * The convex hull of some points, simplified to 128 vertices if it has more.
     * @param {Points} points
     * @param {{radius?: number}} options `radius` rounds it outward
     * @returns {Shape}
     */
    createHull(points, options = {}) {
        return this.#shapes.createHull(points, options);
    }

    /**
     * Convex parts that move as one body.
     * @param {Part[]} parts @returns {Shape}
     */
    createCompound(parts) {
        return this.#shapes.createCompound(parts);
    }

    /**
     * For static and kinematic bodies.
     * @param {TriangleMeshOptions} options @returns {Shape}
     */
    createTriangleMesh(options) {
        return this.#shapes.createTriangleMesh(options);
    }

    /**
     * For static and kinematic bodies. Its origin is at a corner.
     * @param {HeightFieldOptions} options @returns {Shape}
     */
    createHeightField(options) {
        return this.#shapes.createHeightField(options);
    }

    /**
     * Frees a shape, once no body or compound has it. Those that do are not affected.
     * @param {Shape} shape
     */
    destroyShape(shape) {
        this.#shapes.destroy(shape);
    }

    // ---- Bodies ----

    /**
     * From its first body on, a mesh's matrices, count and bounds are the world's to write. Bodies
     * take instances in order; when one is destroyed, the mesh's last takes its place.
     * @param {BodyOptions} options
     * @returns {Body}
     */
    createBody({ mesh, ...options } = {}) {
        stageBody(this.#bridge, this.#shapes, options);
        const group = mesh ? this.#instances.groupWithRoom(mesh).index : NO_GROUP;
        return this.#bridge.call('createBody', group).bits();
    }

    /**
     * Its joints go with it.
     * @param {Body} body
     */
    destroyBody(body) {
        this.#bridge.call('destroyBody', body);
    }

    /** @param {Body} body @returns {boolean} */
    hasBody(body) {
        return this.#bridge.call('hasBody', body).flag();
    }

    /**
     * @param {Body} body
     * @param {number} alpha a frame's, for the pose as it is drawn
     * @returns {{position: Vector3, rotation: Quaternion}}
     */
    getPose(body, alpha = 1) {
        return this.#bridge.call('readPose', body, alpha).pose();
    }

    /** @param {Body} body @returns {BodyState} */
    getState(body) {
        return readState(this.#bridge, body);
    }

    /** @param {Body} body @returns {number} */
    getUser(body) {
        return this.#bridge.call('readUser', body).number();
    }

    /** @param {Body} body @param {Numbers} position @param {Numbers} rotation */
    teleport(body, position, rotation = UNTURNED) {
        this.#bridge.call('teleport', body, ...position, ...rotation);
    }

    /**
     * Moves a kinematic body to this pose during the next step, pushing what is in its way.
     * @param {Body} body @param {Numbers} position @param {Numbers} rotation
     */
    setTarget(body, position, rotation = UNTURNED) {
        const pose = [...vectorOf('position', position), ...vectorOf('rotation', rotation, 4)];
        this.#bridge.call('setTarget', body, ...pose);
    }

    /** @param {Body} body @param {Numbers} linear @param {Numbers} angular */
    setVelocity(body, linear, angular = ZERO) {
        this.#bridge.call('setVelocity', body, ...linear, ...angular);
    }

    /**
     * They last until they are set again.
     * @param {Body} body @param {Numbers} force at the centre @param {Numbers} torque
     */
    setForce(body, force, torque = ZERO) {
        const numbers = [...vectorOf('force', force), ...vectorOf('torque', torque)];
        this.#bridge.call('setForce', body, ...numbers);
    }

    /** @param {Body} body @param {Numbers} impulse at the centre */
    applyImpulse(body, impulse) {
        this.#bridge.call('applyImpulse', body, ...impulse);
    }

    /** @param {Body} body @param {Numbers} impulse @param {Numbers} point in the world */
    applyImpulseAt(body, impulse, point) {
        const numbers = [...vectorOf('impulse', impulse), ...vectorOf('point', point)];
        this.#bridge.call('applyImpulseAt', body, ...numbers);
    }

    /** @param {Body} body @param {Numbers} impulse */
    applyAngularImpulse(body, impulse) {
        this.#bridge.call('applyAngularImpulse', body, ...vectorOf('impulse', impulse));
    }

    /** @param {Body} body */
    wake(body) {
        this.#bridge.call('wake', body);
    }

    /** @param {Body} body @param {BodyType} type */
    setType(body, type) {
        this.#bridge.call('setType', body, typeNumber(type));
    }

    /** @param {Body} body @param {readonly Report[]} reports */
    setReports(body, reports) {
        this.#bridge.call('setReports', body, reportFlags(reports));
    }

    // ---- Meshes ----

    /**
     * Gives a mesh the next number, as its first body would. A saved world knows meshes by those.
     * @param {InstancedMesh} mesh
     */
    addMesh(mesh) {
        this.#instances.groupOf(mesh);
    }

    /** @param {InstancedMesh} mesh @param {number} instance @returns {Body} */
    bodyAt(mesh, instance) {
        return this.#instances.bodyAt(mesh, instance);
    }

    /** @param {InstancedMesh} mesh @returns {Uint8Array} for each instance, 1 if it is awake */
    readAwake(mesh) {
        return this.#instances.readAwake(mesh);
    }

    // ---- Joints ----

    /** @param {JointOptions} options @returns {Joint} */
    createJoint(options) {
        return createJoint(this.#bridge, options);
    }

    /** @param {Joint} joint */
    destroyJoint(joint) {
        this.#bridge.call('destroyJoint', joint);
    }

    /** @param {Joint} joint @returns {boolean} */
    hasJoint(joint) {
        return this.#bridge.call('hasJoint', joint).flag();
    }

    /** @param {Joint} joint @returns {JointState} */
    getJointState(joint) {
        return readJoint(this.#bridge, joint);
    }

    /** @param {Body} body @returns {Joint[]} newest first */
    getJoints(body) {
        return this.#bridge.listHandles('listJointsOf', body);
    }

    /**
     * Setting what is already set wakes nothing.
     * @param {Joint} joint @param {Axis} axis @param {AxisOptions} options
     */
    setJointAxis(joint, axis, options) {
        setAxis(this.#bridge, joint, axis, options);
    }

    /**
     * Moves either frame, or both.
     * @param {Joint} joint @param {Frames} frames
     */
    setJointFrames(joint, frames) {
        setFrames(this.#bridge, joint, frames);
    }

    /** @param {Joint} joint @param {number} force @param {number} torque */
    setJointBreaking(joint, force, torque = Infinity) {
        this.#bridge.call('setJointBreaking', joint, force, torque);
    }

    // ---- Characters, queries and events ----

    /** @param {CharacterOptions} options @returns {Character} */
    createCharacter(options = {}) {
        return new Character(this.#bridge, options);
    }

    /**
     * @param {Numbers} origin
     * @param {Numbers} translation from the origin to the ray's end
     * @param {Filter} filter
     * @returns {CastHit | null} the nearest hit
     */
    castRay(origin, translation, filter = {}) {
        stageFilter(this.#bridge, filter);
        return readCast(this.#bridge.call('castRay', ...origin, ...translation));
    }

    /**
     * @param {PlacedShape} shape @param {Numbers} translation @param {Filter} filter
     * @returns {CastHit | null} the first body that it meets
     */
    castShape(shape, translation, filter = {}) {
        stageQuery(this.#bridge, this.#shapes, shape, filter);
        return readCast(this.#bridge.call('castShape', ...vectorOf('translation', translation)));
    }

    /** @param {PlacedShape} shape @param {Filter} filter @returns {Body[]} */
    overlapShape(shape, filter = {}) {
        stageQuery(this.#bridge, this.#shapes, shape, filter);
        return this.#bridge.listHandles('overlapShape');
    }

    /**
     * Those of every step of the last `update`, `advance` or `step`. Bodies ask for them in `reports`.
     * @returns {Events}
     */
    getEvents() {
        return readEvents(this.#bridge);
    }

    /** @param {Body} body @returns {Contact[]} what touches it */
    getContacts(body) {
        return readContacts(this.#bridge, body);
    }

    // ---- Saving ----

    /**
     * The whole world: bodies, shapes, joints, contacts, sleep and settings. C opens it too.
     * @returns {Uint8Array<ArrayBuffer>}
     */
    save() {
        return save(this.#bridge);
    }

    /**
     * Replaces all that is in this world, which then goes on just as the saved one did. Meshes,
     * shapes, characters and `beforeStep` stay. Every handle is new: find bodies by `user`, by
     * `bodyAt`, or by their place in `listBodies`. If it fails, nothing has changed.
     * @param {ArrayBuffer | ArrayBufferView} bytes
     */
    load(bytes) {
        this.#refuseWithinStep('load');
        load(this.#bridge, this.#instances, bytes);
    }

    /** @returns {Body[]} in an order that saving and loading keep */
    listBodies() {
        return this.#bridge.listHandles('listBodies');
    }

    /** @returns {Joint[]} in an order that saving and loading keep */
    listJoints() {
        return this.#bridge.listHandles('listJoints');
    }

    /**
     * An exception must not unwind through the library, which would be left halfway through a frame.
     * @param {string} name @param {...number} numbers
     */
    #takeSteps(name, ...numbers) {
        this.#refuseWithinStep(name);
        /** @type {unknown[]} */
        const thrown = [];
        this.#bridge.beforeStep = (step) => {
            try {
                if (thrown.length === 0) this.beforeStep?.(this.getSettings().stepSeconds, step);
            } catch (error) {
                thrown.push(error);
            }
        };
        this.#isStepping = true;
        try {
            const results = this.#bridge.call(name, ...numbers);
            if (thrown.length > 0) throw thrown[0];
            return results;
        } finally {
            this.#isStepping = false;
        }
    }

    /** @param {string} name */
    #refuseWithinStep(name) {
        if (this.#isStepping) throw new Error(`${name} cannot be called from beforeStep`);
    }
}
