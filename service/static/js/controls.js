// The buttons and switches beside the table, and their keys.

import { hint } from "./coach/hint.js";
import { finish } from "./coach/outcome.js";
import { rescue } from "./coach/rescue.js";
import { review } from "./coach/review.js";
import { walkThroughSolution } from "./coach/solution.js";
import { attempt } from "./coach/voice.js";
import { preferredAutoplay } from "./deals.js";
import { byId } from "./dom.js";
import { movesMade, undone, withAutoplay } from "./game.js";
import { openDaily } from "./panels/daily.js";
import { openNewDeal } from "./panels/new-deal.js";
import { openShare } from "./panels/share.js";
import { session } from "./session.js";
import { save } from "./storage.js";

const COMMANDS = {
  undo: () => session.show(undone(session.game)),
  hint,
  rescue,
  finish,
  solution: walkThroughSolution,
  review,
  new: openNewDeal,
  daily: openDaily,
  share: openShare,
};

// By the key's place, so that they work in a Russian layout too.
const SHORTCUTS = { KeyZ: "undo", KeyH: "hint", KeyR: "rescue", KeyF: "finish", KeyN: "new" };

export function installControls() {
  for (const [id, command] of Object.entries(COMMANDS)) {
    byId(id).addEventListener("click", () => attempt(command));
  }
  addEventListener("keydown", pressShortcut);

  byId("autoplay").addEventListener("change", ({ target }) => {
    save("autoplay", target.checked);
    session.show(withAutoplay(session.game, preferredAutoplay()));
  });

  session.on("change", () => {
    byId("autoplay").checked = session.game.rules.autoplay === "safe";
    enable(["share", "autoplay", "hint", "rescue", "solution"], true);
    enable(["undo", "review"], movesMade(session.game) > 0);
  });
  session.on("inspected", ({ won, can_finish }) => {
    enable(["hint", "rescue", "solution"], !won);
    byId("finish").hidden = !can_finish;
    byId("rescue").hidden = can_finish;
  });
}

function enable(ids, enabled) {
  for (const id of ids) byId(id).disabled = !enabled;
}

function pressShortcut(event) {
  const id = SHORTCUTS[event.code];
  const forBrowser = event.altKey || ((event.ctrlKey || event.metaKey) && id !== "undo");
  if (!id || forBrowser || document.querySelector("dialog[open]") || byId(id).hidden) return;
  event.preventDefault();
  byId(id).click();
}
