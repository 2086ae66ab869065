// Every way to name pila.wasm, in Node.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { serve } from '../demo/server.js';
import { World } from '../pila.js';

const url = new URL('../pila.wasm', import.meta.url);

test('a world is made from a path, an address, bytes, a module, or nothing', async (t) => {
    const site = await serve(0);
    t.after(() => site.server.close());
    const bytes = readFileSync(url);
    const path = fileURLToPath(url);
    const served = `${site.url}pila.wasm`;
    const files = [undefined, path, relative('.', path), url, url.href];
    const others = [served, new URL(served), bytes, new Uint8Array(bytes).buffer];
    for (const wasm of [...files, ...others, await WebAssembly.compile(bytes)])
        assert.equal((await World.create(wasm, { substeps: 7 })).getSettings().substeps, 7);
    assert.equal((await World.create({ substeps: 7 })).getSettings().substeps, 7);

    await assert.rejects(World.create('none.wasm'), /none.wasm could not be loaded: ENOENT/);
    await assert.rejects(World.create(`${served}2`), /wasm2 could not be loaded: status 404/);
    await assert.rejects(World.create(site.url), /could not be loaded: .*magic word/);
});
