import UPlot from "uplot";
import { element } from "../page/dom.js";
import { show } from "./elements.js";

/** @import { Elements, ElementType } from "./elements.js" */

const HEIGHT = 190;

/** A canvas does not follow the theme, so these suit both. */
const LINE = "#6e76f0";
const AXIS = { stroke: "#858b9c", grid: { stroke: "#858b9c22" }, ticks: { show: false } };

/**
 * Each element's value over its index.
 *
 * @param {string} name
 * @param {ElementType} type
 * @param {Elements} values
 */
export function plot(name, type, values) {
  const indices = Array.from({ length: values.length }, (_, index) => index);
  const heights = indices.map((at) => (isFinite(Number(values[at])) ? Number(values[at]) : null));
  const frame = element("div", { className: "plot", role: "img", ariaLabel: `Plot of ${name}` });
  /** @type {UPlot.Series.Value} */
  const value = (_chart, _height, _series, at) => (at === null ? "" : show(type, values[at]));
  const chart = new UPlot(
    {
      width: 400,
      height: HEIGHT,
      scales: { x: { time: false } },
      axes: [{ ...AXIS, size: 28 }, AXIS],
      series: [
        { label: "index" },
        { label: name, stroke: LINE, fill: `${LINE}22`, width: 2, value },
      ],
    },
    [indices, heights],
    frame,
  );
  const observer = new ResizeObserver(() => {
    if (!frame.isConnected) {
      observer.disconnect();
      chart.destroy();
    } else if (frame.clientWidth > 0) {
      chart.setSize({ width: frame.clientWidth, height: HEIGHT });
    }
  });
  observer.observe(frame);
  return frame;
}
