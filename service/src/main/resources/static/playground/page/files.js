/** @file Files in and out: PTX, case files, the examples and the binary. */
import { launchOfCase } from "../run/case-file.js";
import { compileToBinary } from "../service/client.js";
import { byId, element } from "./dom.js";
import { messageOf } from "./format.js";
import { attempt } from "./status.js";
import { MAX_SOURCE_BYTES } from "./workspace.js";

/** @import { Workspace } from "./workspace.js" */

/**
 * Hands over the files that the user picks, or drops anywhere on the page.
 *
 * @param {(files: File[]) => Promise<unknown>} open
 */
export function onFiles(open) {
  const picker = byId("file", HTMLInputElement);
  byId("open", HTMLElement).addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    void attempt(() => open(files));
  });

  /** @param {DragEvent} event */
  const drag = (event) => {
    if (event.dataTransfer?.types.includes("Files")) {
      // The editor would otherwise paste the file at the pointer.
      event.stopPropagation();
      event.preventDefault();
      document.body.classList.toggle("dropping", event.type === "dragover");
      if (event.type === "drop") {
        const files = [...event.dataTransfer.files];
        void attempt(() => open(files));
      }
    }
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    window.addEventListener(type, drag, { capture: true });
  }
}

/**
 * Reads a module, a case file, or one of each.
 *
 * @param {File[]} files
 */
export async function readFiles(files) {
  if (new Set(files.map(isCase)).size < files.length) {
    throw new Error("Open one module at a time, with its case file if it has one.");
  }
  /** @type {Partial<Workspace>} */
  const opened = {};
  for (const file of files) {
    try {
      Object.assign(opened, await read(file));
    } catch (cause) {
      throw new Error(`${file.name}: ${messageOf(cause)}`, { cause });
    }
  }
  return opened;
}

/** @param {string} example */
export async function readExample(example) {
  const files = [`${example}.ptx`, `${example}.json`].map(async (name) => {
    const reply = await fetch(`examples/${name}`);
    if (!reply.ok) {
      throw new Error(`The service answered ${reply.status} for the example ${name}.`);
    }
    return new File([await reply.blob()], name);
  });
  return readFiles(await Promise.all(files));
}

/**
 * @param {string} sourceName
 * @param {Blob} binary
 */
export function saveFile(sourceName, binary) {
  const href = URL.createObjectURL(binary);
  element("a", { href, download: `${sourceName.replace(/\.ptx$/i, "")}.spv` }).click();
  URL.revokeObjectURL(href);
}

/** @param {File} file */
function isCase(file) {
  return /\.json$/i.test(file.name);
}

/**
 * @param {File} file
 * @returns {Promise<Partial<Workspace>>}
 */
async function read(file) {
  if (file.size > MAX_SOURCE_BYTES) {
    throw new Error(`the editor takes ${MAX_SOURCE_BYTES >> 20} MiB; use \`ptxport compile\``);
  }
  // NVRTC ends its output with a NUL.
  const text = new TextDecoder().decode(await file.arrayBuffer()).replace(/\0$/, "");
  if (isCase(file)) {
    return { launch: launchOfCase(text) };
  }
  if (/\0[^\0]/.test(text)) {
    // The service names what is wrong with a cubin or with UTF-16, and accepts a fat binary.
    await compileToBinary({ source: file, profile: "portable" }).catch((error) => {
      if (error.diagnostics?.[0]?.code !== "container-choose-unit") {
        throw error;
      }
    });
    throw new Error("the editor takes PTX as text; `ptxport compile` translates this binary");
  }
  return { name: file.name, source: text };
}
