// A whole world as bytes, in the library's own format.

/**
 * @import { Bridge } from './bridge.js'
 * @import { Instances } from './instances.js'
 */

/** @param {Bridge} bridge @returns {Uint8Array<ArrayBuffer>} */
export function save(bridge) {
    return bridge.withList('save', [], 1, (address, size) =>
        new Uint8Array(bridge.buffer, address, size).slice(),
    );
}

/** @param {Bridge} bridge @param {Instances} instances @param {ArrayBuffer | ArrayBufferView} bytes */
export function load(bridge, instances, bytes) {
    const view = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
    if (!ArrayBuffer.isView(view))
        throw new TypeError('bytes must be a Uint8Array or an ArrayBuffer');
    bridge.withCopies([view], (address) => bridge.call('beginLoad', address, view.byteLength));
    try {
        instances.checkRoomFor((index) => bridge.call('countLoadedGroup', index).number());
    } catch (error) {
        bridge.invoke('endLoad', 0);
        throw error;
    }
    bridge.invoke('endLoad', 1);
    bridge.call('announceSteps');
}
