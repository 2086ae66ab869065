// Rays, shape casts and overlaps.

/**
 * @import { Vector3 } from 'three'
 * @import { Body } from './bodies.js'
 * @import { Bridge, Results } from './bridge.js'
 * @import { ShapeOptions, Shapes } from './shapes.js'
 * @import { Numbers } from './values.js'
 */

/**
 * @typedef {object} Filter Which bodies a query or a character meets: by default, all but sensors.
 * @property {number | bigint} [category] every bit, as if it were a body
 * @property {number | bigint} [mask] every bit
 * @property {Body} [ignore] one body to leave out
 * @property {boolean} [sensors] false
 */

/**
 * @typedef {object} Touch A place on a body's surface.
 * @property {Body} body
 * @property {Vector3} point
 * @property {Vector3} normal out of the body
 * @property {number} part of a compound, or a surface's triangle; else 0
 */

/** @typedef {Touch & {fraction: number}} CastHit `fraction` is of the translation. */
/** @typedef {ShapeOptions & {position?: Numbers, rotation?: Numbers}} PlacedShape */

/** @param {Bridge} bridge @param {Filter} filter */
export function stageFilter(bridge, filter) {
    bridge.invoke('beginFilter');
    bridge.setOptions('filter', filter);
}

/** @param {Bridge} bridge @param {Shapes} shapes @param {PlacedShape} shape @param {Filter} filter */
export function stageQuery(bridge, shapes, shape, filter) {
    stageFilter(bridge, filter);
    bridge.invoke('beginQuery');
    bridge.setOptions('query', shapes.stage(shape));
}

/** @param {Results} results @returns {Touch} */
export function readTouch(results) {
    return {
        body: results.bits(),
        point: results.vector(),
        normal: results.vector(),
        part: results.number(),
    };
}

/** @param {Results} results @returns {CastHit | null} */
export function readCast(results) {
    const touch = readTouch(results);
    return touch.body ? { ...touch, fraction: results.number() } : null;
}
