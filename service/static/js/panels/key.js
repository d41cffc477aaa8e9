// Asks for a key when the service wants one. Requests that meet a 401 together share one dialog.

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

/** Resolves to whether the player gave another. If not, the old one stays. */
export async function changeKey() {
  const key = await ask(false);
  if (key) {
    api.key = key;
    store.save("key", key);
  }
  return Boolean(key);
}

/** @param {boolean} refused */
async function ask(refused) {
  byId("key-refused").hidden = !refused;
  byId("key").value = "";
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  asking = null;
  return dialog.returnValue === "use" ? byId("key").value.trim() : null;
}
