/** @file One buffer after a launch, as a plot, a heat map or a table. */
import { element } from "../page/dom.js";
import { decode, elementType } from "./elements.js";
import { heatMap } from "./heat-map.js";
import { plot } from "./plot.js";
import { valueTable } from "./value-table.js";

/**
 * @param {string} name
 * @param {{ type: string, base64: string }} buffer
 * @param {boolean} changed
 * @param {{ grid: number[], block: number[] }} launch
 */
export function bufferCard(name, buffer, changed, { grid, block }) {
  const type = elementType(buffer.type);
  const values = decode(type, buffer.base64);
  const [columns, rows] = [grid[0] * block[0], grid[1] * block[1]];
  const width =
    rows > 1 && columns * rows === values.length ? columns : Math.ceil(Math.sqrt(values.length));

  const body = element("div", {});
  const buttons = Object.entries({
    Plot: () => plot(name, type, values),
    "Heat map": () => heatMap(name, type, values, width),
    Table: () => valueTable(type, values),
  }).map(([label, draw]) => {
    const button = element("button", {}, label);
    button.addEventListener("click", () => {
      buttons.forEach((each) => (each.ariaPressed = String(each === button)));
      body.replaceChildren(draw());
    });
    return button;
  });
  const [plotButton, heatMapButton, tableButton] = buttons;
  (values.length < 2 ? tableButton : rows > 1 ? heatMapButton : plotButton).click();

  const facts = `${values.length} × ${type}${changed ? "" : ", unchanged"}`;
  const heading = element(
    "h3",
    {},
    element("code", {}, name),
    element("span", { className: "hint grow" }, facts),
    element("span", { className: "switch", role: "group", ariaLabel: "Show as" }, ...buttons),
  );
  return element("article", { className: "card buffer", ariaLabel: name }, heading, body);
}
