// Finds pila.wasm, in a page or in Node, and compiles it.

/** @typedef {string | URL | BufferSource | WebAssembly.Module} Wasm An address, bytes, or a module. */

/** @type {WebAssembly.Module | undefined} */
let packaged;

/** @param {Wasm} [wasm] by default, the pila.wasm beside this module @returns {Promise<WebAssembly.Module>} */
export async function compile(wasm) {
    // Bundlers know this very expression, and copy the file that it names.
    if (wasm === undefined)
        return (packaged ??= await compile(new URL('./pila.wasm', import.meta.url)));
    if (wasm instanceof WebAssembly.Module) return wasm;
    if (typeof wasm !== 'string' && !(wasm instanceof URL)) return WebAssembly.compile(wasm);
    try {
        return await WebAssembly.compile(await read(wasm));
    } catch (cause) {
        const reason = cause instanceof Error ? cause.message : cause;
        throw new Error(`${wasm} could not be loaded: ${reason}`, { cause });
    }
}

/** @param {string | URL} address @returns {Promise<BufferSource>} */
async function read(address) {
    // An import of Node's module would trouble bundlers.
    const files = globalThis.process?.getBuiltinModule?.('node:fs/promises');
    // A scheme has two letters at least, since one is a drive of Windows.
    const hasScheme = /^[a-z][a-z\d+.-]+:/i.test(`${address}`);
    if (files && `${address}`.startsWith('file:')) return files.readFile(new URL(address));
    if (files && !hasScheme && !globalThis.location) return files.readFile(address);

    const response = await fetch(address);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return response.arrayBuffer();
}
