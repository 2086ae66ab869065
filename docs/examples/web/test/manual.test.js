// The program in the manual, run with a renderer that draws nothing.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as THREE from 'three';

import { createWorld } from '../bench/measure.js';

test("the manual's cubes fall to the ground", async () => {
    const page = readFileSync(new URL('../../../browser.md', import.meta.url), 'utf8');
    const program = page.match(/```js\n(.*?)```/s)[1].replace(/^import .*/gm, '');
    let frame;
    const given = {
        THREE,
        World: { create: () => createWorld() },
        renderer: { setAnimationLoop: (callback) => (frame = callback), render() {} },
        scene: new THREE.Scene(),
        camera: null,
    };
    await new Function(...Object.keys(given), `return (async () => {${program}})()`)(
        ...Object.values(given),
    );
    for (let milliseconds = 500; milliseconds < 1500; milliseconds += 7) frame(milliseconds);

    const [cubes] = given.scene.children;
    assert.equal(cubes.count, 1000);
    assert.ok(Math.abs(cubes.instanceMatrix.array[13] - 0.5) < 0.1);
});
