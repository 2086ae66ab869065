// A capsule that walks through a world.
import { readTouch, stageFilter } from './queries.js';
import { refuseOthers, vectorOf } from './values.js';

/**
 * @import { Vector3 } from 'three'
 * @import { Bridge } from './bridge.js'
 * @import { Filter, Touch } from './queries.js'
 * @import { Numbers } from './values.js'
 */

/**
 * @typedef {object} CharacterOptions The defaults make it 1.8 m tall and 0.6 m wide.
 * @property {Numbers} [position] of its centre
 * @property {number} [halfHeight] 0.6: of the capsule's segment
 * @property {number} [radius] 0.3
 * @property {number} [maxSlope] 0.8 rad: it walks up and stands on no more
 * @property {number} [stepHeight] 0.35: it walks up such a step, and keeps to the ground down one
 * @property {Numbers} [up] (0, 1, 0)
 * @property {Filter} [filter]
 */

/**
 * Made by `world.createCharacter`. It is no body: it has no mass, pushes nothing, is not saved and
 * needs no destroying. Any of its options may be changed between moves.
 */
export class Character {
    /** What it stands on, with the velocity of that point. @type {Touch & {velocity: Vector3} | null} */
    ground = null;
    /** The first four things that stopped it or turned it aside in its last move. @type {Touch[]} */
    hits = [];

    #bridge;
    #address;
    /** The library's struct, which remembers its footing from move to move. */
    #struct;

    /** @param {unknown} bridge the world's own @param {CharacterOptions} options */
    constructor(
        bridge,
        { position, up, halfHeight, radius, maxSlope, stepHeight, filter, ...rest },
    ) {
        refuseOthers('a character', rest);
        this.#bridge = /** @type {Bridge} */ (bridge);
        const defaults = this.#bridge.call('beginCharacter');
        this.#address = defaults.number();
        this.#struct = new Uint8Array(
            this.#bridge.buffer,
            this.#address,
            defaults.number(),
        ).slice();
        this.position = defaults.vector();
        this.up = defaults.vector();
        if (position) this.position.fromArray(vectorOf('position', position));
        if (up) this.up.fromArray(vectorOf('up', up));
        const sizes = Array.from({ length: 4 }, () => defaults.number());
        this.halfHeight = halfHeight ?? sizes[0];
        this.radius = radius ?? sizes[1];
        this.maxSlope = maxSlope ?? sizes[2];
        this.stepHeight = stepHeight ?? sizes[3];
        /** @type {Filter} */
        this.filter = { ...filter };
        this.#stage();
        this.#bridge.call('checkCharacter');
    }

    /**
     * Goes as far as the bodies allow: along walls, up steps and over the ground.
     * @param {Numbers} translation where it wants to go, its fall included
     */
    move(translation) {
        const numbers = vectorOf('translation', translation);
        this.#stage();
        const results = this.#bridge.call('move', ...numbers);
        this.#struct.set(new Uint8Array(this.#bridge.buffer, this.#address, this.#struct.length));
        results.vector(this.position);
        const ground = { ...readTouch(results), velocity: results.vector() };
        this.ground = ground.body ? ground : null;
        this.hits = results.list(() => readTouch(results));
    }

    #stage() {
        const { position, up, halfHeight, radius, maxSlope, stepHeight } = this;
        const options = { position, up, halfHeight, radius, maxSlope, stepHeight };
        new Uint8Array(this.#bridge.buffer).set(this.#struct, this.#address);
        this.#bridge.setOptions('character', options);
        stageFilter(this.#bridge, this.filter);
    }
}
