// Spells a supermove out as the single moves that it stands for.

import { TRAITS } from "../../generated/tables.js";
import { foulOf, turnOf } from "./referee.js";
import { cardsAt, isHome } from "./table.js";

/** @import { Move, Place, Turn } from "./types.js" */

/** A move that single cards cannot make stays whole. @param {Turn} turn @returns {Turn[]} */
export function spellOut(turn) {
  const { before, move } = turn;
  if (move.cards.length === 1) return [turn];

  /** @param {"cell" | "column"} type @param {unknown[]} piles @returns {Place[]} */
  const emptyOf = (type, piles) =>
    piles.map((_, index) => ({ type, index })).filter((it) => cardsAt(before, it).length === 0);
  const cells = emptyOf("cell", before.cells);
  const spare = emptyOf(
    "column",
    TRAITS[before.rules.game].kings_only ? [] : before.columns,
  ).filter((column) => JSON.stringify(column) !== JSON.stringify(move.to));
  if (bestSplit(move.cards.length, cells.length, spare.length).cost === Infinity) return [turn];

  const singles = [];
  let table = before;
  for (const single of shift(move, cells, spare)) {
    // Lifting the run's head can set off autoplay, which takes parked cards home.
    if (isHome(table, single.cards[0])) continue;
    if (foulOf(table, single)) return [turn];
    singles.push(turnOf(table, single));
    table = singles[singles.length - 1].after;
  }
  return JSON.stringify(table) === JSON.stringify(turn.after) ? singles : [turn];
}

/** @param {Move} move @param {Place[]} cells @param {Place[]} spare @returns {Move[]} */
function shift({ cards, from, to }, cells, spare) {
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
  ].flatMap((part) => shift(part, cells, others));
}

/**
 * The fewest single moves for a run, and how many of its cards wait in a spare column.
 * @param {number} length @param {number} cells @param {number} spare
 * @returns {{cost: number, aside: number}}
 */
function bestSplit(length, cells, spare) {
  if (length <= cells + 1) return { cost: 2 * length - 1, aside: 0 };
  let best = { cost: Infinity, aside: 0 };
  for (let aside = 1; spare > 0 && aside < length; aside++) {
    const [near, far] = [aside, length - aside].map((it) => bestSplit(it, cells, spare - 1).cost);
    if (2 * near + far < best.cost) best = { cost: 2 * near + far, aside };
  }
  return best;
}
