/** @file Builds the page from nodes and text. No string is ever parsed as HTML. */
import { attempt } from "./status.js";

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new TypeError(`#${id} is no ${type.name}`);
  }
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, String(value));
  }
  node.append(...children);
  return node;
}

/**
 * @param {string[]} headings
 * @param {(Node | string)[][]} rows
 */
export function table(headings, rows) {
  const head = element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text)));
  const body = rows.map((row) => element("tr", {}, ...row.map((cell) => element("td", {}, cell))));
  return element("table", {}, element("thead", {}, head), element("tbody", {}, ...body));
}

/**
 * Replaces a menu's choices, and keeps the chosen one if it is still among them.
 *
 * @param {HTMLSelectElement} select
 * @param {string[]} values
 * @param {string | undefined} preferred
 */
export function setChoices(select, values, preferred = select.value) {
  select.replaceChildren(...values.map((value) => new Option(value, value)));
  select.selectedIndex = Math.max(0, values.indexOf(preferred));
}

/**
 * @param {HTMLElement} button
 * @param {() => unknown} action its failure is shown to the user
 */
export function onClick(button, action) {
  button.addEventListener("click", () => attempt(action));
}
