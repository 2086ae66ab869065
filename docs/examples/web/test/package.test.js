// What `npm pack` makes, installed in a fresh project: in Node, under tsc, and bundled by Vite.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import * as vite from 'vite';

import { launch } from './chromium.js';

const here = fileURLToPath(new URL('..', import.meta.url));
const read = (...path) => fs.readFileSync(join(...path), 'utf8');
const manifest = JSON.parse(read(here, 'package.json'));
const project = fs.mkdtempSync(join(tmpdir(), 'pila project '));

// The manual's blocks of JavaScript are one program, which lacks only a renderer.
const manual = [...read(here, '../../browser.md').matchAll(/```js\n(.*?)```/gs)]
    .map(([, block]) => block)
    .join('\n');
const STAGES = {
    'manual.js': 'const scene = new THREE.Scene(), renderer = { setAnimationLoop() {} };',
    'manual.ts':
        'declare const scene: THREE.Scene, camera: THREE.Camera, renderer: THREE.WebGLRenderer;',
};

function run(cwd, command, ...args) {
    const { status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: 'utf8' });
    assert.equal(status, 0, `${command} failed:\n${stdout}${stderr}`);
    return stdout;
}

before(() => {
    fs.cpSync(join(here, 'test/project'), project, { recursive: true });
    fs.writeFileSync(join(project, 'package.json'), '{"type": "module"}');
    for (const [file, stage] of Object.entries(STAGES))
        fs.writeFileSync(join(project, file), stage + manual);
    const tarball = run(here, 'npm', 'pack', '--silent', '--pack-destination', project).trim();
    const three = ['three', '@types/three'].map(
        (name) => `${name}@${manifest.devDependencies[name]}`,
    );
    run(project, 'npm', 'install', '--prefer-offline', '--no-audit', `./${tarball}`, ...three);
});

after(() => fs.rmSync(project, { recursive: true }));

test("it holds the module and no more, under the library's version", () => {
    const files = fs.readdirSync(join(project, 'node_modules/pila')).sort();
    assert.deepEqual(files, ['README.md', 'package.json', 'pila.d.ts', 'pila.js', 'pila.wasm']);
    const header = read(here, '../../../include/pila/common.h');
    const numbers = [...header.matchAll(/#define PILA_VERSION_\w+ (\d+)/g)].map(([, n]) => n);
    assert.equal(manifest.version, numbers.join('.'));
});

test('in Node, the manual prints what it says that it does', () => {
    const promised = [...manual.matchAll(/\/\/ prints (.*)/g)].map(([, line]) => line);
    assert.ok(promised.length > 0);
    assert.deepEqual(run(project, 'node', 'manual.js').trimEnd().split('\n'), promised);
});

test('a copy of only pila.js and pila.wasm works too', () => {
    const folder = join(project, 'copied');
    fs.mkdirSync(folder);
    for (const file of ['pila.js', 'pila.wasm']) fs.cpSync(join(here, file), join(folder, file));
    const program = `import { World } from './pila.js';
        console.log((await World.create('pila.wasm')).update(1 / 30).steps);`;
    assert.equal(run(folder, 'node', '--input-type=module', '--eval', program).trim(), '2');
});

test('its types pass the manual and a page, and catch mistakes', () => {
    run(project, join(here, 'node_modules/.bin/tsc'));
});

test("a page runs from Vite's bundle, and from its development server", async (t) => {
    const { browser, page, problems } = await launch();
    t.after(() => browser.close());
    const address = { host: '127.0.0.1', port: 0 };
    const config = { root: project, base: '/game/', logLevel: 'error' };
    const starts = [
        async () => (await vite.build(config), vite.preview({ ...config, preview: address })),
        async () => (await vite.createServer({ ...config, server: address })).listen(),
    ];
    for (const start of starts) {
        const server = await start();
        t.after(() => server.close());
        const failure = page.waitForEvent('pageerror').catch(() => {});
        await page.goto(server.resolvedUrls.local[0]);
        await Promise.race([page.waitForSelector('output:not(:empty)'), failure]);
        assert.deepEqual(problems, []);
        assert.equal(await page.textContent('output'), '1 hit, at rest at 1.5');
    }
});
