/** @file The user's API key, and the dialog that asks for it. */
import { byId } from "../page/dom.js";

const STORAGE_KEY = "ptxport.key";

const dialog = byId("key-dialog", HTMLDialogElement);
const field = byId("key", HTMLInputElement);
let declined = false;

export function apiKey() {
  return sessionStorage.getItem(STORAGE_KEY) ?? "";
}

/**
 * Asks unbidden, unless the user has already closed the dialog without a key.
 *
 * @param {string} reason
 */
export function askForKey(reason) {
  if (!declined) {
    show(reason);
  }
}

/** @param {() => unknown} onChange */
export function enableKeyButton(onChange) {
  byId("ask-key", HTMLElement).addEventListener("click", () =>
    show("A service that limits access gives out keys."),
  );
  dialog.addEventListener("close", () => {
    declined = dialog.returnValue !== "save";
    if (!declined) {
      sessionStorage.setItem(STORAGE_KEY, field.value.trim());
      onChange();
    }
  });
}

/** @param {string} reason */
function show(reason) {
  if (!dialog.open) {
    byId("key-reason", HTMLElement).textContent = reason;
    field.value = apiKey();
    dialog.returnValue = "";
    dialog.showModal();
  }
}
