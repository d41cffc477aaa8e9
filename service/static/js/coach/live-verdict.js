// The live verdict: shows after each move whether the game can still be won. It is always off in
// the daily deal.

import { ApiError } from "../api.js";
import { byId } from "../dom.js";
import { isWon } from "../game.js";
import { t } from "../language.js";
import { api, isTemporary, retryPause } from "../service.js";
import { session } from "../session.js";
import { store } from "../storage.js";
import { explainLoss } from "./lost-game.js";
import { isAborted } from "./message.js";

// "Checking…" appears only after this long, so that a quick answer causes no flicker.
const CHECKING_DELAY_MS = 400;

const badge = byId("verdict");
const toggle = byId("verdict-switch");
/** Shows "Checking…", or repeats a check that has failed. */
let timer = 0;
/** Whether the badge shows a proved verdict for the position on screen. */
let isDecided = false;
/** The API key that was refused access to /v1/hint, if any. @type {string | null | undefined} */
let refusedKey;

export function installLiveVerdict() {
  toggle.checked = store.load("light") ?? true;
  toggle.addEventListener("change", () => {
    store.save("light", toggle.checked);
    if (session.game) check();
  });
  session.on("change", () => {
    isDecided = false;
    clearTimeout(timer);
    timer = setTimeout(show, CHECKING_DELAY_MS, "checking");
    toggle.disabled = Boolean(session.game.date);
    badge.hidden = !toggle.checked || toggle.disabled;
  });
  session.on("inspected", check);
  session.on("judged", (verdict) => {
    // A later search that runs out of time does not overrule a proof.
    if (verdict !== "unknown" || !isDecided) show(verdict);
  });
}

async function check() {
  badge.hidden = !toggle.checked || toggle.disabled;
  if (badge.hidden) return show("checking");
  if (isWon(session.game)) return show("won");
  if (api.key === refusedKey) return show("forbidden");
  try {
    if ((await session.askVerdict()) === "unsolvable") explainLoss();
  } catch (error) {
    if (isAborted(error)) return;
    if (!(error instanceof ApiError)) throw error;
    if (error.code === "not_for_this_key") refusedKey = api.key;
    if (isDecided) return;
    show(api.key === refusedKey ? "forbidden" : "unknown");
    if (isTemporary(error)) timer = setTimeout(check, retryPause(error));
  }
}

/** @param {string} verdict */
function show(verdict) {
  clearTimeout(timer);
  isDecided = ["solvable", "unsolvable", "won"].includes(verdict);
  badge.dataset.verdict = verdict;
  const text = t(`verdict.${verdict}`);
  // Screen readers announce every write, even of the same text.
  if (badge.textContent !== text) badge.textContent = text;
}
