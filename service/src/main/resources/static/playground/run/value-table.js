import { element, table } from "../page/dom.js";
import { show } from "./elements.js";

/** @import { Elements, ElementType } from "./elements.js" */

const COLUMNS = 8;
const PAGE = 16 * COLUMNS;

/**
 * The elements, a page at a time.
 *
 * @param {ElementType} type
 * @param {Elements} values
 */
export function valueTable(type, values) {
  const page = element("div", { className: "values", tabIndex: 0 });
  const first = element("input", { type: "number", min: "0", step: String(PAGE), value: "0" });
  const draw = () => {
    const start = Math.max(0, Math.floor(first.valueAsNumber || 0));
    const rows = [];
    for (let at = start; at < Math.min(start + PAGE, values.length); at += COLUMNS) {
      const row = [...values.subarray(at, at + COLUMNS)];
      rows.push([String(at), ...row.map((value) => show(type, value))]);
    }
    const offsets = Array.from({ length: COLUMNS }, (_, offset) => `+${offset}`);
    page.replaceChildren(table(["Index", ...offsets], rows));
  };
  first.max = String(values.length - 1);
  first.addEventListener("input", draw);
  draw();

  const pager = element("label", { className: "legend" }, "From index", first);
  return element("div", {}, page, values.length > PAGE ? pager : "");
}
