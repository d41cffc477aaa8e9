// Asks for an API key when the service requires one. Requests that get a 401 at the same time share
// one dialog.

import { byId } from "../dom.js";
import { api } from "../service.js";
import { store } from "../storage.js";

const dialog = byId("key-dialog");
/** @type {Promise<string | null> | null} */
let asking = null;

export function installKey() {
  api.key = store.load("key");
  api.askForKey = async ({ refused }) => {
    asking ??= ask(refused);
    const key = await asking;
    store.save("key", key);
    return key;
  };
}

/** Asks for another key, and resolves to whether one was entered. If not, the old key is kept. */
export async function changeKey() {
  const key = await ask(false);
  if (key) {
    api.key = key;
    store.save("key", key);
  }
  return Boolean(key);
}

/**
 * Shows the dialog. Resolves to the key, or to null if the dialog was dismissed.
 * @param {boolean} refused Whether to say that the last key was refused.
 */
async function ask(refused) {
  byId("key-refused").hidden = !refused;
  byId("key").value = "";
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  asking = null;
  return dialog.returnValue === "use" ? byId("key").value.trim() : null;
}
