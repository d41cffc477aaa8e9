// Inspects each new position, and shows a message if the game is won, can be finished at once, or
// was dealt with a warning.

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
import { review } from "./review.js";
import { suggestedMove } from "./suggestion.js";

export function installOutcome() {
  session.on("change", () => runTask(() => keepTrying(() => session.inspect())));
  session.on("inspected", ({ won, can_finish }) => {
    if (won) showWin();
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
