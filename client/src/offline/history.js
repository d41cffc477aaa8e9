// Replays moves that a caller has already played.

import { checkMove } from "./illegal-moves.js";
import { autoplay, turnOf } from "./referee.js";
import { atMove, IllegalMove } from "./refusals.js";
import { isHome, moved, suitOf } from "./table.js";
import { N_ } from "./words.js";

/** @import { History, Move, Table } from "./types.js" */

/**
 * @param {Table} start @param {Move[]} moves
 * @param {boolean} listed Whether they spell out the automatic ones, so that no autoplay runs.
 * @returns {History}
 */
export function playThrough(start, moves, listed) {
  let { auto, after: table } = listed ? { auto: [], after: start } : autoplay(start);
  let justHome = new Set(auto.map(({ cards }) => cards[0]));
  const autoplayed = new Set(justHome);
  /** @type {History["entries"]} */
  const entries = [];
  for (const [index, move] of moves.entries()) {
    if (goesHome(move) && justHome.delete(move.cards.join())) continue;
    atMove(index, () => {
      checkStillInPlay(table, move, autoplayed);
      checkMove(table, move);
    });
    const turn = listed
      ? { before: table, move, auto: [], after: moved(table, move) }
      : turnOf(table, move);
    entries.push({ index, turn });
    table = turn.after;
    justHome = new Set(turn.auto.map(({ cards }) => cards[0]));
    for (const card of justHome) autoplayed.add(card);
  }
  return { entries, table, sent: moves.length };
}

/** @param {Move} move */
function goesHome({ cards, from, to }) {
  return from.type !== "foundation" && to.type === "foundation" && to.suit === suitOf(cards[0]);
}

/** @param {Table} table @param {Move} move @param {Set<string>} autoplayed */
function checkStillInPlay(table, { cards, from }, autoplayed) {
  const card = cards.join();
  if (from.type === "foundation" || !autoplayed.has(card) || !isHome(table, card)) return;
  const template = N_(
    "Autoplay has already sent {card} home; to play every move literally, set auto_moves to listed",
  );
  throw new IllegalMove("already_home", template, { card });
}
