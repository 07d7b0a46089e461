/** @file One launch as the form holds it, in the user's own text, and as the service takes it. */
import { messageOf } from "../page/format.js";
import { elementType, encode, numbersIn } from "./elements.js";

/** @import { Kernel, Parameter } from "../service/types.js" */
/** @import { ElementType } from "./elements.js" */

/**
 * @typedef {object} Argument
 * @property {"buffer" | "value" | "bytes"} kind
 * @property {ElementType} type
 * @property {string} count of a buffer's elements
 * @property {string} contents a buffer's fill, a number, or bytes in hexadecimal
 *
 * @typedef {object} Launch
 * @property {string} kernel
 * @property {string} grid
 * @property {string} block
 * @property {string} sharedBytes
 * @property {Argument[]} args
 */

const DEFAULT_COUNT = "256";
const MAX_COUNT = 1 << 24;

/**
 * A launch to start from. It keeps what it can of an earlier one.
 *
 * @param {Kernel} kernel
 * @param {string} source
 * @param {Launch | undefined} earlier
 * @returns {Launch}
 */
export function launchFor(kernel, source, earlier) {
  const { requiredThreads, maxThreads } = kernel.launchBounds;
  const block = (requiredThreads ?? maxThreads)?.join(", ") ?? DEFAULT_COUNT;
  const kept = earlier?.kernel === kernel.name ? earlier : undefined;
  const args = kernel.parameters.map(
    (parameter, index) => kept?.args[index] ?? guessArgument(parameter, source),
  );
  return { kernel: kernel.name, grid: "1", block, sharedBytes: "0", ...kept, args };
}

/**
 * The reflection gives only sizes, so the declaration tells floats from integers.
 *
 * @param {Parameter} parameter
 * @param {string} source
 * @returns {Argument}
 */
function guessArgument({ name, size }, source) {
  const declaration = new RegExp(`\\.([bsuf])${8 * size}\\s[^,;(){}]*?${RegExp.escape(name)}\\b`);
  const letter = declaration.exec(source)?.[1];
  const count = DEFAULT_COUNT;
  if (!letter || size > 8) {
    return { kind: "bytes", type: "u8", count, contents: "00".repeat(size) };
  }
  if (letter === "f") {
    return { kind: "value", type: elementType(`f${8 * size}`), count, contents: "1" };
  }
  return size === 8
    ? { kind: "buffer", type: "f32", count, contents: "index" }
    : { kind: "value", type: elementType(`s${8 * size}`), count, contents: size > 1 ? count : "1" };
}

/**
 * The `buffers` and `launches` of a request. Each buffer is named for its parameter.
 *
 * @param {Launch} launch
 * @param {Parameter[]} parameters
 */
export function workloadOf(launch, parameters) {
  /** @type {Map<string, { type: string, count?: number, base64?: string }>} */
  const buffers = new Map();
  const args = launch.args.map(({ kind, type, count, contents }, index) => {
    const { name } = parameters[index];
    return about(name, () => {
      if (kind === "buffer") {
        buffers.set(name, bufferOf(type, whole(count), contents));
        return { buffer: name };
      }
      return { base64: kind === "bytes" ? hexToBase64(contents) : scalarOf(type, contents) };
    });
  });
  const dispatch = {
    kernel: launch.kernel,
    grid: about("Grid", () => extents(launch.grid)),
    block: about("Block", () => extents(launch.block)),
    sharedBytes: about("Shared bytes", () => whole(launch.sharedBytes || "0")),
    args,
  };
  return { buffers: Object.fromEntries(buffers), launches: [dispatch] };
}

/**
 * @param {any} untrusted
 * @returns {Launch}
 */
export function checkedLaunch({ kernel, grid, block, sharedBytes, args }) {
  return {
    kernel: String(kernel),
    grid: String(grid),
    block: String(block),
    sharedBytes: String(sharedBytes),
    args: [...args].map(({ kind, type, count, contents }) => ({
      kind: kind === "buffer" || kind === "value" ? kind : "bytes",
      type: elementType(type),
      count: String(count),
      contents: String(contents),
    })),
  };
}

/**
 * @param {ElementType} type
 * @param {number} count
 * @param {string} contents
 */
function bufferOf(type, count, contents) {
  if (count > MAX_COUNT) {
    throw new Error(`the page shows at most ${MAX_COUNT} elements`);
  }
  return /^\s*0?\s*$/.test(contents)
    ? { type, count }
    : { type, base64: encode(type, count, contents) };
}

/**
 * @param {ElementType} type
 * @param {string} text
 */
function scalarOf(type, text) {
  if (numbersIn(text).length !== 1) {
    throw new Error("give one number, with a point before any decimals");
  }
  return encode(type, 1, text);
}

/** @param {string} text */
function hexToBase64(text) {
  return Uint8Array.fromHex(text.replace(/\s/g, "")).toBase64();
}

/** @param {string} text */
function extents(text) {
  const [x = 1, y = 1, z = 1, ...more] = numbersIn(text.replace(/[x×]/g, " ")).map(whole);
  if (more.length > 0) {
    throw new Error("give at most three numbers");
  }
  return [x, y, z];
}

/** @param {string} text */
function whole(text) {
  if (!/^\s*\d+\s*$/.test(text)) {
    throw new Error(`\`${text}\` is not a whole number`);
  }
  return Number(text);
}

/**
 * @template T
 * @param {string} field named in any error
 * @param {() => T} read
 */
function about(field, read) {
  try {
    return read();
  } catch (cause) {
    throw new Error(`${field}: ${messageOf(cause)}`, { cause });
  }
}
