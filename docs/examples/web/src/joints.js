// Joints. There is one kind, with seven axes; a `type` says which of them begin locked.
import { handleOf, indexOf, refuseOthers, vectorOf } from './values.js';

/**
 * @import { Vector3 } from 'three'
 * @import { Body } from './bodies.js'
 * @import { Bridge } from './bridge.js'
 * @import { Numbers } from './values.js'
 */

/** @typedef {bigint} Joint A handle, which is refused once its joint is destroyed or broken. */
/** @typedef {'x' | 'y' | 'z' | 'turnX' | 'turnY' | 'turnZ' | 'distance'} Axis */

/**
 * @typedef {object} AxisOptions What is left out stays. On a turn, lengths are radians and forces
 *     are torques.
 * @property {number} [lower] a limit; equal limits lock the axis, and infinite ones free it
 * @property {number} [upper]
 * @property {number} [target] where its spring rests
 * @property {number} [hertz] the spring's frequency; 0 for no spring
 * @property {number} [stiffness] in place of `hertz`: force for each unit of length
 * @property {number} [dampingRatio]
 * @property {number} [maxSpringForce]
 * @property {number} [speed] of its motor; at 0 the motor is dry friction
 * @property {number} [maxForce] of the motor; 0 for no motor
 */

/**
 * @typedef {object} Frames
 * @property {{position?: Numbers, rotation?: Numbers}} [frameA]
 * @property {{position?: Numbers, rotation?: Numbers}} [frameB]
 * @property {boolean} [local] false: they are in the world; true: each in its own body's axes
 */

/**
 * @typedef {object} JointProperties
 * @property {Body | null} [a] with none, the world
 * @property {Body} b
 * @property {Partial<Record<Axis, AxisOptions>>} [axes] changes to what the type gives
 * @property {boolean} [collide] false: the two bodies pass through each other
 * @property {number} [breakForce] past this it is destroyed, and reported in `breaks`
 * @property {number} [breakTorque]
 * @property {number} [user] 0: a whole number of your own
 */

/**
 * Points and directions are in the world, as the bodies stand now. `axis` is a slider's x, and the
 * z of the others, so a hinge turns in `turnZ`. A wheel's x is `up`, and its z is `axle`.
 * @typedef {JointProperties & (
 *     | {type: 'ball', anchor: Numbers, axis?: Numbers}
 *     | {type: 'hinge' | 'slider', anchor: Numbers, axis: Numbers}
 *     | {type: 'weld', anchor: Numbers}
 *     | {type: 'wheel', anchor: Numbers, up: Numbers, axle: Numbers}
 *     | {type: 'distance', anchorA: Numbers, anchorB: Numbers}
 *     | ({type: 'free'} & Frames)
 * )} JointOptions
 */

/**
 * @typedef {object} JointState
 * @property {Body | null} a
 * @property {Body} b
 * @property {number} user
 * @property {Record<Axis, number>} positions
 * @property {Vector3} force on b, in world axes: the mean over the last step
 * @property {Vector3} torque
 */

const AXES = ['x', 'y', 'z', 'turnX', 'turnY', 'turnZ', 'distance'];

/** The vectors that each type is made from, in the order that the library takes them. */
const VECTORS = {
    ball: ['anchor', 'axis'],
    hinge: ['anchor', 'axis'],
    slider: ['anchor', 'axis'],
    weld: ['anchor'],
    wheel: ['anchor', 'up', 'axle'],
    distance: ['anchorA', 'anchorB'],
    free: [],
};

/** @param {Bridge} bridge @param {JointOptions} options @returns {Joint} */
export function createJoint(bridge, { type, a, b, axes = {}, ...given }) {
    indexOf('type', type, Object.keys(VECTORS));
    /** @type {Record<string, unknown>} */
    const options = given;
    if (type === 'ball') options.axis ??= [0, 0, 1];
    const numbers = VECTORS[type].flatMap((name) => vectorOf(name, options[name]));
    for (const name of VECTORS[type]) delete options[name];
    bridge.invoke(`beginJoint.${type}`, handleOf('a', a ?? 0n), handleOf('b', b), ...numbers);

    if (type !== 'free' && 'local' in options)
        throw new TypeError(`"local" is not an option of a ${type} joint`);
    bridge.setOptions('joint', type === 'free' ? stageFrames(bridge, options) : options);
    for (const [axis, rule] of Object.entries(axes)) {
        bridge.invoke('beginAxis', indexOf('an axis', axis, AXES));
        bridge.setOptions('axis', rule ?? {});
    }
    return bridge.call('createJoint').bits();
}

/** @param {Bridge} bridge @param {Joint} joint @param {Axis} axis @param {AxisOptions} rule */
export function setAxis(bridge, joint, axis, rule) {
    const index = indexOf('axis', axis, AXES);
    bridge.call('beginAxisOf', joint, index);
    bridge.setOptions('axis', rule);
    bridge.call('applyAxis', joint, index);
}

/** @param {Bridge} bridge @param {Joint} joint @param {Frames} frames */
export function setFrames(bridge, joint, { local, ...frames }) {
    refuseOthers("a joint's frames", stageFrames(bridge, frames));
    const flags = [frames.frameA, frames.frameB, local].map((given) => (given ? 1 : 0));
    bridge.call('applyFrames', joint, ...flags);
}

/** @param {Bridge} bridge @param {Joint} joint @returns {JointState} */
export function readJoint(bridge, joint) {
    const results = bridge.call('readJoint', joint);
    return {
        a: results.bits() || null,
        b: results.bits(),
        user: results.number(),
        positions: /** @type {Record<Axis, number>} */ (
            Object.fromEntries(AXES.map((axis) => [axis, results.number()]))
        ),
        force: results.vector(),
        torque: results.vector(),
    };
}

/** @param {Bridge} bridge @param {Frames} options @returns {object} the other options */
function stageFrames(bridge, { frameA, frameB, ...rest }) {
    for (const [side, frame] of [frameA, frameB].entries()) {
        bridge.invoke('beginFrame', side);
        bridge.setOptions('frame', frame ?? {});
    }
    return rest;
}
