// Shapes: the plain ones that options name, and the hulls, compounds and surfaces that a world builds.
import { coordinatesOf, isIterable, numbersOf, refuseOthers, wholeOf } from './values.js';

/**
 * @import { Bridge } from './bridge.js'
 * @import { Numbers, Points } from './values.js'
 */

/**
 * @typedef {object} ShapeOptions With none, it is a cube of side 1. Of several, the last counts.
 * @property {Numbers} [box] three half sizes
 * @property {number} [sphere] a radius
 * @property {Numbers} [capsule] half the height of its segment, along y, and a radius
 * @property {Numbers} [cylinder] half its height, along y, and a radius
 * @property {Shape} [shape] one that this world has built
 * @property {number} [shapeScale] 1: scales `shape` about its origin
 */

/**
 * @typedef {object} PartOptions
 * @property {Numbers} [position] in the compound's own axes
 * @property {Numbers} [rotation] a quaternion: x, y, z, w
 * @property {number} [relativeDensity] 1: times the body's density
 * @property {number} [friction] with `restitution`, a material in place of the body's
 * @property {number} [restitution] if only one of the two is given, the other is 0.6 or 0
 */

/** @typedef {ShapeOptions & PartOptions} Part One convex piece of a compound. */

/**
 * @typedef {object} Materials In place of the body's. Give both or neither.
 * @property {{friction: number, restitution: number}[]} [materials] at most 255
 * @property {Iterable<number>} [materialIndices] one for each triangle, or cell of a height field
 */

/**
 * @typedef {object} Triangles
 * @property {Points} vertices
 * @property {Iterable<number>} [indices] three for each triangle, counter-clockwise from its front;
 *     with none, each three vertices are one
 * @property {boolean} [twoSided] false: it stops only what is in front of it
 */

/** @typedef {Triangles & Materials} TriangleMeshOptions */

/**
 * @typedef {object} Heights Sample (i, k) is at (i * spacing, heights[k * countX + i], k * spacing).
 * @property {Iterable<number>} heights
 * @property {number} countX
 * @property {number} countZ
 * @property {number} [spacing] 1
 * @property {Iterable<boolean | number>} [holes] one for each cell, which is true to leave it out
 */

/** @typedef {Heights & Materials} HeightFieldOptions */

const PLAIN_SHAPES = ['box', 'sphere', 'capsule', 'cylinder'];
const MAX_INDEX = 2 ** 32 - 1;
const MAX_MATERIAL_INDEX = 255;

/** Geometry that a world has built, for any number of its bodies to share. */
export class Shape {
    /** @param {'hull' | 'compound' | 'triangleMesh' | 'heightField'} kind */
    constructor(kind) {
        /** @readonly */
        this.kind = kind;
    }
}

export class Shapes {
    #bridge;
    /** @type {WeakMap<Shape, number>} */
    #addresses = new WeakMap();

    /** @param {Bridge} bridge */
    constructor(bridge) {
        this.#bridge = bridge;
    }

    /**
     * Sets the shape of the next body, part or query.
     * @param {ShapeOptions} options @returns {object} the options that are not of a shape
     */
    stage({ shapeScale, ...options }) {
        if (shapeScale !== undefined && options.shape === undefined)
            throw new TypeError('shapeScale scales only a `shape`, and none was given');
        this.#bridge.invoke('beginShape');
        /** @type {Record<string, unknown>} */
        const rest = {};
        for (const [name, value] of Object.entries(options)) {
            if (name !== 'shape' && !PLAIN_SHAPES.includes(name)) rest[name] = value;
            else if (value === undefined) continue;
            else if (name !== 'shape')
                this.#bridge.invoke(`shape.${name}`, ...numbersOf(name, value));
            else this.#bridge.invoke('shape.shape', this.#addressOf(value), shapeScale ?? 1);
        }
        return rest;
    }

    /** @param {Points} points @param {{radius?: number}} options */
    createHull(points, { radius = 0, ...rest }) {
        refuseOthers('a hull', rest);
        const flat = coordinatesOf('points', points);
        return this.#bridge.withCopies([flat], (address) =>
            this.#build('hull', 'createHull', address, flat.length / 3, radius),
        );
    }

    /** @param {Part[]} parts */
    createCompound(parts) {
        if (!Array.isArray(parts)) throw new TypeError('parts must be an array');
        const bridge = this.#bridge;
        return bridge.withRoom(parts.length, bridge.invoke('partBytes'), (address) => {
            for (const [i, part] of parts.entries()) {
                const options = this.stage(part);
                bridge.invoke('beginPart', address, i);
                bridge.setOptions('part', options);
            }
            return this.#build('compound', 'createCompound', address, parts.length);
        });
    }

    /** @param {TriangleMeshOptions} options */
    createTriangleMesh({ vertices, indices, twoSided = false, ...materials }) {
        const flat = coordinatesOf('vertices', vertices);
        const count = flat.length / 3;
        const corners = indices
            ? Uint32Array.from(indices, (index) => wholeOf('an index', index, MAX_INDEX))
            : Uint32Array.from({ length: count }, (_, i) => i);
        if (corners.length % 3 !== 0)
            throw new TypeError(`${corners.length} corners are not three for each triangle`);
        const triangles = corners.length / 3;
        return this.#withSurface(
            'a mesh',
            materials,
            triangles,
            [flat, corners],
            (at, cornersAt) => {
                const numbers = [at, count, cornersAt, triangles, twoSided ? 1 : 0];
                return this.#build('triangleMesh', 'createTriangleMesh', ...numbers);
            },
        );
    }

    /** @param {HeightFieldOptions} options */
    createHeightField({ heights, countX, countZ, spacing = 1, holes, ...materials }) {
        const count = wholeOf('countX', countX, MAX_INDEX) * wholeOf('countZ', countZ, MAX_INDEX);
        const cells = (countX - 1) * (countZ - 1);
        if (!isIterable(heights)) throw new TypeError('heights must be an array of numbers');
        const samples = withLength('heights', Float32Array.from(heights), count);
        const flags = holes && Uint8Array.from(holes, (hole) => (hole ? 1 : 0));
        const arrays = [samples, flags && withLength('holes', flags, cells)];
        return this.#withSurface('a height field', materials, cells, arrays, (at, holesAt) =>
            this.#build('heightField', 'createHeightField', at, countX, countZ, spacing, holesAt),
        );
    }

    /** @param {Shape} shape */
    destroy(shape) {
        this.#bridge.invoke('releaseGeometry', this.#addressOf(shape));
        this.#addresses.delete(shape);
    }

    /** @param {unknown} shape @returns {number} */
    #addressOf(shape) {
        if (!(shape instanceof Shape))
            throw new TypeError('shape is not a Shape: build one with a method such as createHull');
        const address = this.#addresses.get(shape);
        if (address) return address;
        throw new TypeError('shape was destroyed, or is of another world');
    }

    /** @param {Shape['kind']} kind @param {string} builder @param {...number} numbers */
    #build(kind, builder, ...numbers) {
        const shape = new Shape(kind);
        this.#addresses.set(shape, this.#bridge.call(builder, ...numbers).number());
        return shape;
    }

    /**
     * Sets a surface's materials, and lends copies of its other arrays.
     * @param {string} kind
     * @param {Materials} options
     * @param {number} count of triangles or cells
     * @param {(ArrayBufferView | undefined)[]} arrays
     * @param {(...addresses: number[]) => Shape} build
     */
    #withSurface(kind, { materials, materialIndices, ...rest }, count, arrays, build) {
        refuseOthers(kind, rest);
        if (!materials !== !materialIndices)
            throw new TypeError('give both materials and materialIndices, or neither');
        const table =
            materials && Float32Array.from(materials.flatMap((m) => [m.friction, m.restitution]));
        const indices =
            materialIndices &&
            Uint8Array.from(materialIndices, (i) => wholeOf('a material', i, MAX_MATERIAL_INDEX));
        if (indices) withLength('materialIndices', indices, count);
        return this.#bridge.withCopies([table, indices, ...arrays], (at, indicesAt, ...others) => {
            this.#bridge.invoke('setMaterials', at, materials?.length ?? 0, indicesAt);
            return build(...others);
        });
    }
}

/**
 * The library cannot tell how long an array is.
 * @template {{length: number}} T @param {string} name @param {T} array @param {number} length
 */
function withLength(name, array, length) {
    if (array.length === length) return array;
    throw new TypeError(`${name} has ${array.length} values, and needs ${length}`);
}
