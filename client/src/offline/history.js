// Replays moves that a caller has already played.

import { afterMove, isHome, suitOf } from "./board.js";
import { atMove, IllegalMove } from "./errors.js";
import { checkMove } from "./illegal-moves.js";
import { N_ } from "./messages.js";
import { autoplayAtStart, autoplayIsWaiting, turnOf } from "./referee.js";

/** @import { History, Move, Board } from "./types.js" */

/**
 * Plays `moves` from `start`, and throws an `IllegalMove` at the first one that breaks the rules.
 * A move of a card that autoplay has just sent home is skipped.
 * @param {Board} start @param {Move[]} moves
 * @param {boolean} listed True if `moves` includes the automatic moves. Autoplay is then not run.
 * @returns {History}
 */
export function replay(start, moves, listed) {
  let { auto, after: board } = listed ? { auto: [], after: start } : autoplayAtStart(start);
  let justHome = new Set(auto.map(({ cards }) => cards[0]));
  const autoplayed = new Set(justHome);
  /** @type {History["entries"]} */
  const entries = [];
  for (const [index, move] of moves.entries()) {
    if (goesHome(move) && justHome.delete(move.cards.join())) continue;
    atMove(index, () => {
      checkStillInPlay(board, move, autoplayed);
      checkMove(board, move);
    });
    const turn = listed
      ? {
          before: index ? asAfterAMove(board) : board,
          move,
          auto: [],
          after: afterMove(board, move),
        }
      : turnOf(board, move);
    entries.push({ index, turn });
    board = turn.after;
    justHome = new Set(turn.auto.map(({ cards }) => cards[0]));
    for (const card of justHome) autoplayed.add(card);
  }
  return { entries, board, sent: moves.length };
}

/**
 * `board` under rules in which any automatic moves that are due come first. A `listed` history has
 * positions in the middle of autoplay, where the player cannot move even if autoplay waits at the
 * start.
 * @param {Board} board @returns {Board}
 */
function asAfterAMove(board) {
  if (!autoplayIsWaiting(board)) return board;
  return { ...board, rules: { ...board.rules, autoplay_at_start: true } };
}

/** @param {Move} move */
function goesHome({ cards, from, to }) {
  return from.type !== "foundation" && to.type === "foundation" && to.suit === suitOf(cards[0]);
}

/**
 * Gives a specific error for moving a card that autoplay sent home earlier, which is the usual
 * mistake of a game that has no autoplay of its own.
 * @param {Board} board @param {Move} move @param {Set<string>} autoplayed
 */
function checkStillInPlay(board, { cards, from }, autoplayed) {
  const card = cards.join();
  if (from.type === "foundation" || !autoplayed.has(card) || !isHome(board, card)) return;
  const template = N_(
    "Autoplay has already sent {card} home; to play every move literally, set auto_moves to listed",
  );
  throw new IllegalMove("already_home", template, { card });
}
