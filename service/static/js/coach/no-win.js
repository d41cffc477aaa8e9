// Tells the player that a search found no win, and offers to go back if an earlier position has
// one.

import { autoplayed, before, historyOf, movesMade, undoPresses } from "../game.js";
import { sentences, t } from "../language.js";
import { openNewDeal } from "../panels/new-deal.js";
import { session } from "../session.js";
import { showMessage } from "./message.js";
import { playRescue } from "./play-rescue.js";
import { goBack } from "./suggestion.js";

/** @param {Pick<Schemas["Hint"], "verdict" | "undo">} answer */
export function showNoWin({ verdict, undo }) {
  if (verdict === "unknown") {
    // The search ran out of time. The game may still be winnable, so never call it lost.
    showMessage({ topic: "unknown", title: t("unknown.title"), text: t("unknown.text") });
  } else if (undo) {
    const actions = [
      { label: "lost.rescue", run: () => rescueLostGame(undo), main: true },
      { label: "lost.back", run: () => goBack(lastWinnable(undo), undo.better_move) },
    ];
    showMessage({ topic: "lost", title: t("lost.behind"), text: takeBackText(undo), actions });
  } else {
    const actions = [{ label: "new", run: openNewDeal, main: true }];
    showMessage({ topic: "lost", title: t("lost.title"), text: t("lost.text"), actions });
  }
}

/**
 * Returns the game without the moves that the service says to take back.
 * @param {Schemas["Undo"]} undo
 */
function takenBack({ count }) {
  const history = historyOf(session.game);
  return before(session.game, history[history.length - count]);
}

/**
 * The same game as `takenBack`, after the automatic moves that are due there.
 * @param {Schemas["Undo"]} undo
 */
const lastWinnable = (undo) => autoplayed(takenBack(undo), undo.auto_before);

/**
 * Tells the player how far to go back. The service counts entries of `history`, but a player counts
 * presses of Undo, and one press takes back a whole rescue, or a move with its autoplay.
 * @param {Schemas["Undo"]} undo
 */
function takeBackText(undo) {
  const earlier = takenBack(undo);
  const count = undoPresses(session.game, earlier);
  const oneMoveEach = count === movesMade(session.game) - movesMade(earlier);
  return sentences(
    t(oneMoveEach ? "lost.takeBack" : "lost.pressUndo", { count }),
    undo.proved ? null : t("lost.fewer"),
  );
}

/**
 * Goes back to the last winnable position and plays a rescue from there. The `undo` of a hint has
 * no rescue in it, so in that case one is fetched.
 * @param {Schemas["Undo"]} known
 */
async function rescueLostGame(known) {
  /** @type {Pick<Schemas["Rescue"], "verdict" | "undo">} */
  const { verdict, undo } = known.rescue
    ? { verdict: "unsolvable", undo: known }
    : await session.askSolver("rescue");
  if (undo?.rescue) playRescue(lastWinnable(undo), undo.rescue);
  else showNoWin({ verdict, undo });
}
