// Expands a supermove into the single-card moves that it stands for.

import { cardsAt, isHome } from "./board.js";
import { moveErrorOf, turnOf } from "./referee.js";

/** @import { Move, Place, Turn } from "./types.js" */

/**
 * Returns the single-card turns, or the turn itself if single cards cannot reach the same position.
 * @param {Turn} turn @returns {Turn[]}
 */
export function toSingleCards(turn) {
  const { before, move } = turn;
  if (move.cards.length === 1) return [turn];

  /** @param {"cell" | "column"} type @param {unknown[]} piles @returns {Place[]} */
  const emptyOf = (type, piles) =>
    piles
      .map((_, index) => ({ type, index }))
      .filter((place) => cardsAt(before, place).length === 0);
  const cells = emptyOf("cell", before.cells);
  const spare = emptyOf(
    "column",
    before.rules.empty_columns === "kings" ? [] : before.columns,
  ).filter((column) => JSON.stringify(column) !== JSON.stringify(move.to));
  if (bestSplit(move.cards.length, cells.length, spare.length).cost === Infinity) return [turn];

  const singles = [];
  let board = before;
  for (const single of moveRun(move, cells, spare)) {
    // Moving the run's highest card can set off autoplay, which may send parked cards home.
    if (isHome(board, single.cards[0])) continue;
    if (moveErrorOf(board, single)) return [turn];
    singles.push(turnOf(board, single));
    board = singles[singles.length - 1].after;
  }
  return JSON.stringify(board) === JSON.stringify(turn.after) ? singles : [turn];
}

/**
 * Moves a run one card at a time, parking cards in the free `cells` and the `spare` empty columns.
 * @param {Move} move @param {Place[]} cells @param {Place[]} spare @returns {Move[]}
 */
function moveRun({ cards, from, to }, cells, spare) {
  const { aside } = bestSplit(cards.length, cells.length, spare.length);
  if (aside === 0) {
    const parked = cards.slice(1).reverse();
    return [
      ...parked.map((card, at) => ({ cards: [card], from, to: cells[at] })),
      { cards: [cards[0]], from, to },
      ...parked.map((card, at) => ({ cards: [card], from: cells[at], to })).reverse(),
    ];
  }
  const [column, ...others] = spare;
  return [
    { cards: cards.slice(-aside), from, to: column },
    { cards: cards.slice(0, -aside), from, to },
    { cards: cards.slice(-aside), from: column, to },
  ].flatMap((part) => moveRun(part, cells, others));
}

/**
 * Finds the cheapest way to move a run. `cost` is the number of single moves, and `aside` is how
 * many cards to park in a spare column first.
 * @param {number} length @param {number} cells @param {number} spare
 * @returns {{cost: number, aside: number}}
 */
function bestSplit(length, cells, spare) {
  if (length <= cells + 1) return { cost: 2 * length - 1, aside: 0 };
  let best = { cost: Infinity, aside: 0 };
  for (let aside = 1; spare > 0 && aside < length; aside++) {
    const [parked, rest] = [aside, length - aside].map(
      (part) => bestSplit(part, cells, spare - 1).cost,
    );
    if (2 * parked + rest < best.cost) best = { cost: 2 * parked + rest, aside };
  }
  return best;
}
