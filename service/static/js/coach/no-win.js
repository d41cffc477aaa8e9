// Tells the player that a search found no win and why, and offers the way back if there is one.

import { autoplayed, before, historyOf, movesMade, undoPresses } from "../game.js";
import { sentences, t } from "../language.js";
import { openNewDeal } from "../panels/new-deal.js";
import { session } from "../session.js";
import { table } from "../table/table.js";
import { blameAutoplay, withoutRiskyAutoplay } from "./autoplay.js";
import { showMessage } from "./message.js";
import { playRescue } from "./play-rescue.js";
import { goBack } from "./suggestion.js";

/** @typedef {Pick<Schemas["Hint"], "verdict" | "undo" | "trapped">} NoWin */

/** @param {NoWin} answer */
export async function showNoWin(answer) {
  const { verdict, undo, trapped } = answer;
  if (verdict === "unknown") {
    // The search ran out of time. The game may still be winnable, so never call it lost.
    return showMessage({ topic: "unknown", title: t("unknown.title"), text: t("unknown.text") });
  }
  const blame = await askIfAutoplayLost(answer);
  if (blame) {
    const { text, action } = blame;
    return showMessage({ topic: "lost", title: t("autoplay.title"), text, actions: [action] });
  }
  showMessage({
    topic: "lost",
    title: t(undo ? "lost.title" : "lost.never"),
    text: undo
      ? sentences(trapped?.text ?? null, takeBackText(undo))
      : sentences(trapped?.text ?? t("lost.text")),
    actions: undo
      ? [
          { label: "lost.rescue", run: () => rescueLostGame(undo), main: true },
          { label: "lost.back", run: () => goBack(lastWinnable(undo), undo.better_move) },
        ]
      : [{ label: "new", run: openNewDeal, main: true }],
    onReplaced: () => table.mark("trapped", []),
  });
  if (trapped) table.mark("trapped", [table.card(trapped.card)]);
}

/** @param {NoWin} answer */
async function askIfAutoplayLost(answer) {
  const manual = withoutRiskyAutoplay();
  /** @type {NoWin} */
  const { verdict, undo } = manual ? await session.askSolver("hint", manual) : answer;
  const game = manual ?? session.game;
  return blameAutoplay(game, verdict, undo?.proved ? historyOf(game).at(-undo.count) : undefined);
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
 * @param {Schemas["Undo"]} [known]
 */
export async function rescueLostGame(known) {
  /** @type {NoWin} */
  const answer = known?.rescue
    ? { verdict: "unsolvable", undo: known, trapped: null }
    : await session.askSolver("rescue");
  const { undo } = answer;
  if (undo?.rescue) playRescue(lastWinnable(undo), undo.rescue);
  else await showNoWin(answer);
}
