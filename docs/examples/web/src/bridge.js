// One instance of pila.wasm: its calls, options, results and memory. bridge/bridge.h is the other side.
import { Quaternion, Vector3 } from 'three';

import { bitsOf, handleOf, numbersOf, wholeOf } from './values.js';

/** @typedef {(...numbers: (number | bigint)[]) => number} Export A function of bridge/. */

const MAX_RESULTS = 64;
const HANDLE_BYTES = 8;
const FIRST_CAPACITY = 64; // of a list whose length is not known
const NOT_SUPPORTED = 52; // in WASI

/**
 * The options that are not floats or flags, whatever they belong to.
 * @type {Record<string, (name: string, value: unknown) => number | bigint>}
 */
const INTEGER_OPTIONS = {
    category: bitsOf,
    mask: bitsOf,
    ignore: handleOf,
    family: (name, value) => wholeOf(name, value, 2 ** 32 - 1),
    user: (name, value) => BigInt(wholeOf(name, value, Number.MAX_SAFE_INTEGER)),
};

let instancesMade = 0n;

/** What the library refused, in its own words. `status` is a `pila_status`. */
export class PilaError extends Error {
    name = 'PilaError';

    /** @param {string} message @param {number} status */
    constructor(message, status) {
        super(message);
        this.status = status;
    }
}

/** Reads the answers of a call, in the order that C put them. They stand until the next call. */
export class Results {
    #numbers;
    #bits;
    #next = 0;

    /** @param {ArrayBuffer} memory @param {number} address */
    constructor(memory, address) {
        this.#numbers = new Float64Array(memory, address, MAX_RESULTS);
        this.#bits = new BigUint64Array(memory, address, MAX_RESULTS);
    }

    get isStale() {
        return this.#numbers.length === 0;
    }

    rewind() {
        this.#next = 0;
        return this;
    }

    number() {
        return this.#numbers[this.#next++];
    }

    flag() {
        return this.number() !== 0;
    }

    bits() {
        return this.#bits[this.#next++];
    }

    vector(into = new Vector3()) {
        return into.set(this.number(), this.number(), this.number());
    }

    pose() {
        const position = this.vector();
        const rotation = new Quaternion(this.number(), this.number(), this.number(), this.number());
        return { position, rotation };
    }

    /** A count, and then that many items. @template T @param {() => T} read @returns {T[]} */
    list(read) {
        return Array.from({ length: this.number() }, read);
    }
}

export class Bridge {
    /** Called when the memory has grown, which leaves every view of it empty. */
    onGrowth = () => {};
    /** It must not throw. @type {(step: number) => void} */
    beforeStep = () => {};

    /** @type {Record<string, Export>} */
    #exports = {};
    /** @type {WebAssembly.Memory} */
    #memory = new WebAssembly.Memory({ initial: 0 });
    /** @type {Results | undefined} */
    #results;

    /** @param {WebAssembly.Module} module @returns {Promise<Bridge>} */
    static async create(module) {
        const bridge = new Bridge();
        const { exports } = await WebAssembly.instantiate(module, bridge.#imports());
        bridge.#exports = /** @type {Record<string, Export>} */ (exports);
        bridge.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
        bridge.invoke('_initialize');
        // Multiples of 2^64 over the golden ratio differ in many bits.
        bridge.invoke('setHandleKey', instancesMade++ * 0x9e3779b97f4a7c15n);
        return bridge;
    }

    /** The memory as it is now. Any call may replace it. */
    get buffer() {
        return this.#memory.buffer;
    }

    /**
     * Calls an export that returns a status.
     * @param {string} name @param {...(number | bigint)} numbers @returns {Results}
     */
    call(name, ...numbers) {
        const status = this.invoke(name, ...numbers);
        this.#exports.rewindResults();
        const results = this.#followMemory();
        if (status === 0) return results.rewind();
        const text = new Uint8Array(this.buffer, this.#exports.lastError() >>> 0);
        throw new PilaError(new TextDecoder().decode(text.subarray(0, text.indexOf(0))), status);
    }

    /**
     * Calls any export. A vector that is too short would otherwise shift the numbers after it.
     * @param {string} name @param {...(number | bigint)} numbers @returns {number}
     */
    invoke(name, ...numbers) {
        const target = this.#exports[name];
        if (numbers.length === target.length) return target(...numbers);
        const option = name.slice(name.indexOf('.') + 1);
        throw new TypeError(
            `${option} takes ${target.length} numbers, and was given ${numbers.length}`,
        );
    }

    /** Fills in the definition that was last begun. @param {string} kind @param {object} options */
    setOptions(kind, options) {
        for (const [name, value] of Object.entries(options)) {
            const setter = `${kind}.${name}`;
            if (!this.#exports[setter])
                throw new TypeError(`"${name}" is not an option of ${kind}`);
            if (value === undefined) continue;
            const toInteger = INTEGER_OPTIONS[name];
            if (toInteger) this.invoke(setter, toInteger(name, value));
            else this.invoke(setter, ...numbersOf(name, value));
        }
    }

    /**
     * Lends zeroed memory for the length of a call.
     * @template T
     * @param {number} count @param {number} itemBytes @param {(address: number) => T} use
     * @returns {T}
     */
    withRoom(count, itemBytes, use) {
        const bytes = count * itemBytes;
        const address = bytes < 2 ** 32 ? this.#exports.allocate(count || 1, itemBytes) >>> 0 : 0;
        this.#followMemory();
        if (!address) throw new RangeError(`there is no memory for ${bytes} bytes`);
        try {
            return use(address);
        } finally {
            this.#exports.release(address);
        }
    }

    /**
     * Lends copies of arrays. One that is undefined has the address 0.
     * @template T
     * @param {(ArrayBufferView | undefined)[]} arrays @param {(...addresses: number[]) => T} use
     * @returns {T}
     */
    withCopies(arrays, use) {
        if (arrays.length === 0) return use();
        const [first, ...rest] = arrays;
        if (!first) return this.withCopies(rest, (...others) => use(0, ...others));
        return this.withRoom(first.byteLength, 1, (address) => {
            const bytes = new Uint8Array(first.buffer, first.byteOffset, first.byteLength);
            new Uint8Array(this.buffer).set(bytes, address);
            return this.withCopies(rest, (...others) => use(address, ...others));
        });
    }

    /**
     * Calls an export that fills a list, again with more room if it needs that.
     * @template T
     * @param {string} name of an export that takes an address, a capacity and then `numbers`
     * @param {(number | bigint)[]} numbers
     * @param {number} itemBytes
     * @param {(address: number, count: number) => T} read
     * @returns {T}
     */
    withList(name, numbers, itemBytes, read, capacity = FIRST_CAPACITY) {
        return this.withRoom(capacity, itemBytes, (address) => {
            const count = this.call(name, address, capacity, ...numbers).number();
            if (count > capacity) return this.withList(name, numbers, itemBytes, read, count);
            return read(address, count);
        });
    }

    /** @param {string} name @param {...(number | bigint)} numbers @returns {bigint[]} */
    listHandles(name, ...numbers) {
        return this.withList(name, numbers, HANDLE_BYTES, (address, count) => [
            ...new BigUint64Array(this.buffer, address, count),
        ]);
    }

    /** @returns {Results} */
    #followMemory() {
        if (this.#results && !this.#results.isStale) return this.#results;
        this.#results = new Results(this.buffer, this.#exports.results() >>> 0);
        this.onGrowth();
        return this.#results;
    }

    /** Of WASI, Pila needs only a clock. The C library links the rest, and never calls it. */
    #imports() {
        const unsupported = () => NOT_SUPPORTED;
        /** @param {number} _clock @param {bigint} _precision @param {number} address */
        const readClock = (_clock, _precision, address) => {
            const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
            new DataView(this.buffer).setBigUint64(address >>> 0, nanoseconds, true);
            return 0;
        };
        /** @param {number} step */
        const beforeStep = (step) => {
            this.#followMemory();
            this.beforeStep(step);
        };
        return {
            pila: { beforeStep },
            wasi_snapshot_preview1: {
                clock_time_get: readClock,
                fd_close: unsupported,
                fd_seek: unsupported,
                fd_write: unsupported,
            },
        };
    }
}
