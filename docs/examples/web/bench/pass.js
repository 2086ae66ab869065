// Times the interpolation pass against two loops of three.js, over the same spinning bodies.
import * as THREE from 'three';

import { compare, createWorld, timeOf } from './measure.js';

const SIDE = 50;
const ROUNDS = 15;

/**
 * @typedef {{position: THREE.Vector3, rotation: THREE.Quaternion}} Pose
 * @typedef {(mesh: THREE.InstancedMesh, previous: Pose[], current: Pose[], alpha: number) => void} Loop
 */

/** Through a spare Object3D, which also keeps its Euler angles up to date. @type {Loop} */
function usualLoop(mesh, previous, current, alpha) {
    const dummy = new THREE.Object3D();
    for (let i = 0; i < mesh.count; i++) {
        dummy.position.lerpVectors(previous[i].position, current[i].position, alpha);
        dummy.quaternion.slerpQuaternions(previous[i].rotation, current[i].rotation, alpha);
        dummy.updateMatrix();
        mesh.setMatrixAt(i, dummy.matrix);
    }
}

/** The same calls and nothing else. @type {Loop} */
function bareLoop(mesh, previous, current, alpha) {
    const [position, scale] = [new THREE.Vector3(), new THREE.Vector3(1, 1, 1)];
    const [rotation, matrix] = [new THREE.Quaternion(), new THREE.Matrix4()];
    for (let i = 0; i < mesh.count; i++) {
        position.lerpVectors(previous[i].position, current[i].position, alpha);
        rotation.slerpQuaternions(previous[i].rotation, current[i].rotation, alpha);
        mesh.setMatrixAt(i, matrix.compose(position, rotation, scale));
    }
}

/** @param {number} count */
async function measure(count) {
    const world = await createWorld({ sleep: false });
    const [ours, theirs] = [0, 1].map(
        () => new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, count),
    );
    const bodies = Array.from({ length: count }, (_, i) =>
        world.createBody({
            mesh: ours,
            position: [i % SIDE, Math.floor(i / SIDE) % SIDE, Math.floor(i / SIDE ** 2)].map(
                (x) => 3 * x,
            ),
            rotation: new THREE.Quaternion().random(),
            angularVelocity: new THREE.Vector3()
                .randomDirection()
                .multiplyScalar(THREE.MathUtils.randFloat(0, 10)),
        }),
    );
    world.update(1 / 60);
    const previous = bodies.map((body) => world.getPose(body, 0));
    const current = bodies.map((body) => world.getPose(body, 1));

    const frames = 500_000 / count;
    /** @param {(alpha: number) => void} draw */
    const timed = (draw) => () => timeOf(frames, (frame) => draw((frame + 0.5) / frames));
    await compare(
        `Matrices of ${count.toLocaleString('en')} moving bodies`,
        {
            Pila: timed((alpha) => world.draw(alpha)),
            'usual loop': timed((alpha) => usualLoop(theirs, previous, current, alpha)),
            'bare loop': timed((alpha) => bareLoop(theirs, previous, current, alpha)),
        },
        ROUNDS,
    );
}

await measure(10_000);
await measure(100_000);
