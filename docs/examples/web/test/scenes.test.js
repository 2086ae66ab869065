// The demo's choice of scenes, in headless Chromium. The test draws each frame itself, so that time
// passes only when it says. SCREENSHOTS names a folder for a picture of each scene.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';

import { serve } from '../demo/server.js';
import { holdFrames, launch } from './chromium.js';

let site, browser, page, problems, demo;

before(async () => {
    site = await serve(0);
    ({ browser, page, problems } = await launch());
    await holdFrames(page);
    await page.goto(`${site.url}#wrecking`);
    demo = await page.evaluateHandle(() => import('/demo/main.js'));
});

after(async () => {
    await browser?.close();
    site.server.close();
});

async function untilNewWorld(action) {
    const old = await demo.getProperty('world');
    await action();
    await page.waitForFunction(([demo, old]) => demo.world !== old, [demo, old], { polling: 20 });
}

const choose = (label) =>
    untilNewWorld(() => page.getByLabel('Scene').selectOption({ label }, { force: true }));

const press = (name) => page.getByRole('button', { name }).click({ force: true });

const takeSteps = (count) =>
    demo.evaluate(({ world, scene }, count) => {
        for (let i = 0; i < count; i++) (world.step(), scene.afterSteps?.());
    }, count);

const hash = () => demo.evaluate(({ world }) => world.getHash());

/** The drawn positions of the scene's instances, mesh by mesh. */
const positions = () =>
    demo.evaluate(({ world, scene }) => {
        world.draw(1);
        return scene.objects
            .filter((mesh) => mesh.isInstancedMesh)
            .map(({ count, instanceMatrix: { array } }) =>
                Array.from({ length: count }, (_, i) => [...array.slice(16 * i + 12, 16 * i + 15)]),
            );
    });

/** Draws the scene with and without shadows, and expects them to darken part of the picture. */
async function expectShadows(name) {
    const darkened = await demo.evaluate(({ scene }) => {
        const canvas = document.querySelector('canvas');
        const casters = scene.objects.filter((mesh) => mesh.castShadow);
        const pixels = (castShadow) => {
            for (const mesh of casters) mesh.castShadow = castShadow;
            window.drawFrame();
            const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
            copy.drawImage(canvas, 0, 0);
            return copy.getImageData(0, 0, canvas.width, canvas.height).data;
        };
        const lit = pixels(false);
        const shaded = pixels(true);
        return lit.filter((value, i) => value > shaded[i] + 20).length / lit.length;
    });
    assert.ok(darkened > 0.002, `shadows darken ${darkened} of the picture`);
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: `${folder}/${name}.png` });
}

test('the wall stands until the ball, on a chain that holds, breaks through it', async () => {
    assert.equal(await page.getByLabel('Scene').inputValue(), 'wrecking');
    const [built] = await positions();
    const moved = (bricks) =>
        bricks.filter((brick, i) => Math.hypot(...brick.map((x, k) => x - built[i][k])) > 0.3);
    await takeSteps(90);
    assert.equal(moved((await positions())[0]).length, 0);
    await takeSteps(95);
    const [bricks, , [ball]] = await positions();
    assert.ok(moved(bricks).length > 200 && ball[2] > 2, `the ball is at ${ball}`);
    assert.ok(bricks.every(([, y]) => y > 0));
    const gaps = await demo.evaluate(({ world }) =>
        world.listJoints().map((joint) => world.getJointState(joint).positions.distance),
    );
    assert.ok(gaps.length === 21 && Math.max(...gaps) < 0.05, `${gaps}`);
    await expectShadows('wrecking');
});

test('Load goes back to where Save was pressed, and Restart to the start', async () => {
    const saved = await hash();
    await press('Save');
    assert.match(await page.textContent('[name=saved]'), /^[\d,]+ kB$/);
    await takeSteps(3);
    assert.notEqual(await hash(), saved);
    await press('Load');
    assert.equal(await hash(), saved);

    await untilNewWorld(() => press('Restart'));
    assert.ok((await positions())[2][0][2] < -10, 'the ball is drawn back');
    assert.ok(await page.getByRole('button', { name: 'Load' }).isDisabled());
});

test('ragdolls rain on the steps, stay whole, and rain on after a load', async () => {
    await choose('A rain of ragdolls');
    assert.match(page.url(), /#ragdolls$/);
    await takeSteps(30);
    await press('Save');
    await takeSteps(30);
    await press('Load');
    await takeSteps(271);
    const limbs = await positions();
    const [hips] = limbs;
    assert.deepEqual(
        limbs.map(({ length }) => length),
        Array(11).fill(120),
    );
    assert.ok(hips.filter(([, y]) => y < 5).length > 70 && hips.some(([, y]) => y > 12));
    for (const limb of limbs)
        for (const [doll, [x, y, z]] of limb.entries())
            assert.ok(
                y > 0 && Math.hypot(x - hips[doll][0], y - hips[doll][1], z - hips[doll][2]) < 1,
            );
    await expectShadows('ragdolls');
});

test('the keyboard walks the character up the stairs, through two coins', async () => {
    await choose('A playground');
    const [coinsBefore] = (await positions()).slice(-2);
    await page.keyboard.down('w');
    await takeSteps(175);
    await page.keyboard.up('w');
    await takeSteps(10);
    const [coins, [[, height]]] = (await positions()).slice(-2);
    assert.equal(coins.length, coinsBefore.length - 2);
    assert.ok(Math.abs(height - 2.9) < 0.02, `its centre is at ${height}`);

    await page.keyboard.down('Space');
    await takeSteps(20);
    assert.ok((await positions()).at(-1)[0][1] > height + 1);
    await expectShadows('playground');
});

test("left to itself, the page steps in the browser's own frames", async () => {
    const running = await browser.newPage({ viewport: { width: 320, height: 240 } });
    await running.goto(`${site.url}#playground`);
    const { world } = Object.fromEntries(
        await (await running.evaluateHandle(() => import('/demo/main.js'))).getProperties(),
    );
    const first = await world.evaluate((world) => world.getHash());
    await running.waitForFunction(([world, first]) => world.getHash() !== first, [world, first]);
    await running.close();
});

test('the page reported no error', () => assert.deepEqual(problems, []));
