// What the benchmarks share: a world from the built pila.wasm, and two sides timed in turn.
import { readFileSync } from 'node:fs';

import { World } from '../pila.js';

/** @param {import('../pila.js').Settings} settings */
export function createWorld(settings = {}) {
    return World.create(readFileSync(new URL('../pila.wasm', import.meta.url)), settings);
}

/** @param {number} times @param {(turn: number) => void} work @returns {number} the mean, in ms */
export function timeOf(times, work) {
    const began = performance.now();
    for (let turn = 0; turn < times; turn++) work(turn);
    return (performance.now() - began) / times;
}

/**
 * Runs each side in turn, several times, and prints its best time and that over the first side's.
 * @param {string} title
 * @param {Record<string, () => number | Promise<number>>} sides each gives its time, in ms
 * @param {number} rounds
 */
export async function compare(title, sides, rounds = 5) {
    const names = Object.keys(sides);
    const best = names.map(() => Infinity);
    for (let round = 0; round < rounds; round++)
        for (const [i, name] of names.entries()) best[i] = Math.min(best[i], await sides[name]());
    console.log(title);
    for (const [i, name] of names.entries())
        console.log(
            `  ${name.padEnd(12)}${best[i].toFixed(3).padStart(9)} ms${(best[i] / best[0]).toFixed(1).padStart(7)}x`,
        );
}
