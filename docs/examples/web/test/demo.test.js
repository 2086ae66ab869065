// The demo's first scene and its controls, used in headless Chromium. SCREENSHOTS names a folder for
// a picture of the page.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';

import { serve } from '../demo/server.js';
import { holdFrames, launch } from './chromium.js';

let site, browser, page, problems, world;

before(async () => {
    site = await serve(0);
    ({ browser, page, problems } = await launch());
    await holdFrames(page);
    await page.goto(site.url);
    world = await page.evaluateHandle(async () => (await import('/demo/main.js')).world);
});

after(async () => {
    await browser?.close();
    site.server.close();
});

const shown = (name) => page.locator(`output[name=${name}]`).evaluate((output) => output.value);

const skipSteps = (steps) =>
    world.evaluate((world, steps) => {
        for (let i = 0; i < steps; i++) world.advance(1 / 60);
    }, steps);

/** Draws a frame that is long enough to refresh the panel, and counts its blue and orange pixels. */
const countColours = () =>
    page.evaluate(() => {
        window.drawFrame(300);
        const canvas = document.querySelector('canvas');
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
        copy.drawImage(canvas, 0, 0);
        const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
        const counts = { blue: 0, orange: 0 };
        for (let i = 0; i < data.length; i += 4) {
            if (data[i + 2] > data[i] + 40) counts.blue++;
            if (data[i] > data[i + 2] + 60) counts.orange++;
        }
        return counts;
    });

test('10,000 cubes and their ground come to rest, and turn blue', async () => {
    await page.evaluate(() => window.drawFrame());
    await skipSteps(60);
    const { blue, orange } = await countColours();
    assert.deepEqual([await shown('awake'), await shown('bodies')], ['0', '10,001']);
    assert.ok(blue > 50_000 && orange === 0, `${blue} blue pixels and ${orange} orange`);
});

test('a click throws a ball, and what it strikes wakes and turns orange', async () => {
    await page.mouse.click(480, 350);
    await skipSteps(80);
    const { blue, orange } = await countColours();
    assert.equal(await shown('bodies'), '10,002');
    assert.match(await shown('awake'), /\d{3}/);
    assert.ok(blue > 30_000 && orange > 2000, `${blue} blue pixels and ${orange} orange`);
    for (const name of ['step', 'matrices', 'frame'])
        assert.match(await shown(name), /^\d+\.\d+ ms$/);
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: `${folder}/pyramids.png` });
});

test('the switch and the sliders reach the world', async () => {
    await world.evaluate((world) => {
        const configure = world.configure.bind(world);
        world.configure = (settings) => configure((world.lastSettings = settings));
    });
    await page.getByLabel('Interpolate').uncheck({ force: true });
    await page.locator('#rate').fill('20');
    await page.locator('#iterations').fill('3');
    const state = await world.evaluate((world) => [world.interpolate, world.lastSettings]);
    assert.deepEqual(state, [false, { stepSeconds: 1 / 20, iterations: 3 }]);
    assert.deepEqual([await shown('rateShown'), await shown('iterationsShown')], ['20', '3']);
});

test('the page reported no error', () => assert.deepEqual(problems, []));

test('the server listens on the loopback address, and serves only the demo', async () => {
    assert.equal(site.server.address().address, '127.0.0.1');
    assert.equal((await fetch(`${site.url}package.json`)).status, 404);
});
