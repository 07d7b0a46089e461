import { element } from "../page/dom.js";
import { show } from "./elements.js";

/** @import { Elements, ElementType } from "./elements.js" */

/** From dark to light, so that it also reads without colour. */
const RAMP = [
  [14, 12, 48],
  [78, 34, 138],
  [182, 54, 122],
  [248, 126, 76],
  [253, 240, 178],
];

/** The longest side that every browser gives a canvas. */
const MAX_SIDE = 16384;

/**
 * The buffer as rows of pixels. NaN and infinities stay transparent.
 *
 * @param {string} name
 * @param {ElementType} type
 * @param {Elements} values
 * @param {number} width
 */
export function heatMap(name, type, values, width) {
  const numbers = Float64Array.from({ length: values.length }, (_, at) => Number(values[at]));
  const finite = numbers.filter(Number.isFinite);
  const least = finite.reduce((a, b) => Math.min(a, b), Infinity);
  const most = finite.reduce((a, b) => Math.max(a, b), -Infinity);

  const canvas = element("canvas", { role: "img", ariaLabel: `Heat map of ${name}` });
  const columns = element("input", { type: "number", min: "1", value: String(width) });
  const draw = () => {
    const narrowest = Math.max(1, Math.ceil(numbers.length / MAX_SIDE));
    canvas.width = Math.min(Math.max(columns.valueAsNumber || 0, narrowest), MAX_SIDE);
    canvas.height = Math.max(1, Math.ceil(numbers.length / canvas.width));
    canvas.style.setProperty("--aspect", String(canvas.width / canvas.height));
    const image = new ImageData(canvas.width, canvas.height);
    numbers.forEach((number, at) => {
      if (Number.isFinite(number)) {
        image.data.set(colourOf((number - least) / (most - least || 1)), 4 * at);
      }
    });
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  };
  columns.addEventListener("input", draw);
  draw();

  const readout = element("code", { className: "grow" });
  canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
    const x = Math.floor((offsetX / canvas.clientWidth) * canvas.width);
    const y = Math.floor((offsetY / canvas.clientHeight) * canvas.height);
    const value = values[y * canvas.width + x];
    readout.textContent = value === undefined ? "" : `[${y}][${x}] = ${show(type, value)}`;
  });

  const ramp = element("span", { className: "ramp" });
  ramp.style.background = `linear-gradient(to right, ${RAMP.map((rgb) => `rgb(${rgb})`)})`;
  const scale = finite.length > 0 ? [show(type, least), ramp, show(type, most)] : [];
  const label = element("label", {}, "Columns", columns);
  const legend = element("div", { className: "legend" }, label, readout, ...scale);
  return element("div", { className: "heat-map" }, canvas, legend);
}

/** @param {number} fraction from 0 to 1 */
function colourOf(fraction) {
  const position = fraction * (RAMP.length - 1);
  const index = Math.min(Math.floor(position), RAMP.length - 2);
  const mixed = RAMP[index].map(
    (low, at) => low + (RAMP[index + 1][at] - low) * (position - index),
  );
  return [...mixed, 255];
}
