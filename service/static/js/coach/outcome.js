// Inspects each new position, and shows a message if the game is won, has no moves left, can be
// finished at once, or was dealt with a warning.

import { showResults } from "../daily/daily.js";
import { movesMade } from "../game.js";
import { sentences, t } from "../language.js";
import { openNewDeal } from "../panels/new-deal.js";
import { explainProblem } from "../problems.js";
import { keepTrying } from "../retrying.js";
import { session } from "../session.js";
import { fanOut } from "../table/effects.js";
import { afterPlayback } from "../table/playback.js";
import { runTask, showMessage } from "./message.js";
import { rescue } from "./rescue.js";
import { review } from "./review.js";
import { suggestedMove } from "./suggestion.js";

export function installOutcome() {
  session.on("change", () => runTask(() => keepTrying(() => session.inspect())));
  session.on("inspected", ({ won, no_moves, can_finish }) => {
    if (won) showWin();
    else if (no_moves) showDeadEnd();
    else if (session.game.warnings?.length && movesMade(session.game) === 0) showWarnings();
    else if (can_finish && !suggestedMove()) {
      showMessage({ topic: "good", title: t("finish.title"), text: t("finish.text") });
    }
  });
}

/** The Finish button: moves all remaining cards to the foundations. */
export function finish() {
  return session.onceInspected((inspection) => {
    if (inspection.can_finish) session.play(...inspection.finish);
  });
}

function showWin() {
  const count = movesMade(session.game);
  const next = session.game.date
    ? { label: "daily.results", run: showResults, main: true }
    : { label: "new", run: openNewDeal, main: true };
  const actions = [next, { label: "review", run: review, disabled: count === 0 }];
  showMessage({ topic: "won", title: t("won.title"), text: t("won.text", { count }), actions });
  afterPlayback(fanOut);
}

function showWarnings() {
  const text = sentences(...(session.game.warnings ?? []).map(explainProblem));
  const actions = [{ label: "warning.edit", run: openNewDeal }];
  showMessage({ topic: "warning", title: t("warning.title"), text, actions });
}

function showDeadEnd() {
  const actions = [{ label: "stuck.rescue", run: rescue, main: true }];
  showMessage({ topic: "stuck", title: t("stuck.title"), text: t("stuck.text"), actions });
}
