// Times a step of the scene `pyramid` against Rapier's SIMD build, each with its default solver and
// with sleep off. An argument gives the count of steps, which is 200 by default.
import RAPIER from '@dimforge/rapier3d-simd-compat';

import { compare, createWorld, timeOf } from './measure.js';

const BASE = 100;
const STEPS = Number(process.argv[2] ?? 200);
const GROUND = BASE + 10;
const FRICTION = 0.6;

/** @type {[number, number, number][]} */
const cubes = [];
for (let row = 0; row < BASE; row++)
    for (let i = 0; i < BASE - row; i++) cubes.push([i - (BASE - row - 1) / 2, row + 0.5, 0]);

/** How far the top cube sank shows that both engines did the same job. */
const sag = { Pila: 0, Rapier: 0 };

async function timePila() {
    const world = await createWorld({ sleep: false });
    world.setGravity([0, -10, 0]);
    world.createBody({
        type: 'static',
        box: [GROUND, 0.5, GROUND],
        position: [0, -0.5, 0],
        friction: FRICTION,
    });
    const bodies = cubes.map((position) => world.createBody({ position, friction: FRICTION }));
    world.advance(1 / 60);
    const time = timeOf(STEPS, () => world.advance(1 / 60));
    sag.Pila = BASE - 0.5 - world.getPose(bodies[bodies.length - 1]).position.y;
    return time;
}

function timeRapier() {
    const world = new RAPIER.World({ x: 0, y: -10, z: 0 });
    const ground = RAPIER.ColliderDesc.cuboid(GROUND, 0.5, GROUND);
    world.createCollider(ground.setTranslation(0, -0.5, 0).setFriction(FRICTION));
    const cube = RAPIER.ColliderDesc.cuboid(0.5, 0.5, 0.5).setDensity(1000).setFriction(FRICTION);
    const bodies = cubes.map((position) => {
        const body = world.createRigidBody(
            RAPIER.RigidBodyDesc.dynamic()
                .setTranslation(...position)
                .setCanSleep(false),
        );
        world.createCollider(cube, body);
        return body;
    });
    world.step();
    const time = timeOf(STEPS, () => world.step());
    sag.Rapier = BASE - 0.5 - bodies[bodies.length - 1].translation().y;
    world.free();
    return time;
}

await RAPIER.init();
await compare(`A step of pyramid: ${cubes.length} cubes, ${STEPS} steps`, {
    Pila: timePila,
    Rapier: timeRapier,
});
console.log(
    `  The top cube sank ${sag.Pila.toFixed(2)} m in Pila, and ${sag.Rapier.toFixed(2)} m in Rapier.`,
);
