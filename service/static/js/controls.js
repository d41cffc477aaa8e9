// Connects the buttons and switches around the table, and their keyboard shortcuts.

import { hint } from "./coach/hint.js";
import { runTask } from "./coach/message.js";
import { finish } from "./coach/outcome.js";
import { rescue } from "./coach/rescue.js";
import { review } from "./coach/review.js";
import { pauseSolution, toggleSolution } from "./coach/solution.js";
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
 * Keyed by `event.code`, the physical key, so that the shortcuts also work in a Russian layout.
 * @type {Record<string, string>}
 */
const SHORTCUTS = { KeyZ: "undo", KeyH: "hint", KeyR: "rescue", KeyF: "finish", KeyN: "new" };

export function installControls() {
  for (const [id, command] of Object.entries(COMMANDS)) {
    // The next move of "Play all" would abort the command's request, or go on behind its dialog.
    byId(id).addEventListener("click", pauseSolution);
    byId(id).addEventListener("click", ignoreWhileRunning(command));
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

/**
 * Wraps a command so that it ignores presses while it is still running for the same position.
 * @param {() => unknown} command
 */
function ignoreWhileRunning(command) {
  /** The signal of the position that the command is running for. @type {AbortSignal | null} */
  let runningFor = null;
  return async () => {
    if (runningFor === session.signal) return;
    const signal = session.signal;
    runningFor = signal;
    await runTask(command);
    if (runningFor === signal) runningFor = null;
  };
}

/** @param {string[]} ids @param {boolean} enabled */
function enable(ids, enabled) {
  for (const id of ids) byId(id).toggleAttribute("disabled", !enabled);
}

/** @param {KeyboardEvent} event */
function pressShortcut(event) {
  const id = SHORTCUTS[event.code];
  const isBrowserShortcut = event.altKey || ((event.ctrlKey || event.metaKey) && id !== "undo");
  if (!id || isBrowserShortcut || document.querySelector("dialog[open]") || byId(id).hidden) return;
  event.preventDefault();
  byId(id).click();
}
