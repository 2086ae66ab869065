// Times the interpolation pass against the usual loop of three.js, over the same spinning bodies.
import * as THREE from 'three';

import { compare, createWorld, timeOf } from './measure.js';

const SIDE = 50;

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

    const [position, scale] = [new THREE.Vector3(), new THREE.Vector3(1, 1, 1)];
    const [rotation, matrix] = [new THREE.Quaternion(), new THREE.Matrix4()];
    /** @param {number} alpha */
    function loop(alpha) {
        for (let i = 0; i < count; i++) {
            position.lerpVectors(previous[i].position, current[i].position, alpha);
            rotation.slerpQuaternions(previous[i].rotation, current[i].rotation, alpha);
            theirs.setMatrixAt(i, matrix.compose(position, rotation, scale));
        }
    }

    const frames = 2e6 / count;
    await compare(`Matrices of ${count.toLocaleString('en')} moving bodies`, {
        Pila: () => timeOf(frames, (frame) => world.draw((frame + 0.5) / frames)),
        'three.js': () => timeOf(frames, (frame) => loop((frame + 0.5) / frames)),
    });
}

await measure(10_000);
await measure(100_000);
