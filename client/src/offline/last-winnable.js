// Finds the last position of a lost game from which it could still be won.

import { keyOf } from "./board.js";
import { autoplayCanLose } from "./decisions.js";
import { afterAutoplay, autoplayAtStart } from "./referee.js";

/**
 * @import { Planner } from "./planner.js"
 * @import { Board, Game } from "./types.js"
 * @typedef {{index: number, proved: boolean}} Point `index` is -1 if no win was found. `proved` is
 *   false if time ran out on a later position, which might be winnable too.
 */

/**
 * Returns that position, the one before it, and how many of the caller's entries to take back. It
 * returns null if no win was found.
 * @param {Game} game @param {Planner} planner
 */
export async function findLastWinnable({ entries, sent, earlier }, planner) {
  const boards = earlier ?? entries.map(({ turn }) => turn.before);
  const candidate = await lastWinnableInHistory(boards, planner);
  const { index, proved } = earlier
    ? await lastWinnableInUndoStack(boards, candidate, planner)
    : candidate;
  if (index < 0) return null;
  const count = earlier ? earlier.length - index : sent - entries[index].index;
  return { board: boards[index], previous: boards[index - 1], count, proved };
}

/**
 * Normally every position before a winnable one is winnable too, which allows a binary search. That
 * does not hold across a move that escapes a losing autoplay, so the game is split at such moves,
 * and the parts are searched from the last to the first.
 * @param {Board[]} boards @param {Planner} planner @returns {Promise<Point>}
 */
async function lastWinnableInHistory(boards, planner) {
  let proved = true;
  for (let end = boards.length; end > 0; ) {
    let start = end - 1;
    while (start > 0 && !escapesAutoplay(boards[start - 1], boards[start])) start -= 1;
    const { winnable, lost } = await bisect(boards.slice(start, end), planner);
    proved &&= lost === winnable + 1;
    if (winnable >= 0) return { index: start + winnable, proved };
    end = start;
  }
  return { index: -1, proved };
}

/**
 * Returns the last index with a win (-1 if none) and the first with a proved loss. The last board
 * is tried first, since the last move is usually the one that lost the game.
 * @param {Board[]} boards @param {Planner} planner
 */
async function bisect(boards, planner) {
  let winnable = -1;
  let lost = boards.length;
  let notWon = boards.length;
  for (let index = lost - 1; winnable < index; index = Math.floor((winnable + notWon) / 2)) {
    // One proof may take far longer than all the others.
    const { verdict } = await planner.plan(boards[index], "fast", 0.8);
    if (verdict === "solvable") winnable = index;
    else notWon = index;
    if (verdict === "unsolvable") lost = index;
  }
  return { winnable, lost };
}

/**
 * Searches every board after the candidate. Nothing shows that each entry of an undo stack follows
 * from the one before by legal moves, so the binary search proves nothing about them.
 * @param {Board[]} boards @param {Point} candidate @param {Planner} planner
 * @returns {Promise<Point>}
 */
async function lastWinnableInUndoStack(boards, candidate, planner) {
  let proved = true;
  for (let index = boards.length - 1; index > candidate.index; index -= 1) {
    const { verdict } = await planner.plan(boards[index], "fast", 0.5);
    if (verdict === "solvable") return { index, proved };
    proved &&= verdict === "unsolvable";
  }
  return { index: candidate.index, proved };
}

/**
 * Whether a move was played in place of an autoplay that could have lost the game. A history has
 * such moves only if it is `listed`, and so is played literally.
 * @param {Board} before @param {Board} after
 */
function escapesAutoplay(before, after) {
  if (!autoplayCanLose(before)) return false;
  const due = autoplayAtStart(before);
  const next = afterAutoplay({ ...after, rules: before.rules });
  return due.auto.length > 0 && keyOf(due.after) !== keyOf(next);
}
