// Asks for an API key when the service requires one. Requests that get a 401 at the same time share
// one dialog. A stored key is replaced only by one that the service has accepted.

import { byId } from "../dom.js";
import { api, service } from "../service.js";
import { store } from "../storage.js";

const dialog = byId("key-dialog");
/** @type {Promise<string | null> | null} */
let asking = null;
/** The key that was entered last, until the service accepts it. @type {string | null} */
let untried = null;

export function installKey() {
  api.key = store.load("key");
  api.askForKey = async ({ refused }) => {
    if (api.key === store.load("key")) store.save("key", null);
    asking ??= ask(refused);
    return (await asking) ?? store.load("key");
  };
  service.onExchange.push(({ headers }, { ok, status }) => {
    // A 403 refuses the route, not the key.
    if (untried && headers?.Authorization === `Bearer ${untried}` && (ok || status === 403)) {
      store.save("key", untried);
      untried = null;
    }
  });
}

/** Asks for another key, and resolves to whether one was entered. If not, the old key is kept. */
export async function changeKey() {
  const key = await ask(false);
  if (key) api.key = key;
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
  untried = dialog.returnValue === "use" ? byId("key").value.trim() : null;
  return untried;
}
