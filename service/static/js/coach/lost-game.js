// Explains a lost game unasked: once it is known to be lost, and after every further move.

import { t } from "../language.js";
import { session } from "../session.js";
import { runTask, showMessage, topic } from "./message.js";
import { rescueLostGame, showNoWin } from "./no-win.js";

/** The earliest state of the game on screen that was proved lost. @type {Game | null} */
let lost = null;
/** The signal of the last position that was explained. @type {AbortSignal | null} */
let explained = null;

export function installLostGame() {
  session.on("judged", (verdict) => {
    if (verdict === "unsolvable" && !isStillLost()) lost = session.game;
  });
  session.on("change", () => {
    if (isStillLost()) showMessage({ topic: "lost", title: t("lost.title") });
  });
  session.on("inspected", ({ won, no_moves }) => {
    const isDeadEnd = no_moves && !won;
    if (!isDeadEnd && !isStillLost()) return;
    // In a daily deal the solver counts as help, so the player must ask. There is always a way
    // back, as such a deal starts winnable.
    const isDaily = Boolean(session.game.date);
    const actions = isDaily
      ? [{ label: "lost.rescue", run: () => rescueLostGame(), main: true }]
      : [];
    showMessage({ topic: "lost", title: t(isDeadEnd ? "stuck.title" : "lost.title"), actions });
    if (!isDaily) explainLoss();
  });
}

/** Asks why the game is lost, and shows that unless another message has come meanwhile. */
export function explainLoss() {
  if (explained === session.signal) return;
  explained = session.signal;
  runTask(async () => {
    const answer = await session.askSolver("hint");
    const isWanted = ["idle", "lost"].includes(topic());
    if (answer.verdict === "unsolvable" && isWanted) await showNoWin(answer);
  });
}

/** Whether the game on screen continues the lost one, under the same rules. */
function isStillLost() {
  const { id, rules, moves } = session.game;
  if (lost?.id !== id || lost.rules !== rules) return false;
  return lost.moves.every((move, index) => move === moves[index]);
}
