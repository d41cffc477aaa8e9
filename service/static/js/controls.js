// The buttons and switches beside the table, and their keys.

import { hint } from "./coach/hint.js";
import { finish } from "./coach/outcome.js";
import { rescue } from "./coach/rescue.js";
import { review } from "./coach/review.js";
import { toggleSolution } from "./coach/solution.js";
import { attempt } from "./coach/voice.js";
import { openDaily, showResults } from "./daily/daily.js";
import { byId } from "./dom.js";
import { movesMade, undone, withAutoplay } from "./game.js";
import { openGames } from "./panels/games.js";
import { openNewDeal } from "./panels/new-deal.js";
import { openShare } from "./panels/share.js";
import { session } from "./session.js";
import { store } from "./storage.js";

const COMMANDS = {
  undo: () => session.show(undone(session.game)),
  hint,
  rescue,
  finish,
  solution: toggleSolution,
  review,
  new: openNewDeal,
  daily: openDaily,
  games: openGames,
  share: openShare,
  results: showResults,
};

/**
 * By the key's place, so that they work in a Russian layout too.
 * @type {Record<string, string>}
 */
const SHORTCUTS = { KeyZ: "undo", KeyH: "hint", KeyR: "rescue", KeyF: "finish", KeyN: "new" };

export function installControls() {
  for (const [id, command] of Object.entries(COMMANDS)) {
    byId(id).addEventListener("click", oneAtATime(command));
  }
  addEventListener("keydown", pressShortcut);

  const autoplay = byId("autoplay");
  autoplay.addEventListener("change", () => {
    store.save("autoplay", autoplay.checked);
    session.show(withAutoplay(session.game, autoplay.checked));
  });

  session.on("change", () => {
    autoplay.checked = session.game.rules.autoplay !== "off";
    enable(["share", "autoplay", "hint", "rescue", "solution"], true);
    enable(["undo", "review"], movesMade(session.game) > 0);
  });
  session.on("inspected", ({ won, can_finish }) => {
    enable(["hint", "rescue", "solution"], !won);
    byId("finish").hidden = !can_finish;
    byId("rescue").hidden = can_finish;
  });
}

/** A press while the last one waits for its answer asks nothing new. @param {() => unknown} command */
function oneAtATime(command) {
  /** @type {AbortSignal | null} */
  let askedIn = null;
  return async () => {
    if (askedIn === session.signal) return;
    const position = session.signal;
    askedIn = position;
    await attempt(command);
    if (askedIn === position) askedIn = null;
  };
}

/** @param {string[]} ids @param {boolean} enabled */
function enable(ids, enabled) {
  for (const id of ids) byId(id).toggleAttribute("disabled", !enabled);
}

/** @param {KeyboardEvent} event */
function pressShortcut(event) {
  const id = SHORTCUTS[event.code];
  const forBrowser = event.altKey || ((event.ctrlKey || event.metaKey) && id !== "undo");
  if (!id || forBrowser || document.querySelector("dialog[open]") || byId(id).hidden) return;
  event.preventDefault();
  byId(id).click();
}
