// Where the cards lie. They are moved as told: what is legal is the referee's to say.

import { POLICIES, RUN_LIMITS, TRAITS } from "../../generated/tables.js";

/** @import { Layout, Move, Place, Position, Rules, Table } from "./types.js" */

export const SUITS = /** @type {const} */ (["C", "D", "H", "S"]);
/** A card's number is its place here. */
export const DECK = [..."A23456789TJQK"].flatMap((rank) => SUITS.map((suit) => rank + suit));
export const NUMBERS = new Map(DECK.map((card, number) => [card, number]));

// What a step goes onto, if not a card.
const CELL = 61;
const HOME = 62;
const EMPTY_COLUMN = 63;

/** @param {string} card */
export const numberOf = (card) => NUMBERS.get(card) ?? -1;
/** @param {string} card */
export const rankOf = (card) => (numberOf(card) >> 2) + 1;
/** @param {string} card */
export const suitOf = (card) => SUITS[numberOf(card) & 3];
/** @param {string} card @returns {Place} */
export const homeOf = (card) => ({ type: "foundation", suit: suitOf(card) });
/** @param {Table} table @param {string} card */
export const isHome = (table, card) => rankOf(card) <= table.foundations[suitOf(card)];
/** @param {Table} table */
export const cardsInCells = (table) => table.cells.filter((card) => card !== null);
/** @param {Table} table */
export const isWon = (table) => SUITS.every((suit) => table.foundations[suit] === 13);

/** A copy, which the caller may keep and change. @param {Position} position @returns {Position} */
export function positionOf({ columns, cells, foundations }) {
  return {
    columns: columns.map((it) => [...it]),
    cells: [...cells],
    foundations: { ...foundations },
  };
}

/** Equal for tables that differ only in the order of their columns and cells. @param {Table} table */
export function keyOf(table) {
  const columns = table.columns.map((cards) => cards.join("")).sort();
  return [Object.values(table.rules), cardsInCells(table).sort(), columns].join("|");
}

/** The playable card comes last. @param {Table} table @param {Place} place */
export function cardsAt(table, place) {
  if (place.type === "column") return table.columns[place.index];
  if (place.type === "cell") return [table.cells[place.index] ?? []].flat();
  return DECK.filter((card) => suitOf(card) === place.suit && isHome(table, card));
}

/** @param {Table} table @param {Move} move @returns {Table} */
export function moved(table, { cards, from, to }) {
  const [columns, cells] = [[...table.columns], [...table.cells]];
  const foundations = { ...table.foundations };
  if (from.type === "column") columns[from.index] = columns[from.index].slice(0, -cards.length);
  else if (from.type === "cell") cells[from.index] = null;
  else foundations[from.suit] -= 1;

  if (to.type === "column") columns[to.index] = [...columns[to.index], ...cards];
  else if (to.type === "cell") cells[to.index] = cards[0];
  else foundations[to.suit] += 1;
  return { columns, cells, foundations, rules: table.rules };
}

/** The card that `move` lands on in a column. @param {Table} table @param {Move} move */
export function landingCard(table, { to }) {
  return to.type === "column" ? (table.columns[to.index].at(-1) ?? null) : null;
}

/** A move by its cards alone, as two numbers. @param {Table} table @param {Move} move */
export function stepOf(table, move) {
  const onto = landingCard(table, move);
  const spot = { cell: CELL, foundation: HOME, column: EMPTY_COLUMN }[move.to.type];
  return [numberOf(move.cards[0]), onto ? numberOf(onto) : spot];
}

/** @param {string} card */
export const stepHome = (card) => [numberOf(card), HOME];

/**
 * The move that a step means here. The first free cell or column stands for the rest.
 * @param {Table} table @param {number} number @param {number} onto @returns {Move}
 */
export function moveFor(table, number, onto) {
  const { columns, cells } = table;
  const card = DECK[number];
  const top = onto === EMPTY_COLUMN ? undefined : DECK[onto];
  /** @type {Place} */
  let to = homeOf(card);
  if (onto === CELL) to = { type: "cell", index: cells.indexOf(null) };
  else if (onto !== HOME)
    to = { type: "column", index: columns.findIndex((it) => it.at(-1) === top) };

  const index = columns.findIndex((cards) => cards.includes(card));
  if (index >= 0) {
    const cards = columns[index].slice(columns[index].indexOf(card));
    return { cards, from: { type: "column", index }, to };
  }
  if (isHome(table, card)) return { cards: [card], from: homeOf(card), to };
  return { cards: [card], from: { type: "cell", index: cells.indexOf(card) }, to };
}

/** @param {Rules} rules */
export function rulesAsNumbers({ game, cells, take_back, autoplay, runs }) {
  const { dealt_to_cells, by_suit, kings_only } = TRAITS[game];
  const flags = [by_suit, kings_only, take_back].map(Number);
  return [cells, dealt_to_cells, ...flags, POLICIES.indexOf(autoplay), RUN_LIMITS.indexOf(runs)];
}

/** @param {Table} table @returns {Layout} */
export function layoutOf(table) {
  return {
    rules: rulesAsNumbers(table.rules),
    piles: [...table.columns, cardsInCells(table)].map((cards) => cards.map(numberOf)),
    home: SUITS.map((suit) => table.foundations[suit]),
  };
}
