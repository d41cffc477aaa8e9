// Asks for a key when the service wants one. Requests that meet a 401 together share one dialog.

import { byId } from "../dom.js";
import { api } from "../session.js";
import { load, save } from "../storage.js";

const dialog = byId("key-dialog");
let asking = null;

export function installKey() {
  api.key = load("key");
  api.askForKey = ({ refused }) => (asking ??= ask(refused));
}

async function ask(refused) {
  byId("key-refused").hidden = !refused;
  byId("key").value = "";
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));

  const key = dialog.returnValue === "use" ? byId("key").value.trim() : null;
  save("key", key);
  asking = null;
  return key;
}
