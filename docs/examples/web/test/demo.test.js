// The demo page, used in headless Chromium. CHROMIUM names the browser if it is not on the PATH, and
// SCREENSHOT a file for a picture of the page.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before, test } from 'node:test';
import { chromium } from 'playwright-core';

import { serve } from '../demo/server.js';

const OFFLINE = [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-quic',
];
const problems = [];
let site, browser, page, world;

before(async () => {
    site = await serve(0);
    const executablePath =
        process.env.CHROMIUM ?? execFileSync('which', ['chromium']).toString().trim();
    browser = await chromium.launch({
        executablePath,
        args: [...OFFLINE, '--enable-unsafe-swiftshader'],
    });
    page = await browser.newPage({ viewport: { width: 960, height: 540 } });
    page.setDefaultTimeout(180_000);
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    await page.goto(site.url);
    world = await page.evaluateHandle(async () => (await import('/demo/main.js')).world);
});

after(async () => {
    await browser?.close();
    site.server.close();
});

const shown = (name) => page.locator(`output[name=${name}]`).evaluate((output) => output.value);
const untilShown = (name, pattern) =>
    page.waitForFunction(
        ([name, pattern]) => pattern.test(document.forms[0].elements[name].value),
        [name, pattern],
    );

/** With no GPU a frame is slow, so most steps are taken between two of them. */
const skipSteps = (steps) =>
    world.evaluate((world, steps) => {
        for (let i = 0; i < steps; i++) world.advance(1 / 60);
    }, steps);

/** How many of the canvas's pixels are of the sleeping blue, and of the waking orange. */
const countColours = () =>
    page.evaluate(async () => {
        await new Promise(requestAnimationFrame);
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
    await skipSteps(60);
    await untilShown('awake', /^0$/);
    assert.equal(await shown('bodies'), '10,001');
    const { blue, orange } = await countColours();
    assert.ok(blue > 50_000 && orange === 0, `${blue} blue pixels and ${orange} orange`);
});

test('a click throws a ball, and what it strikes wakes and turns orange', async () => {
    await page.mouse.click(480, 350);
    await untilShown('bodies', /^10,002$/);
    await skipSteps(70);
    await untilShown('awake', /\d{3}/);
    const { blue, orange } = await countColours();
    assert.ok(blue > 30_000 && orange > 2000, `${blue} blue pixels and ${orange} orange`);
    for (const name of ['step', 'matrices', 'frame'])
        assert.match(await shown(name), /^\d+\.\d+ ms$/);
    if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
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
