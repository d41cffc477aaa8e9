// The live light: whether the game can still be won. It stays off in the daily deal.

import { ApiError } from "../api.js";
import { byId } from "../dom.js";
import { t } from "../language.js";
import { api, WAIT_SECONDS } from "../service.js";
import { session } from "../session.js";
import { store } from "../storage.js";
import { isAborted } from "./voice.js";

const FLICKER_MS = 400; // A quick answer replaces the last one with nothing in between.

const light = byId("light");
const toggle = byId("light-switch");
let timer = 0;
/** A key that does not open hints. @type {string | null | undefined} */
let refusedKey;

export function installLight() {
  toggle.checked = store.load("light") ?? true;
  toggle.addEventListener("change", () => {
    store.save("light", toggle.checked);
    if (session.game) check();
  });
  session.on("change", () => {
    clearTimeout(timer);
    timer = setTimeout(show, FLICKER_MS, "checking");
    toggle.disabled = Boolean(session.game.date);
    light.hidden = !toggle.checked || toggle.disabled;
  });
  session.on("inspected", ({ won }) => (won ? show("won") : check()));
}

async function check() {
  light.hidden = !toggle.checked || toggle.disabled;
  if (light.hidden) return show("checking");
  if (api.key === refusedKey) return show("closed");
  try {
    show((await session.ask("hint", { effort: "fast", wait: WAIT_SECONDS })).verdict);
  } catch (error) {
    if (isAborted(error)) return;
    if (!(error instanceof ApiError)) throw error;
    if (error.code === "not_for_this_key") refusedKey = api.key;
    show(api.key === refusedKey ? "closed" : "unknown");
  }
}

/** @param {string} verdict */
function show(verdict) {
  clearTimeout(timer);
  light.dataset.verdict = verdict;
  const text = t(`light.${verdict}`);
  if (light.textContent !== text) light.textContent = text; // Screen readers repeat any write.
}
