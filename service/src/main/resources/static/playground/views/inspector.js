/** @file The IR and Graph tabs, which share a choice of stage and function. */
import { createViewer, replaceText } from "../editor/editors.js";
import { ir } from "../editor/languages.js";
import { byId, element, setChoices } from "../page/dom.js";
import { messageOf } from "../page/format.js";
import { inspect, stages } from "../service/client.js";
import { Latest } from "../service/latest.js";
import { drawGraph } from "./graph.js";

/** @import { IrFunction, Module } from "../service/types.js" */

export class Inspector {
  #stage = byId("stage", HTMLSelectElement);
  #function = byId("function", HTMLSelectElement);
  #zoom = byId("zoom", HTMLInputElement);
  #graph = byId("graph-view", HTMLElement);
  #text = createViewer(byId("ir-view", HTMLElement), "Intermediate representation", ir);
  #requests = new Latest();
  #currentModule;
  #view = "";
  #subject = "";
  /** @type {IrFunction[]} */
  #functions = [];

  /** @param {() => Module} currentModule */
  constructor(currentModule) {
    this.#currentModule = currentModule;
    this.#stage.addEventListener("change", () => this.#load());
    this.#function.addEventListener("change", () => this.#draw());
    this.#zoom.addEventListener("input", () => this.#applyZoom());
  }

  /** @param {string} view the selected tab, which may be none of the inspector's */
  show(view) {
    this.#view = view;
    const shown = view === "ir" || view === "graph";
    byId("inspection-bar", HTMLElement).hidden = !shown;
    byId("zoom-control", HTMLElement).hidden = view !== "graph";
    if (shown) {
      void this.#load();
    }
  }

  async #load() {
    const signal = this.#requests.next();
    try {
      if (this.#stage.length === 0) {
        const names = await stages();
        setChoices(this.#stage, names, names.at(-1));
      }
      const functions = await inspect(this.#currentModule(), this.#stage.value, signal);
      this.#functions = functions.toSorted((a, b) => Number(isHelper(a)) - Number(isHelper(b)));
      const names = this.#functions.map(({ name }) => name);
      setChoices(this.#function, names);
      this.#draw();
    } catch (error) {
      if (!signal.aborted) {
        this.#say(messageOf(error));
      }
    }
  }

  #draw() {
    const chosen = this.#functions[this.#function.selectedIndex];
    if (!chosen) {
      this.#say("The module has no functions.");
    } else if (this.#view === "ir") {
      replaceText(this.#text, chosen.text);
    } else {
      this.#graph.replaceChildren(drawGraph(chosen));
      this.#startAtEntry(`${this.#stage.value} ${chosen.name}`);
    }
  }

  /** @param {string} subject an edit to the same subject leaves the reader where they are */
  #startAtEntry(subject) {
    if (subject !== this.#subject) {
      this.#subject = subject;
      this.#graph.querySelector(".block")?.scrollIntoView({ block: "nearest", inline: "center" });
      this.#graph.scrollTop = 0;
    }
  }

  /** Keeps the middle of the view in its place. */
  #applyZoom() {
    const graph = this.#graph;
    const x = (graph.scrollLeft + graph.clientWidth / 2) / graph.scrollWidth;
    const y = graph.scrollTop / graph.scrollHeight;
    graph.style.setProperty("--zoom", `${this.#zoom.value}%`);
    graph.scrollTo(x * graph.scrollWidth - graph.clientWidth / 2, y * graph.scrollHeight);
  }

  /** @param {string} message */
  #say(message) {
    replaceText(this.#text, `// ${message}`);
    this.#graph.replaceChildren(element("p", { className: "notice" }, message));
  }
}

/** @param {IrFunction} irFunction */
function isHelper({ name }) {
  return name.startsWith("ptxport.");
}
