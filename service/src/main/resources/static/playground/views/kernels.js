/** @file The reflection: each kernel's shape and arguments, and what the module needs. */
import { byId, element, table } from "../page/dom.js";
import { bytes } from "../page/format.js";

/** @import { Kernel, Translation } from "../service/types.js" */

const SHAPES = {
  direct: "One work-item for each thread.",
  subgroup: "One work-item for each thread, and a native sub-group for each warp.",
  resumable: "One work-item runs a whole block, each thread in turn to its next synchronisation.",
};

export class KernelsView {
  #view = byId("kernels-view", HTMLElement);
  /** @type {Translation | undefined} */
  #undrawn;

  /** @param {Translation} translation for the next `draw` */
  setTranslation(translation) {
    this.#undrawn = translation;
  }

  draw() {
    if (this.#undrawn) {
      this.#view.replaceChildren();
      for (const kernel of this.#undrawn.kernels) {
        this.#view.append(kernelCard(kernel));
      }
      this.#view.append(moduleCard(this.#undrawn));
      this.#undrawn = undefined;
    }
  }
}

/** @param {Kernel} kernel */
function kernelCard(kernel) {
  const { maxThreads, requiredThreads } = kernel.launchBounds;
  const rows = kernel.parameters.map(({ name, size, alignment }) => [
    name,
    bytes(size),
    String(alignment),
  ]);
  const shape = element("span", { className: `badge ${kernel.shape}` }, kernel.shape);
  return element(
    "article",
    { className: "card" },
    element("h3", {}, element("code", {}, kernel.name), shape),
    element("p", { className: "hint" }, SHAPES[kernel.shape]),
    rows.length > 0 ? table(["Parameter", "Size", "Alignment"], rows) : "",
    facts({
      "Hidden arguments": kernel.hiddenArguments.join(", "),
      "Shared memory": bytes(kernel.sharedBytes),
      "Local memory": bytes(kernel.localBytes),
      "Scratch per thread": kernel.scratchBytesPerThread && bytes(kernel.scratchBytesPerThread),
      "Largest block": maxThreads?.join(" × "),
      "Required block": requiredThreads?.join(" × "),
    }),
  );
}

/** @param {Translation} translation */
function moduleCard({ requires, globals }) {
  const rows = globals.map(({ name, space, offset, size }) => [
    name,
    space,
    String(offset),
    bytes(size),
  ]);
  return element(
    "article",
    { className: "card" },
    element("h3", {}, "Module"),
    rows.length > 0 ? table(["Variable", "Space", "Offset", "Size"], rows) : "",
    facts({
      "SPIR-V": requires.spirvVersion,
      Capabilities: requires.capabilities.join(", "),
      Extensions: requires.extensions.join(", "),
      "Sub-group size": requires.subgroupSize,
      "Data block": requires.dataBytes && bytes(requires.dataBytes),
    }),
  );
}

/** @param {Record<string, string | number | undefined>} values the empty ones are left out */
function facts(values) {
  const items = Object.entries(values)
    .filter(([, value]) => value)
    .flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, String(value))]);
  return element("dl", {}, ...items);
}
