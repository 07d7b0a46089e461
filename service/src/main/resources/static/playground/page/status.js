/** @file The footer: the last translation's outcome, and brief notices. */
import { bytes, counted, duration, messageOf } from "./format.js";

/** @import { Translated } from "../service/client.js" */

const NOTICE_MS = 8000;

const status = /** @type {HTMLElement} */ (document.getElementById("status"));
const toast = /** @type {HTMLElement} */ (document.getElementById("toast"));
let toastTimer = 0;

export function showWorking() {
  status.dataset.state = "working";
}

/** @param {Translated} translated */
export function showTranslated({ result, serverMilliseconds, cacheTier }) {
  const time = duration(serverMilliseconds);
  status.dataset.state = "succeeded";
  status.textContent = [
    cacheTier ? `Cache hit (${cacheTier}) in ${time}` : `Translated in ${time} (cache miss)`,
    counted(result.kernels.length, "kernel"),
    `${bytes(Math.floor(result.spirv.length * 0.75))} of SPIR-V`,
  ].join(" · ");
}

/** @param {unknown} error */
export function showFailure(error) {
  status.dataset.state = "failed";
  status.textContent = messageOf(error);
}

/**
 * Runs an action of the user's, and tells them if it fails.
 *
 * @template T
 * @param {() => T | Promise<T>} action
 */
export async function attempt(action) {
  try {
    return await action();
  } catch (error) {
    notify(messageOf(error), "failed");
    return undefined;
  }
}

/**
 * @param {string} text
 * @param {string} what
 */
export async function copy(text, what) {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(text);
  } else {
    copyWithoutHttps(text);
  }
  notify(`Copied ${what}`, "succeeded");
}

/**
 * A page on plain HTTP, other than on localhost, has no clipboard API.
 *
 * @param {string} text
 */
function copyWithoutHttps(text) {
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  if (!copied) {
    throw new Error("The browser did not allow copying.");
  }
}

/**
 * @param {string} message
 * @param {"succeeded" | "failed"} state
 */
function notify(message, state) {
  toast.textContent = message;
  toast.dataset.state = state;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), NOTICE_MS);
}
