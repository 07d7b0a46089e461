/** @file Fills the form from a case file, as `ptxport run` reads them. */
import { decode, elementType, show } from "./elements.js";

/** @import { Argument, Launch } from "./launch.js" */

/**
 * @param {string} text
 * @returns {Launch}
 */
export function launchOfCase(text) {
  const { launches, buffers = {}, globals = {} } = JSON.parse(text, keepLongIntegers) ?? {};
  if (!Array.isArray(launches)) {
    throw new Error("this is no case file, since it has no `launches`");
  }
  /** @type {any[]} */
  const args = launches[0]?.args ?? [];
  const named = args.flatMap(({ buffer }) => buffer ?? []);
  const obstacle = Object.entries({
    "other than one launch": launches.length !== 1,
    "`globals`": Object.keys(globals).length > 0,
    "an address inside a buffer or a struct": args.some((arg) => arg.offset || arg.pointers),
    "one buffer for two parameters": new Set(named).size < named.length,
  }).find(([, found]) => found);
  if (obstacle) {
    throw new Error(`the form cannot hold a case with ${obstacle[0]}; use \`ptxport run\``);
  }
  const [{ kernel, grid, block, sharedBytes = 0 }] = launches;
  return {
    kernel: String(kernel),
    grid: [grid].flat().join(", "),
    block: [block].flat().join(", "),
    sharedBytes: String(sharedBytes),
    args: args.map((arg) => argumentOf(arg, buffers)),
  };
}

/**
 * @param {any} arg
 * @param {Record<string, any>} buffers
 * @returns {Argument}
 */
function argumentOf(arg, buffers) {
  if ("buffer" in arg) {
    if (!Object.hasOwn(buffers, arg.buffer)) {
      throw new Error(`unknown buffer \`${arg.buffer}\``);
    }
    return bufferOf(buffers[arg.buffer]);
  }
  if ("base64" in arg) {
    const contents = Uint8Array.fromBase64(arg.base64).toHex();
    return { kind: "bytes", type: "u8", count: "1", contents };
  }
  const [name, value] = Object.entries(arg)[0] ?? [];
  const type = elementType(name);
  return { kind: "value", type, count: "1", contents: show(type, value) };
}

/**
 * @param {any} buffer
 * @returns {Argument}
 */
function bufferOf({ type: name, values, base64, count }) {
  const type = elementType(name);
  /** @type {(number | bigint)[] | undefined} */
  const listed = values ?? (base64 && [...decode(type, base64)]);
  const contents = listed ? listed.map((value) => show(type, value)).join(", ") : "0";
  return { kind: "buffer", type, count: String(listed?.length ?? count), contents };
}

/**
 * A JavaScript number would round a 64-bit integer.
 *
 * @param {string} _key
 * @param {unknown} value
 * @param {{ source?: string }} [context]
 */
function keepLongIntegers(_key, value, context) {
  const digits = typeof value === "number" ? (context?.source ?? "") : "";
  return /^-?\d{16,}$/.test(digits) ? BigInt(digits) : value;
}
