// The demo's controls and live figures.

const REFRESH_MS = 250;
const form = document.forms[0];

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {import('../pila.js').World} world */
export function bindControls(world) {
    const apply = () => {
        const [rate, iterations] = [field('rate').valueAsNumber, field('iterations').valueAsNumber];
        world.interpolate = field('interpolate').checked;
        world.configure({ stepSeconds: 1 / rate, iterations });
        field('rateShown').value = `${rate}`;
        field('iterationsShown').value = `${iterations}`;
    };
    form.addEventListener('input', apply);
    apply();
}

let sums = { frames: 0, frameMs: 0, matricesMs: 0 };

/**
 * Shows means over a few frames, since a browser's clock is too coarse for one.
 * @param {import('../pila.js').World} world @param {number} frameMs @param {number} matricesMs
 */
export function recordFrame(world, frameMs, matricesMs) {
    sums = {
        frames: sums.frames + 1,
        frameMs: sums.frameMs + frameMs,
        matricesMs: sums.matricesMs + matricesMs,
    };
    if (sums.frameMs < REFRESH_MS) return;
    const { bodies, awakeBodies, lastStepSeconds } = world.getStats();
    field('bodies').value = bodies.toLocaleString('en');
    field('awake').value = awakeBodies.toLocaleString('en');
    field('step').value = `${(1000 * lastStepSeconds).toFixed(1)} ms`;
    field('matrices').value = `${(sums.matricesMs / sums.frames).toFixed(2)} ms`;
    field('frame').value = `${(sums.frameMs / sums.frames).toFixed(1)} ms`;
    sums = { frames: 0, frameMs: 0, matricesMs: 0 };
}

addEventListener('error', ({ message }) => form.querySelector('#error')?.replaceChildren(message));
