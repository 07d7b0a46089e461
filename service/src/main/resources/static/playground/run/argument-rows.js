/** @file The part of the form that is built from a kernel's parameters. */
import { element, setChoices } from "../page/dom.js";
import { ELEMENT_TYPES, elementType, sizeOf } from "./elements.js";

/** @import { Parameter } from "../service/types.js" */
/** @import { Argument } from "./launch.js" */

/**
 * One row of controls, which write straight into `argument`.
 *
 * @param {Parameter} parameter
 * @param {Argument} argument
 */
export function argumentRow({ name, size }, argument) {
  const fitting = ELEMENT_TYPES.filter((type) => sizeOf(type) === size);
  const kinds = [size === 8 ? ["buffer"] : [], fitting.length > 0 ? ["value"] : [], "bytes"].flat();

  const kind = element("select", { ariaLabel: `${name}: passed as` });
  const type = element("select", { ariaLabel: `${name}: type` });
  const count = element("input", { ariaLabel: `${name}: elements`, value: argument.count });
  const contents = element("input", { ariaLabel: `${name}: contents`, value: argument.contents });
  setChoices(kind, kinds, argument.kind);

  const update = () => {
    const isBuffer = kind.value === "buffer";
    const types = kind.value === "value" ? fitting : ELEMENT_TYPES;
    setChoices(type, types, type.value || argument.type);
    type.hidden = kind.value === "bytes";
    count.hidden = !isBuffer;
    contents.setAttribute("list", isBuffer ? "fills" : "");
    contents.title = isBuffer ? "index, random, or numbers that repeat to fill the buffer" : "";
    contents.placeholder = kind.value === "bytes" ? `${size} bytes in hexadecimal` : "";
    Object.assign(argument, { kind: kind.value, type: elementType(type.value) });
  };
  kind.addEventListener("change", update);
  type.addEventListener("change", update);
  count.addEventListener("input", () => (argument.count = count.value));
  contents.addEventListener("input", () => (argument.contents = contents.value));
  update();

  count.className = "count";
  contents.className = "grow";
  const label = element("code", { title: name }, shortName(name));
  return element("div", { className: "argument" }, label, kind, type, count, contents);
}

/**
 * Compilers put the kernel's whole mangled name before each parameter's.
 *
 * @param {string} name
 */
function shortName(name) {
  return /param_\d+$/.exec(name)?.[0] ?? name;
}
