/** @file The Run tab: a form for one launch, and what came of it. */
import { byId, element, onClick, setChoices } from "../page/dom.js";
import { duration, messageOf } from "../page/format.js";
import { copy } from "../page/status.js";
import { devices, execute } from "../service/client.js";
import { curlForExecution } from "../service/curl.js";
import { Latest } from "../service/latest.js";
import { argumentRow } from "./argument-rows.js";
import { bufferCard } from "./buffer-card.js";
import { launchFor, workloadOf } from "./launch.js";

/** @import { Execution, Kernel, Module } from "../service/types.js" */
/** @import { Launch } from "./launch.js" */

const GEOMETRY = /** @type {const} */ ([
  ["grid", "grid"],
  ["block", "block"],
  ["sharedBytes", "shared-bytes"],
]);

export class RunPanel {
  /** @type {Launch | undefined} */
  launch;

  #form = byId("launch", HTMLFormElement);
  #kernelMenu = byId("kernel", HTMLSelectElement);
  #deviceMenu = byId("device", HTMLSelectElement);
  #status = byId("run-status", HTMLElement);
  #results = byId("run-results", HTMLElement);
  #executions = new Latest();
  #currentModule;
  /** @type {Kernel[]} */
  #kernels = [];
  /** The kernel that the form was last built for, as JSON. */
  #builtFor = "";

  /** @param {() => Module} currentModule */
  constructor(currentModule) {
    this.#currentModule = currentModule;
    this.#kernelMenu.addEventListener("change", () => this.#buildForm(currentModule().source));
    for (const [name, id] of GEOMETRY) {
      const field = byId(id, HTMLInputElement);
      field.addEventListener("input", () => this.launch && (this.launch[name] = field.value));
    }
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.run();
    });
    onClick(byId("copy-run-curl", HTMLElement), () =>
      copy(curlForExecution(this.#request()), "the command"),
    );
  }

  /** @param {Launch | undefined} launch for the module that is about to be translated */
  reset(launch) {
    this.launch = launch;
    this.#builtFor = "";
    this.#executions.cancel();
    this.#results.replaceChildren();
    this.#say("", "");
  }

  /**
   * @param {Kernel[]} kernels
   * @param {string} source
   */
  setKernels(kernels, source) {
    this.#kernels = kernels;
    const names = kernels.map(({ name }) => name);
    setChoices(this.#kernelMenu, names, this.launch?.kernel);
    this.#buildForm(source);
  }

  /** @returns {Promise<boolean>} whether there are any */
  async findDevices() {
    if (this.#deviceMenu.length > 0) {
      return true;
    }
    const notice = byId("run-unavailable", HTMLElement);
    try {
      const { devices: found, message } = await devices();
      this.#deviceMenu.replaceChildren(
        ...found.map(({ id, platform, name }) => new Option(`${platform}: ${name}`, id)),
      );
      notice.textContent = `Kernels cannot run here: ${message}.`;
    } catch (error) {
      notice.textContent = messageOf(error);
    }
    const available = this.#deviceMenu.length > 0;
    notice.hidden = available;
    this.#form.hidden = !available;
    return available;
  }

  async run() {
    const signal = this.#executions.next();
    if (!(await this.findDevices())) {
      return;
    }
    this.#say("Running…", "working");
    this.#results.classList.add("outdated");
    try {
      const request = this.#request();
      const start = performance.now();
      const execution = await execute(request, signal);
      this.#showResults(execution, request);
      this.#showOutcome(execution, performance.now() - start);
      this.#results.firstElementChild?.scrollIntoView({ block: "nearest" });
    } catch (error) {
      if (!signal.aborted) {
        this.#say(messageOf(error), "failed");
      }
    }
  }

  get #kernel() {
    return this.#kernels.find(({ name }) => name === this.#kernelMenu.value);
  }

  /** @param {string} source */
  #buildForm(source) {
    const kernel = this.#kernel;
    const signature = JSON.stringify([kernel?.name, kernel?.parameters]);
    if (signature === this.#builtFor) {
      return;
    }
    this.#builtFor = signature;
    const rows = byId("arguments", HTMLElement);
    rows.replaceChildren();
    if (kernel) {
      const launch = (this.launch = launchFor(kernel, source, this.launch));
      GEOMETRY.forEach(([name, id]) => (byId(id, HTMLInputElement).value = launch[name]));
      rows.append(...kernel.parameters.map((each, at) => argumentRow(each, launch.args[at])));
    }
  }

  #request() {
    const kernel = this.#kernel;
    if (!kernel || !this.launch) {
      throw new Error("The module has no kernel to launch.");
    }
    // The profile is left to the service, which picks the best that is right on the device.
    const { source } = this.#currentModule();
    return {
      source,
      device: this.#deviceMenu.value,
      ...workloadOf(this.launch, kernel.parameters),
    };
  }

  /**
   * @param {Execution} execution
   * @param {number} roundTrip
   */
  #showOutcome({ status, message, launches, profile }, roundTrip) {
    if (status === "succeeded") {
      const kernelTime = duration((launches?.[0]?.kernelNanos ?? 0) / 1e6);
      const parts = [`Kernel ran in ${kernelTime}`, `${duration(roundTrip)} in all`, profile];
      this.#say(parts.filter(Boolean).join(" · "), "succeeded");
    } else {
      this.#say(`${status}: ${message}`, "failed");
    }
  }

  /**
   * Shows what was printed, then the buffers that the kernel changed, then the others.
   *
   * @param {Execution} execution
   * @param {ReturnType<typeof workloadOf>} workload
   */
  #showResults({ buffers = {}, stdout, stdoutTruncated }, workload) {
    this.#results.classList.remove("outdated");
    this.#results.replaceChildren();
    if (stdout) {
      const heading = element("h3", {}, stdoutTruncated ? "printf (cut short)" : "printf");
      const text = element("pre", { tabIndex: 0 }, stdout);
      this.#results.append(element("article", { className: "card" }, heading, text));
    }
    const cards = Object.entries(buffers).map(([name, buffer]) => {
      const sent = workload.buffers[name].base64;
      const changed = sent ? sent !== buffer.base64 : /[^A=]/.test(buffer.base64);
      return { changed, card: bufferCard(name, buffer, changed, workload.launches[0]) };
    });
    cards.sort((a, b) => Number(b.changed) - Number(a.changed));
    this.#results.append(...cards.map(({ card }) => card));
  }

  /**
   * @param {string} message
   * @param {string} state
   */
  #say(message, state) {
    this.#status.textContent = message;
    this.#status.dataset.state = state;
  }
}
