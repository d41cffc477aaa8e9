// The live light: whether the game can still be won. It stays off in the daily deal.

import { ApiError } from "../api.js";
import { byId } from "../dom.js";
import { t } from "../language.js";
import { session } from "../session.js";
import { load, save } from "../storage.js";

const FLICKER_MS = 400; // A quick answer replaces the last one with nothing in between.

const light = byId("light");
const toggle = byId("light-switch");
let timer = null;

export function installLight() {
  toggle.checked = load("light", true);
  toggle.addEventListener("change", () => {
    save("light", toggle.checked);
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
  try {
    show((await session.ask("hint", { effort: "fast" })).verdict);
  } catch (error) {
    if (error instanceof ApiError) show("unknown");
    else if (error.name !== "AbortError") throw error;
  }
}

function show(verdict) {
  clearTimeout(timer);
  light.dataset.verdict = verdict;
  const text = t(`light.${verdict}`);
  if (light.textContent !== text) light.textContent = text; // Screen readers repeat any write.
}
