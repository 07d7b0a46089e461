/** @file The element types of buffers and scalars, between text and little-endian bytes. */

const ARRAYS = {
  f32: Float32Array,
  f64: Float64Array,
  f16: Float16Array,
  s32: Int32Array,
  u32: Uint32Array,
  s64: BigInt64Array,
  u64: BigUint64Array,
  s16: Int16Array,
  u16: Uint16Array,
  s8: Int8Array,
  u8: Uint8Array,
};

/** @typedef {keyof typeof ARRAYS} ElementType */
/** @typedef {InstanceType<(typeof ARRAYS)[ElementType]>} Elements */

export const ELEMENT_TYPES = /** @type {ElementType[]} */ (Object.keys(ARRAYS));

/** @param {unknown} name */
export function elementType(name) {
  const type = ELEMENT_TYPES.find((each) => each === name);
  if (!type) {
    throw new Error(`unknown type \`${name}\``);
  }
  return type;
}

/** @param {ElementType} type */
export function sizeOf(type) {
  return ARRAYS[type].BYTES_PER_ELEMENT;
}

/**
 * @param {ElementType} type
 * @param {string} base64
 * @returns {Elements}
 */
export function decode(type, base64) {
  return new ARRAYS[type](Uint8Array.fromBase64(base64).buffer);
}

/**
 * @param {ElementType} type
 * @param {number} count
 * @param {string} contents `index`, `random`, or numbers that repeat to fill the buffer
 * @returns {string} base64
 */
export function encode(type, count, contents) {
  const valueAt = generator(type, contents.trim());
  const elements = new ARRAYS[type](count);
  const wide = elements instanceof BigInt64Array || elements instanceof BigUint64Array;
  for (let index = 0; index < count; index++) {
    elements[index] = wide ? BigInt(valueAt(index)) : Number(valueAt(index));
  }
  return new Uint8Array(elements.buffer).toBase64();
}

/**
 * The shortest text that reads back as the same element.
 *
 * @param {ElementType} type
 * @param {number | bigint} value
 */
export function show(type, value) {
  if (Object.is(value, -0)) {
    return "-0";
  }
  if (typeof value === "number" && (type === "f32" || type === "f16")) {
    const round = type === "f32" ? Math.fround : Math.f16round;
    for (let digits = 1; digits <= 9; digits++) {
      const shorter = Number(value.toPrecision(digits));
      if (round(shorter) === value) {
        return String(shorter);
      }
    }
  }
  return String(value);
}

/**
 * @param {ElementType} type
 * @param {string} contents
 * @returns {(index: number) => number | bigint}
 */
function generator(type, contents) {
  if (contents === "index") {
    return (index) => index;
  }
  if (contents === "random") {
    return type.startsWith("f") ? Math.random : () => Math.floor(Math.random() * 100);
  }
  const values = numbersIn(contents).map((text) => parse(type, text));
  return (index) => values[index % values.length] ?? 0;
}

/** @param {string} list */
export function numbersIn(list) {
  return list.split(/[\s,]+/).filter(Boolean);
}

/**
 * @param {ElementType} type
 * @param {string} text
 */
function parse(type, text) {
  if (type.startsWith("f")) {
    if (Number.isNaN(Number(text)) && text !== "NaN") {
      throw new Error(`\`${text}\` is not a number`);
    }
    return Number(text);
  }
  const wrap = type.startsWith("s") ? BigInt.asIntN : BigInt.asUintN;
  const value = /^(-?\d+|0x[\da-f]+)$/i.test(text) ? BigInt(text) : undefined;
  if (value === undefined || wrap(8 * sizeOf(type), value) !== value) {
    throw new Error(`\`${text}\` is not an integer that fits ${type}`);
  }
  return value;
}
