// Marks the card of a suggested move's goal. The mark stays after that move, unless it reaches the
// goal. After any other move, only the next hint can say what the goal is.

import { played, stateKey } from "../game.js";
import { session } from "../session.js";
import { table } from "../table/table.js";

/** The `stateKey` of each position in which the marked goal stands. @type {string[]} */
let markedStates = [];

export function installGoal() {
  session.on("change", () => markedStates.includes(stateKey(session.game)) || markGoal(null));
}

/** @param {Move | null} move */
export function markGoal(move) {
  const { game } = session;
  const goal = move?.goal;
  markedStates = goal
    ? [game, ...(goal.moves_ahead > 0 ? [played(game, move)] : [])].map(stateKey)
    : [];
  table.mark("goal", goal ? [table.card(goal.card)] : []);
}
