// What a user's page might be. The test of the package checks its types, bundles it and runs it.
import { type Body, type Hit, type JointOptions, World } from 'pila';
import * as THREE from 'three';

const world: World = await World.create({ substeps: 4 });
const geometry = new THREE.BoxGeometry(1, 3, 1);
const mesh = new THREE.InstancedMesh(geometry, undefined, 1);
world.createBody({ type: 'static', box: [5, 0.5, 5], position: new THREE.Vector3(0, -0.5, 0) });
const shape = world.createShape(geometry);
const body: Body = world.createBody({ mesh, shape, position: [0, 3, 0], reports: ['hit'] });
const rail: JointOptions = { type: 'slider', b: body, anchor: [0, 3, 0], axis: [0, 1, 0] };
world.createJoint(rail);

const hits: Hit[] = [];
for (let frame = 0; frame < 120; frame++) {
    world.update(1 / 60);
    hits.push(...world.getEvents().hits);
}
const height = mesh.instanceMatrix.array[13].toFixed(1);
document.querySelector('output')?.append(`${hits.length} hit, at rest at ${height}`);

export function mistakesThatTheTypesCatch(): void {
    // @ts-expect-error: no such option
    world.createBody({ postion: [0, 0, 0] });
    // @ts-expect-error: a hinge has an axis
    world.createJoint({ type: 'hinge', b: body, anchor: [0, 0, 0] });
    // @ts-expect-error: only a triangle mesh has sides
    world.createShape(geometry, { kind: 'hull', twoSided: true });
    // @ts-expect-error: a ray may miss
    world.castRay([0, 0, 0], [1, 0, 0]).point.set(0, 0, 0);
    // @ts-expect-error: a position is a Vector3
    world.createCharacter().position.push(1);
    // @ts-expect-error: no such event
    world.getEvents().events.filter(({ kind }) => kind === 'collided');
}
