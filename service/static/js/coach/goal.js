// Marks the card of a suggested move's goal, until the goal is reached or the player plays otherwise.

import { played, stateKey } from "../game.js";
import { session } from "../session.js";
import { table } from "../table/table.js";

/** The `stateKey` of each position in which the marked goal stands. @type {string[]} */
let standsIn = [];

export function installGoal() {
  session.on("change", () => standsIn.includes(stateKey(session.game)) || markGoal(null));
}

/** @param {Move | null} move */
export function markGoal(move) {
  const { game } = session;
  const goal = move?.goal;
  standsIn = goal
    ? [game, ...(goal.moves_ahead > 0 ? [played(game, move)] : [])].map(stateKey)
    : [];
  table.mark("goal", goal ? [table.card(goal.card)] : []);
}
