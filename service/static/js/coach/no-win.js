// What to tell a player when a search brings no win.

import { autoplayed, before, historyOf, movesMade, undoPresses } from "../game.js";
import { sentences, t } from "../language.js";
import { openNewDeal } from "../panels/new-deal.js";
import { session } from "../session.js";
import { goBack } from "./go-back.js";
import { playRescue } from "./play-rescue.js";
import { say } from "./voice.js";

/** @param {Pick<Schemas["Hint"], "verdict" | "undo">} answer */
export function sayNoWin({ verdict, undo }) {
  if (verdict === "unknown") {
    // Nothing is proved, so never call this game lost.
    say({ topic: "unknown", title: t("unknown.title"), text: t("unknown.text") });
  } else if (undo) {
    const actions = [
      { label: "lost.rescue", run: () => rescueLostGame(undo), main: true },
      { label: "lost.back", run: () => goBack(lastWinnable(undo), undo.better_move) },
    ];
    say({ topic: "lost", title: t("lost.behind"), text: wayBack(undo), actions });
  } else {
    const actions = [{ label: "new", run: openNewDeal, main: true }];
    say({ topic: "lost", title: t("lost.title"), text: t("lost.text"), actions });
  }
}

/** @param {Schemas["Undo"]} undo */
function takenBack({ count }) {
  const history = historyOf(session.game);
  return before(session.game, history[history.length - count]);
}

/** @param {Schemas["Undo"]} undo */
const lastWinnable = (undo) => autoplayed(takenBack(undo), undo.auto_before);

/**
 * The service counts entries of `history`. A player counts presses of Undo, which takes back a
 * whole rescue at once, and a move together with its autoplay.
 * @param {Schemas["Undo"]} undo
 */
function wayBack(undo) {
  const earlier = takenBack(undo);
  const count = undoPresses(session.game, earlier);
  const oneMoveEach = count === movesMade(session.game) - movesMade(earlier);
  return sentences(
    t(oneMoveEach ? "lost.takeBack" : "lost.pressUndo", { count }),
    undo.proved ? null : t("lost.fewer"),
  );
}

/** Goes back and plays on. A hint's `undo` has no moves, so they are fetched. @param {Schemas["Undo"]} known */
async function rescueLostGame(known) {
  /** @type {Pick<Schemas["Rescue"], "verdict" | "undo">} */
  const { verdict, undo } = known.rescue
    ? { verdict: "unsolvable", undo: known }
    : await session.consult("rescue");
  if (undo?.rescue) playRescue(lastWinnable(undo), undo.rescue);
  else sayNoWin({ verdict, undo });
}
