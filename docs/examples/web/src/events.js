// The events of a frame, and the contacts of a body, as plain objects that are the caller's to keep.

/**
 * @import { Vector3 } from 'three'
 * @import { Body } from './bodies.js'
 * @import { Bridge, Results } from './bridge.js'
 * @import { Joint } from './joints.js'
 */

/**
 * @typedef {object} BodyEvent A handle in it may be stale, but the `user` values still hold.
 * @property {(typeof KINDS)[number]} kind
 * @property {number} step counted from 1
 * @property {Body} a the sensor, in a sensor's events
 * @property {Body | null} b null in the events of sleep
 * @property {number} userA
 * @property {number} userB
 */

/**
 * @typedef {object} Hit An impact faster than `minHitSpeed`.
 * @property {number} step
 * @property {Body} a
 * @property {Body} b
 * @property {number} userA
 * @property {number} userB
 * @property {Vector3} point
 * @property {Vector3} normal from a to b
 * @property {number} speed of approach
 * @property {number} impulse along the normal, over the step
 * @property {number} partA of a compound, or a surface's triangle; else 0
 * @property {number} partB
 */

/**
 * @typedef {object} JointBreak A joint that passed its limit, and was destroyed.
 * @property {number} step
 * @property {Body | null} a
 * @property {Body} b
 * @property {Joint} joint
 * @property {number} user the joint's
 * @property {number} force
 * @property {number} torque
 */

/** @typedef {{events: BodyEvent[], hits: Hit[], breaks: JointBreak[]}} Events */

/**
 * @typedef {object} Contact Its forces are means over the last step.
 * @property {Body} other
 * @property {Vector3} normal from the other body toward this one
 * @property {number} normalForce
 * @property {Vector3} frictionForce on this body
 * @property {number} part
 * @property {number} otherPart
 * @property {Vector3[]} points
 */

const KINDS = /** @type {const} */ ([
    'touchBegan',
    'touchEnded',
    'sensorEntered',
    'sensorLeft',
    'fellAsleep',
    'woke',
]);

/** @param {Bridge} bridge @returns {Events} */
export function readEvents(bridge) {
    const counts = bridge.call('countEvents');
    const [events, hits, breaks] = [counts.number(), counts.number(), counts.number()];
    return {
        events: Array.from({ length: events }, (_, i) => readEvent(bridge.call('readEvent', i))),
        hits: Array.from({ length: hits }, (_, i) => readHit(bridge.call('readHit', i))),
        breaks: Array.from({ length: breaks }, (_, i) => readBreak(bridge.call('readBreak', i))),
    };
}

/** @param {Bridge} bridge @param {Body} body @returns {Contact[]} */
export function readContacts(bridge, body) {
    return bridge.withList('listContacts', [body], bridge.invoke('contactBytes'), (list, length) =>
        Array.from({ length }, (_, i) => readContact(bridge.call('readContact', list, i))),
    );
}

/** @param {Results} results @returns {BodyEvent} */
function readEvent(results) {
    return {
        kind: KINDS[results.number()],
        step: results.number(),
        a: results.bits(),
        b: results.bits() || null,
        userA: results.number(),
        userB: results.number(),
    };
}

/** @param {Results} results @returns {Hit} */
function readHit(results) {
    return {
        step: results.number(),
        a: results.bits(),
        b: results.bits(),
        userA: results.number(),
        userB: results.number(),
        point: results.vector(),
        normal: results.vector(),
        speed: results.number(),
        impulse: results.number(),
        partA: results.number(),
        partB: results.number(),
    };
}

/** @param {Results} results @returns {JointBreak} */
function readBreak(results) {
    return {
        step: results.number(),
        a: results.bits() || null,
        b: results.bits(),
        joint: results.bits(),
        user: results.number(),
        force: results.number(),
        torque: results.number(),
    };
}

/** @param {Results} results @returns {Contact} */
function readContact(results) {
    return {
        other: results.bits(),
        normal: results.vector(),
        normalForce: results.number(),
        frictionForce: results.vector(),
        part: results.number(),
        otherPart: results.number(),
        points: results.list(() => results.vector()),
    };
}
