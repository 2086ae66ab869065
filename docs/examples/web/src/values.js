// Turns the caller's values into the numbers that WebAssembly takes, and refuses those that it would
// silently truncate.

/** @typedef {Iterable<number>} Numbers An array, a Vector3 or a Quaternion. */
/** @typedef {Iterable<number> | Iterable<Numbers>} Points x, y and z of each in a row, or vectors. */

/** @param {string} name @param {unknown} value @returns {number[]} */
export function numbersOf(name, value) {
    if (typeof value !== 'object') return [Number(value)];
    if (isIterable(value)) return /** @type {number[]} */ ([...value]);
    throw new TypeError(`${name} must be an array of numbers, a Vector3 or a Quaternion`);
}

/** @param {string} name @param {unknown} value @param {number} length @returns {number[]} */
export function vectorOf(name, value, length = 3) {
    if (value === undefined) throw new TypeError(`${name} is missing`);
    const numbers = numbersOf(name, value);
    if (numbers.length === length) return numbers;
    throw new TypeError(`${name} takes ${length} numbers, and was given ${numbers.length}`);
}

/** @param {string} name @param {unknown} value @returns {bigint} */
export function handleOf(name, value) {
    if (typeof value === 'bigint') return value;
    throw new TypeError(`${name} must be a handle, and is ${String(value)}`);
}

/** @param {string} name @param {unknown} value @param {number} most @returns {number} */
export function wholeOf(name, value, most) {
    if (Number.isInteger(value) && Number(value) >= 0 && Number(value) <= most)
        return Number(value);
    throw new TypeError(`${name} is ${value}, and must be a whole number from 0 to ${most}`);
}

/** A negative number, such as `~4`, has all the high bits. @param {string} name @param {unknown} value */
export function bitsOf(name, value) {
    if (typeof value === 'bigint' || Number.isSafeInteger(value))
        return BigInt(/** @type {bigint | number} */ (value));
    throw new TypeError(`${name} is ${value}, and must be a whole number or a bigint`);
}

/** @param {string} name @param {unknown} value @param {readonly string[]} choices */
export function indexOf(name, value, choices) {
    const index = choices.indexOf(/** @type {string} */ (value));
    if (index >= 0) return index;
    throw new TypeError(`${name} is "${value}", not one of ${choices}`);
}

/** @param {string} name @param {unknown} values @param {readonly string[]} choices one to a bit */
export function flagsOf(name, values, choices) {
    if (!isIterable(values)) throw new TypeError(`${name} must be an array of any of ${choices}`);
    let flags = 0;
    for (const value of values) flags |= 1 << indexOf(`one of ${name}`, value, choices);
    return flags;
}

/** @param {string} name @param {Points} points @returns {Float32Array} three numbers for each */
export function coordinatesOf(name, points) {
    if (!isIterable(points)) throw new TypeError(`${name} must be an array of numbers or vectors`);
    const flat =
        points instanceof Float32Array
            ? points
            : Float32Array.from(
                  [...points].flatMap((point, i) =>
                      typeof point === 'number' ? point : vectorOf(`${name}[${i}]`, point),
                  ),
              );
    if (flat.length % 3 === 0) return flat;
    throw new TypeError(`${name} has ${flat.length} numbers, which is not three for each point`);
}

/** @param {string} kind @param {object} rest what is left once the known options are taken */
export function refuseOthers(kind, rest) {
    const [name] = Object.keys(rest);
    if (name !== undefined) throw new TypeError(`"${name}" is not an option of ${kind}`);
}

/** @param {unknown} value @returns {value is Iterable<unknown>} */
export function isIterable(value) {
    return typeof value === 'object' && value !== null && Symbol.iterator in value;
}
