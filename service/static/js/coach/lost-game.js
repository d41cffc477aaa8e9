// Says that the game is lost once a search has proved it, and after every further move.

import { movesMade } from "../game.js";
import { t } from "../language.js";
import { session } from "../session.js";
import { isIdle, showMessage } from "./message.js";
import { showNoWin } from "./no-win.js";
import { rescue } from "./rescue.js";

/** The earliest state of the game on screen that was proved lost. @type {Game | null} */
let lost = null;

export function installLostGame() {
  session.on("judged", (verdict) => {
    if (verdict !== "unsolvable") return;
    if (!isStillLost()) lost = session.game;
    if (isIdle()) showLost();
  });
  session.on("change", () => isStillLost() && showLost());
}

/** Whether the game on screen continues the lost one, under the same rules. */
function isStillLost() {
  const { id, rules, moves } = session.game;
  if (lost?.id !== id || lost.rules !== rules) return false;
  return lost.moves.every((move, index) => move === moves[index]);
}

function showLost() {
  if (movesMade(session.game) === 0) return showNoWin({ verdict: "unsolvable", undo: null });
  const actions = [{ label: "stuck.rescue", run: rescue, main: true }];
  showMessage({ topic: "lost", title: t("lost.already"), text: t("stuck.text"), actions });
}
