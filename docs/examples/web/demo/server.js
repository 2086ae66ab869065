// A server for the demo's files and no others, which only this machine can reach.
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';

const HOST = '127.0.0.1';
const THREE = [
    'build/three.module.js',
    'build/three.core.js',
    'examples/jsm/controls/OrbitControls.js',
    'examples/jsm/utils/BufferGeometryUtils.js',
];
const OWN = ['pila.js', 'pila.wasm'];
for (const folder of ['demo', 'demo/scenes'])
    for (const file of readdirSync(new URL(`../${folder}`, import.meta.url)))
        if (file.endsWith('.js')) OWN.push(`${folder}/${file}`);
const FILES = new Map([['/', 'demo/index.html']]);
for (const file of OWN) FILES.set(`/${file}`, file);
for (const file of THREE) FILES.set(`/three/${file}`, `node_modules/three/${file}`);

/** @param {string} file */
function typeOf(file) {
    if (file.endsWith('.wasm')) return 'application/wasm';
    return file.endsWith('.js') ? 'text/javascript' : 'text/html';
}

/** @type {import('node:http').RequestListener} */
async function respond({ url = '' }, response) {
    const file = FILES.get(url.split('?')[0]);
    const body = file && (await readFile(new URL(`../${file}`, import.meta.url)).catch(() => null));
    if (!file || !body) return void response.writeHead(404).end('Not found\n');
    response.writeHead(200, {
        'Content-Type': typeOf(file),
        'Cache-Control': 'no-store',
        // A page that is isolated in this way gets a finer clock.
        'Cross-Origin-Opener-Policy': 'same-origin',
        'Cross-Origin-Embedder-Policy': 'require-corp',
    });
    response.end(body);
}

/**
 * @param {number} port 0 for any that is free
 * @returns {Promise<{server: import('node:http').Server, url: string}>}
 */
export async function serve(port) {
    const server = createServer(respond).listen(port, HOST);
    await once(server, 'listening');
    const address = /** @type {import('node:net').AddressInfo} */ (server.address());
    return { server, url: `http://${HOST}:${address.port}/` };
}
