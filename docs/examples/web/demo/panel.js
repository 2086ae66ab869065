// The demo's controls and live figures.

/** @import { World } from 'pila' */

const REFRESH_MS = 250;
const form = document.forms[0];

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {World} world */
export function applyControls(world) {
    const [rate, iterations] = [field('rate').valueAsNumber, field('iterations').valueAsNumber];
    world.interpolate = field('interpolate').checked;
    world.configure({ stepSeconds: 1 / rate, iterations });
    field('rateShown').value = `${rate}`;
    field('iterationsShown').value = `${iterations}`;
}

/**
 * @param {object} actions
 * @param {() => void} actions.change
 * @param {() => void} actions.restart
 * @param {() => number} actions.save gives the count of bytes
 * @param {() => void} actions.load
 */
export function bindPanel({ change, restart, save, load }) {
    form.addEventListener('input', change);
    field('scene').addEventListener('change', () => (location.hash = field('scene').value));
    field('restart').addEventListener('click', restart);
    field('load').addEventListener('click', load);
    field('save').addEventListener('click', () => {
        field('saved').value = `${Math.ceil(save() / 1000).toLocaleString('en')} kB`;
        field('load').disabled = false;
    });
    // After a click the keys are the scene's again. One made by the keyboard has a `detail` of 0.
    form.addEventListener('click', ({ target, detail }) => {
        if (detail > 0 && target instanceof HTMLButtonElement) target.blur();
    });
}

/** @param {string} name @param {string} hint */
export function showScene(name, hint) {
    field('scene').value = name;
    field('scene').blur();
    field('saved').value = 'nothing';
    field('load').disabled = true;
    form.querySelector('#hint')?.replaceChildren(hint);
}

let sums = { frames: 0, frameMs: 0, matricesMs: 0 };

/**
 * Shows means over a few frames, since a browser's clock is too coarse for one.
 * @param {World} world @param {number} frameMs @param {number} matricesMs
 */
export function recordFrame(world, frameMs, matricesMs) {
    sums = {
        frames: sums.frames + 1,
        frameMs: sums.frameMs + frameMs,
        matricesMs: sums.matricesMs + matricesMs,
    };
    if (sums.frameMs < REFRESH_MS) return;
    const { bodies, awakeBodies, joints, lastStepSeconds } = world.getStats();
    field('bodies').value = bodies.toLocaleString('en');
    field('awake').value = awakeBodies.toLocaleString('en');
    field('joints').value = joints.toLocaleString('en');
    field('step').value = `${(1000 * lastStepSeconds).toFixed(1)} ms`;
    field('matrices').value = `${(sums.matricesMs / sums.frames).toFixed(2)} ms`;
    field('frame').value = `${(sums.frameMs / sums.frames).toFixed(1)} ms`;
    sums = { frames: 0, frameMs: 0, matricesMs: 0 };
}

/** @param {string} message */
const showError = (message) => form.querySelector('#error')?.replaceChildren(message);
addEventListener('error', ({ message }) => showError(message));
addEventListener('unhandledrejection', ({ reason }) => showError(`${reason}`));
