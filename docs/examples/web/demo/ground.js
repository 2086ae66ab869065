// The two grounds: a tiled floor, and terrain. Each is a static body and a mesh.
import * as THREE from 'three';

import { shaded } from './props.js';

/** @import { World } from 'pila' */

/** @param {World} world @param {number} tile the side of a square of its pattern */
export function createFloor(world, tile) {
    const tiles = 200;
    const half = (tiles * tile) / 2;
    world.createBody({ type: 'static', box: [half, 1, half], position: [0, -1, 0] });

    const material = new THREE.MeshLambertMaterial({ map: chequers(tiles / 2) });
    const plane = new THREE.PlaneGeometry(2 * half, 2 * half, 20, 20).rotateX(-Math.PI / 2);
    const floor = new THREE.Mesh(plane, material);
    floor.receiveShadow = true;
    return floor;
}

/** @param {number} repeats */
function chequers(repeats) {
    const side = 64;
    const canvas = new OffscreenCanvas(2 * side, 2 * side);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d'));
    pen.fillStyle = '#dcd8ce';
    pen.fillRect(0, 0, 2 * side, 2 * side);
    pen.fillStyle = '#cbc7bc';
    for (const corner of [0, side]) pen.fillRect(corner, corner, side, side);
    const texture = new THREE.CanvasTexture(canvas);
    texture.colorSpace = THREE.SRGBColorSpace;
    texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
    texture.repeat.setScalar(repeats);
    texture.anisotropy = 4;
    return texture;
}

/**
 * A square about the origin. A PlaneGeometry has its vertices in the order of a height field's
 * samples, and cuts its cells along the same diagonal.
 * @param {World} world
 * @param {{count: number, spacing: number}} grid samples along a side, and the distance between them
 * @param {(x: number, z: number) => number} heightAt
 * @param {(point: THREE.Vector3) => THREE.Color} colourAt
 */
export function createTerrain(world, { count, spacing }, heightAt, colourAt) {
    const side = (count - 1) * spacing;
    const geometry = new THREE.PlaneGeometry(side, side, count - 1, count - 1);
    const vertices = geometry.rotateX(-Math.PI / 2).getAttribute('position');
    const colours = new THREE.Float32BufferAttribute(3 * vertices.count, 3);
    const heights = new Float32Array(vertices.count);
    const point = new THREE.Vector3();
    for (let i = 0; i < vertices.count; i++) {
        point.fromBufferAttribute(vertices, i);
        heights[i] = point.y = heightAt(point.x, point.z);
        vertices.setY(i, point.y);
        colourAt(point).toArray(colours.array, 3 * i);
    }
    geometry.setAttribute('color', colours).computeVertexNormals();

    const shape = world.createHeightField({ heights, countX: count, countZ: count, spacing });
    world.createBody({ type: 'static', shape, position: [-side / 2, 0, -side / 2] });
    const material = new THREE.MeshLambertMaterial({ vertexColors: true, flatShading: true });
    return shaded(new THREE.Mesh(geometry, material));
}
