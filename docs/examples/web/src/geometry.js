// Makes a shape from a BufferGeometry, as three.js would draw it.
import { Vector3 } from 'three';

import { indexOf } from './values.js';

/**
 * @import { BufferGeometry, Matrix4 } from 'three'
 * @import { Materials, Shape, Shapes } from './shapes.js'
 */

/**
 * @typedef {object} AsHull For bodies of any type. It fills every hollow.
 * @property {'hull'} [kind] the default
 * @property {number} [radius] 0: rounds the hull outward
 */

/**
 * @typedef {object} AsTriangleMesh For static and kinematic bodies.
 * @property {'triangleMesh'} kind
 * @property {boolean} [twoSided] false
 */

/**
 * `matrix` moves the vertices first, and may scale or mirror them: an object's `matrixWorld`, say.
 * @typedef {(AsHull | (AsTriangleMesh & Materials)) & {matrix?: Matrix4}} GeometryOptions
 */

/** @param {Shapes} shapes @param {BufferGeometry} geometry @param {GeometryOptions} options @returns {Shape} */
export function shapeFromGeometry(shapes, geometry, { kind = 'hull', matrix, ...options }) {
    indexOf('kind', kind, ['hull', 'triangleMesh']);
    if (!geometry?.isBufferGeometry) throw new TypeError('geometry is not a BufferGeometry');
    if (!geometry.hasAttribute('position')) throw new TypeError('geometry has no positions');
    if (matrix && !matrix.isMatrix4) throw new TypeError('matrix is not a Matrix4');

    const { vertices, indices } = drawnVertices(geometry, matrix);
    if (kind === 'hull') return shapes.createHull(vertices, /** @type {AsHull} */ (options));
    // A mirror would turn the triangles' fronts inward.
    if (matrix && matrix.determinant() < 0)
        for (let i = 0; i + 2 < indices.length; i += 3) indices.subarray(i, i + 3).reverse();
    return shapes.createTriangleMesh({ ...options, vertices, indices });
}

/**
 * Only those that the draw range uses, since several geometries may share one buffer. Reading through
 * the attribute undoes interleaving and quantisation.
 * @param {BufferGeometry} geometry @param {Matrix4} [matrix]
 */
function drawnVertices(geometry, matrix) {
    const { index, drawRange } = geometry;
    const positions = geometry.getAttribute('position');
    const end = Math.min((index ?? positions).count, drawRange.start + drawRange.count);
    const indices = new Uint32Array(Math.max(0, end - drawRange.start));
    const vertices = new Float32Array(3 * Math.min(positions.count, indices.length));
    const places = new Int32Array(positions.count).fill(-1);
    const vertex = new Vector3();
    let count = 0;
    for (let i = 0; i < indices.length; i++) {
        const source = index ? index.getX(drawRange.start + i) : drawRange.start + i;
        if (source >= positions.count)
            throw new TypeError(
                `geometry has the index ${source}, and ${positions.count} vertices`,
            );
        if (places[source] < 0) {
            vertex.fromBufferAttribute(positions, source);
            if (matrix) vertex.applyMatrix4(matrix);
            vertex.toArray(vertices, 3 * count);
            places[source] = count++;
        }
        indices[i] = places[source];
    }
    return { vertices: vertices.subarray(0, 3 * count), indices };
}
