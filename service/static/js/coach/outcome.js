// Has each new position inspected, and speaks up at a win, a dead end or a free finish.

import { movesMade } from "../game.js";
import { t } from "../language.js";
import { showResults } from "../panels/daily.js";
import { openNewDeal } from "../panels/new-deal.js";
import { session } from "../session.js";
import { fanOut } from "../table/effects.js";
import { afterPlayback } from "../table/playback.js";
import { rescue } from "./rescue.js";
import { review } from "./review.js";
import { suggestedMove } from "./suggestion.js";
import { attempt, say } from "./voice.js";

export function installOutcome() {
  session.on("change", () => attempt(() => session.inspect()));
  session.on("inspected", ({ won, no_moves, can_finish }) => {
    if (won) celebrate();
    else if (no_moves) sayDeadEnd();
    else if (can_finish && !suggestedMove()) {
      say({ topic: "good", title: t("finish.title"), text: t("finish.text") });
    }
  });
}

export function finish() {
  return session.onceInspected((inspection) => {
    if (inspection.can_finish) session.play(...inspection.finish);
  });
}

function celebrate() {
  const count = movesMade(session.game);
  const next = session.game.date
    ? { label: "daily.results", run: showResults, main: true }
    : { label: "new", run: openNewDeal, main: true };
  const actions = [next, { label: "review", run: review, disabled: count === 0 }];
  say({ topic: "won", title: t("won.title"), text: t("won.text", { count }), actions });
  afterPlayback(fanOut);
}

function sayDeadEnd() {
  const actions = [{ label: "stuck.rescue", run: rescue, main: true }];
  say({ topic: "stuck", title: t("stuck.title"), text: t("stuck.text"), actions });
}
