// Finds the last move of a lost game before which the game could still be won.

import { keyOf } from "./board.js";
import { afterAutoplay, autoplayAtStart } from "./referee.js";

/**
 * @import { Planner } from "./planner.js"
 * @import { History, Rules, Turn } from "./types.js"
 */

/**
 * Returns the entry of that move, or null if no win was found. `proved` is false if time ran out on
 * a later position, which might be winnable too.
 *
 * Normally every position before a winnable one is winnable too, which allows a binary search. That
 * does not hold across a move that escapes a losing autoplay, so the game is split at such moves,
 * and the parts are searched from the last to the first.
 * @param {History["entries"]} entries @param {Planner} planner
 */
export async function findLastWinnable(entries, planner) {
  let proved = true;
  for (let end = entries.length; end > 0; ) {
    let start = end - 1;
    while (start > 0 && !escapesAutoplay(entries[start - 1].turn)) start -= 1;
    const part = entries.slice(start, end);
    const { winnable, lost } = await bisect(part, planner);
    proved &&= lost === winnable + 1;
    if (winnable >= 0) return { entry: part[winnable], proved };
    end = start;
  }
  return null;
}

/**
 * Returns the last index with a win (-1 if none) and the first with a proved loss. The last entry
 * is tried first, since the last move is usually the one that lost the game.
 * @param {History["entries"]} entries @param {Planner} planner
 */
async function bisect(entries, planner) {
  let winnable = -1;
  let lost = entries.length;
  let notWon = entries.length;
  for (let index = lost - 1; winnable < index; index = Math.floor((winnable + notWon) / 2)) {
    // Allow 80% of the remaining time, since one proof may take far longer than all the others.
    const { verdict } = await planner.plan(entries[index].turn.before, "fast", 1.25);
    if (verdict === "solvable") winnable = index;
    else notWon = index;
    if (verdict === "unsolvable") lost = index;
  }
  return { winnable, lost };
}

/**
 * Whether the move was played in place of an autoplay that could have lost the game. Only a
 * `listed` history has such moves, because it is played literally.
 * @param {Turn} turn
 */
function escapesAutoplay({ before, after }) {
  if (!autoplayCanLose(before.rules)) return false;
  const due = autoplayAtStart(before);
  const next = afterAutoplay({ ...after, rules: before.rules });
  return due.auto.length > 0 && keyOf(due.after) !== keyOf(next);
}

/** The same test as the kernel's; docs/engine.md explains it. @param {Rules} rules */
function autoplayCanLose({ build, autoplay, take_back }) {
  if (build === "suit") return false;
  return autoplay === "all" || (take_back && ["safe", "safe_or_two_ahead"].includes(autoplay));
}
