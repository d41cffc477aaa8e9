// Cards, boards and moves as plain data. Nothing here checks that a move is legal; referee.js does.
//
// A *step* is a move as the kernel and the referee write it: the number of the card that moves, and
// the number of what it lands on. It names no column or cell, so it holds for any order of them.

import { rulesAsNumbers } from "./rules.js";

/** @import { Layout, Move, Place, Position, Board } from "./types.js" */

export const SUITS = /** @type {const} */ (["C", "D", "H", "S"]);
/** A card's number is its index in this list. */
export const DECK = [..."A23456789TJQK"].flatMap((rank) => SUITS.map((suit) => rank + suit));
export const NUMBERS = new Map(DECK.map((card, number) => [card, number]));

// What a step lands on, when that is not a card.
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
/** @param {Board} board @param {string} card */
export const isHome = (board, card) => rankOf(card) <= board.foundations[suitOf(card)];
/** @param {Board} board */
export const cardsInCells = (board) => board.cells.filter((card) => card !== null);
/** @param {Board} board */
export const isWon = (board) => SUITS.every((suit) => board.foundations[suit] === 13);

/** A deep copy, which the caller may change. @param {Position} position @returns {Position} */
export function positionOf({ columns, cells, foundations }) {
  return {
    columns: columns.map((column) => [...column]),
    cells: [...cells],
    foundations: { ...foundations },
  };
}

/**
 * A cache key, equal for boards that differ only in the order of their columns and cells.
 * @param {Board} board
 */
export function keyOf(board) {
  const columns = board.columns.map((cards) => cards.join("")).sort();
  return [Object.values(board.rules), cardsInCells(board).sort(), columns].join("|");
}

/** The cards in `place`, with the playable one last. @param {Board} board @param {Place} place */
export function cardsAt(board, place) {
  if (place.type === "column") return board.columns[place.index];
  if (place.type === "cell") return [board.cells[place.index] ?? []].flat();
  return DECK.filter((card) => suitOf(card) === place.suit && isHome(board, card));
}

/**
 * The board after `move`, without autoplay.
 * @param {Board} board @param {Move} move @returns {Board}
 */
export function afterMove(board, { cards, from, to }) {
  const [columns, cells] = [[...board.columns], [...board.cells]];
  const foundations = { ...board.foundations };
  if (from.type === "column") columns[from.index] = columns[from.index].slice(0, -cards.length);
  else if (from.type === "cell") cells[from.index] = null;
  else foundations[from.suit] -= 1;

  if (to.type === "column") columns[to.index] = [...columns[to.index], ...cards];
  else if (to.type === "cell") cells[to.index] = cards[0];
  else foundations[to.suit] += 1;
  return { columns, cells, foundations, rules: board.rules };
}

/** The card that `move` lands on in a column. @param {Board} board @param {Move} move */
export function landingCard(board, { to }) {
  return to.type === "column" ? (board.columns[to.index].at(-1) ?? null) : null;
}

/** Converts a move to a step. @param {Board} board @param {Move} move */
export function stepOf(board, move) {
  const onto = landingCard(board, move);
  const spot = { cell: CELL, foundation: HOME, column: EMPTY_COLUMN }[move.to.type];
  return [numberOf(move.cards[0]), onto ? numberOf(onto) : spot];
}

/**
 * Converts a step to a move. A step to a cell or an empty column takes the first free one.
 * @param {Board} board @param {number} number @param {number} onto @returns {Move}
 */
export function moveFor(board, number, onto) {
  const { columns, cells } = board;
  const card = DECK[number];
  const top = onto === EMPTY_COLUMN ? undefined : DECK[onto];
  /** @type {Place} */
  let to = homeOf(card);
  if (onto === CELL) to = { type: "cell", index: cells.indexOf(null) };
  else if (onto !== HOME)
    to = { type: "column", index: columns.findIndex((column) => column.at(-1) === top) };

  const index = columns.findIndex((cards) => cards.includes(card));
  if (index >= 0) {
    const cards = columns[index].slice(columns[index].indexOf(card));
    return { cards, from: { type: "column", index }, to };
  }
  if (isHome(board, card)) return { cards: [card], from: homeOf(card), to };
  return { cards: [card], from: { type: "cell", index: cells.indexOf(card) }, to };
}

/** @param {Board} board @returns {Layout} */
export function layoutOf(board) {
  return {
    rules: rulesAsNumbers(board.rules),
    piles: [cardsInCells(board), ...board.columns].map((cards) => cards.map(numberOf)),
    home: SUITS.map((suit) => board.foundations[suit]),
  };
}
