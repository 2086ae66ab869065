// The demo: which scene is running, and the frame loop.
import { World } from 'pila';

import { applyControls, bindPanel, recordFrame, showScene } from './panel.js';
import { playground } from './scenes/playground.js';
import { pyramids } from './scenes/pyramids.js';
import { ragdolls } from './scenes/ragdolls.js';
import { wrecking } from './scenes/wrecking.js';
import { Thrower } from './thrower.js';
import { View } from './view.js';

/** By the values of the page's list, which the address also has after its `#`. */
const SCENES = new Map(Object.entries({ pyramids, wrecking, ragdolls, playground }));

const view = new View(/** @type {HTMLCanvasElement} */ (document.querySelector('canvas')));

/** @type {World} */
export let world;
/** @type {import('./props.js').Scene} */
export let scene;
/** @type {Thrower} */
let thrower;
/** @type {Uint8Array | undefined} */
let saved;
/** @type {number | undefined} */
let lastTime;

async function start() {
    world = await World.create({ maxStepsPerFrame: 4 });
    const name = SCENES.has(location.hash.slice(1)) ? location.hash.slice(1) : 'pyramids';
    scene = (SCENES.get(name) ?? pyramids)(world);
    thrower = new Thrower(world, scene.ballRadius);
    saved = lastTime = undefined;
    view.show(scene, thrower.mesh);
    applyControls(world);
    showScene(name, scene.hint);
}

await start();
addEventListener('hashchange', start);
view.onClick((ray) => thrower.throwAlong(ray));
bindPanel({
    change: () => applyControls(world),
    restart: start,
    save: () => (saved = world.save()).length,
    load() {
        if (!saved) return;
        world.load(saved);
        applyControls(world);
        scene.afterLoad?.();
    },
});

view.animate((time) => {
    const frameMs = Math.max(0, time - (lastTime ?? time));
    lastTime = time;

    // These are the two halves of `world.update(seconds)`, called apart to time the second.
    const { steps, alpha } = world.advance(frameMs / 1000);
    if (steps > 0) scene.afterSteps?.();
    const began = performance.now();
    world.draw(world.interpolate ? alpha : 1);
    recordFrame(world, frameMs, performance.now() - began);
});
