// The options and the state of a body.
import { flagsOf, indexOf } from './values.js';

/**
 * @import { InstancedMesh, Quaternion, Vector3 } from 'three'
 * @import { Bridge } from './bridge.js'
 * @import { ShapeOptions, Shapes } from './shapes.js'
 * @import { Numbers } from './values.js'
 */

/** @typedef {bigint} Body A handle, which is refused once its body is destroyed. */
/** @typedef {'dynamic' | 'static' | 'kinematic'} BodyType */
/** @typedef {'touch' | 'hit' | 'sleep'} Report */

/**
 * @typedef {object} BodyProperties
 * @property {InstancedMesh} [mesh] what draws the body; with none it is not drawn
 * @property {BodyType} [type] 'dynamic'
 * @property {Numbers} [position]
 * @property {Numbers} [rotation] a quaternion: x, y, z, w
 * @property {Numbers} [velocity]
 * @property {Numbers} [angularVelocity]
 * @property {Numbers} [scale] of the drawn mesh, with no effect on the physics
 * @property {number} [density] 1000
 * @property {number} [mass] in place of that from shape and density
 * @property {Numbers} [centreOfMass] in the body's axes, in place of the shape's
 * @property {number} [friction] 0.6
 * @property {number} [restitution] 0
 * @property {number} [rollingResistance] 0
 * @property {Numbers} [surfaceVelocity] in the body's axes: its surface moves like a belt
 * @property {number} [linearDamping] 0
 * @property {number} [angularDamping] 0
 * @property {number} [gravityScale] 1
 * @property {boolean} [canSleep] true
 * @property {readonly ('x' | 'y' | 'z' | 'turnX' | 'turnY' | 'turnZ')[]} [locks] world axes
 * @property {boolean} [sensor] false; a sensor reports overlap and exerts no force
 * @property {readonly Report[]} [reports] the events that it asks for
 * @property {number | bigint} [category] 1. Two bodies collide if each one's category shares a bit
 *     with the other's mask.
 * @property {number | bigint} [mask] every bit
 * @property {number} [family] 0. Bodies with the same value, other than 0, never collide.
 * @property {number} [user] 0: a whole number of your own, which events carry and saving keeps
 */

/** @typedef {ShapeOptions & BodyProperties} BodyOptions */

/**
 * @typedef {object} BodyState
 * @property {Vector3} position
 * @property {Quaternion} rotation
 * @property {Vector3} velocity
 * @property {Vector3} angularVelocity
 * @property {boolean} awake
 * @property {number} instance its place in its mesh, or -1
 */

// Each is in the order of the library's own numbers.
const TYPES = ['dynamic', 'static', 'kinematic'];
const LOCKS = ['x', 'y', 'z', 'turnX', 'turnY', 'turnZ'];
const REPORTS = ['touch', 'hit', 'sleep'];

/** @param {BodyType} type */
export const typeNumber = (type) => indexOf('type', type, TYPES);

/** @param {readonly Report[]} reports */
export const reportFlags = (reports) => flagsOf('reports', reports, REPORTS);

/** Fills in the next body. @param {Bridge} bridge @param {Shapes} shapes @param {BodyOptions} options */
export function stageBody(bridge, shapes, { type = 'dynamic', locks, reports, ...options }) {
    bridge.invoke('beginBody');
    bridge.invoke('body.type', typeNumber(type));
    if (locks !== undefined) bridge.invoke('body.locks', flagsOf('locks', locks, LOCKS));
    if (reports !== undefined) bridge.invoke('body.reports', reportFlags(reports));
    bridge.setOptions('body', shapes.stage(options));
}

/** @param {Bridge} bridge @param {Body} body @returns {BodyState} */
export function readState(bridge, body) {
    const results = bridge.call('readState', body);
    return {
        ...results.pose(),
        velocity: results.vector(),
        angularVelocity: results.vector(),
        awake: results.flag(),
        instance: results.number(),
    };
}
