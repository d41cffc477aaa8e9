// Reads and validates positions and moves, in the form that the API's answers use.

import { LIMITS, OPTIONS } from "../../generated/tables.js";
import { DECK, homeOf, isHome, NUMBERS, SUITS } from "./board.js";
import {
  atMove,
  InputError,
  InvalidPosition,
  inEarlier,
  invalidField,
  needsServer,
} from "./errors.js";
import {
  excerpt,
  isIntegerAsText,
  readChoice,
  readInteger,
  readList,
  readObject,
  required,
} from "./fields.js";
import { N_ } from "./messages.js";
import { mostOf } from "./rules.js";

/** @import { Move, Place, Rules, Board } from "./types.js" */

const KING = 13;

/** @param {any} value @returns {number} */
export function readDealNumber(value) {
  if (Number.isInteger(value) && value >= 1 && value <= LIMITS.deal) return value;
  const range = { minimum: 1, maximum: LIMITS.deal };
  if (isIntegerAsText(value, 1, LIMITS.deal)) {
    const template = N_("{field} must be a whole number, and not a text");
    throw new InputError("invalid_deal", template, { ...range, field: "deal" });
  }
  const template = N_("A deal number is a whole number from {minimum} to {maximum}");
  throw new InputError("invalid_deal", template, range);
}

/** @param {unknown} value @param {string} field */
function readCard(value, field) {
  if (Number.isInteger(value) && Math.abs(Number(value)) < 1e9) {
    const template = N_("{field} must be a card, such as QS");
    throw new InputError("bare_numbers", template, { field, text: String(value) });
  }
  if (typeof value !== "string")
    throw invalidField(field, N_("{field} must be a card, such as QS"));
  if (NUMBERS.has(value)) return value;
  const params = { field, text: excerpt(value) };
  throw new InputError("unknown_card", N_("{field}: {text} is not a card"), params);
}

/** @param {unknown} value @param {string} field */
function readCards(value, field) {
  return Array.from(readList(value, field), (card, at) => readCard(card, `${field}[${at}]`));
}

/** @param {unknown} value @param {Rules} rules @returns {Board} */
export function readPosition(value, rules) {
  if (typeof value === "string") throw needsServer("position");
  const given = readObject(value, "position", ["columns", "cells", "foundations"]);
  const piles = readList(required(given.columns, "position.columns"), "position.columns");
  const columns = Array.from(piles, (pile, at) => readCards(pile, `position.columns[${at}]`));
  const held = Array.from(readList(given.cells ?? [], "position.cells"), (card, at) =>
    (card ?? null) === null ? null : readCard(card, `position.cells[${at}]`),
  );
  const home = readObject(given.foundations ?? {}, "position.foundations", SUITS);
  const [C, D, H, S] = SUITS.map((suit) =>
    readInteger(home[suit] ?? 0, `position.foundations.${suit}`, 0, KING),
  );

  if (columns.length !== rules.columns) throw wrongColumnCount(columns.length, rules.columns);
  if (held.length > rules.cells) {
    const template = N_("The position has {found} cells, but rules.cells is {allowed}");
    throw new InvalidPosition("too_many_cells", template, {
      found: held.length,
      allowed: rules.cells,
    });
  }
  const cells = Array.from({ length: rules.cells }, (_, index) => held[index] ?? null);
  return checkDeck({ columns, cells, foundations: { C, D, H, S }, rules });
}

/** Reads a game's undo stack. @param {unknown} value @param {Rules} rules */
export function readEarlier(value, rules) {
  const entries = readList(value, "earlier");
  if (entries.length > LIMITS.earlier) {
    const template = N_("earlier has {found:# position|# positions}; send only the last {limit}");
    const params = { field: "earlier", found: entries.length, limit: LIMITS.earlier };
    throw new InputError("too_many_positions", template, params);
  }
  return Array.from(entries, (entry, index) =>
    inEarlier(index, () => readPosition(typeof entry === "string" ? null : entry, rules)),
  );
}

/** @param {number} found @param {number} expected */
function wrongColumnCount(found, expected) {
  const template = OPTIONS.columns.includes(found)
    ? N_(
        "The position has {found:# column|# columns}, but rules.columns is {expected}. Give every column, even an empty one, or set rules.columns to {found}",
      )
    : N_(
        "The position has {found:# column|# columns}, but rules.columns is {expected}. Give every column, even an empty one. A game has from 4 to 10",
      );
  return new InvalidPosition("wrong_column_count", template, { found, expected });
}

/** Returns `board` if it has each of the 52 cards exactly once. @param {Board} board */
function checkDeck(board) {
  /** @type {Record<string, Place[]>} */
  const places = Object.fromEntries(DECK.map((card) => [card, []]));
  for (const [index, cards] of board.columns.entries()) {
    for (const card of cards) places[card].push({ type: "column", index });
  }
  for (const [index, card] of board.cells.entries()) {
    if (card) places[card].push({ type: "cell", index });
  }
  for (const card of DECK) if (isHome(board, card)) places[card].push(homeOf(card));

  const missing = DECK.filter((card) => places[card].length === 0);
  const duplicates = DECK.filter((card) => places[card].length > 1);
  const [card] = duplicates;
  if (card) {
    const params = { card, places: places[card].slice(0, 2), duplicates, missing };
    throw new InvalidPosition(
      "duplicate_card",
      N_("{card} appears more than once ({places})"),
      params,
    );
  }
  if (missing.length > 0) {
    throw new InvalidPosition("missing_card", N_("Missing cards: {missing}"), { missing });
  }
  return board;
}

/** @param {unknown} value @param {string} field @returns {Place} */
function readPlace(value, field) {
  const given = readObject(required(value, field), field, ["type", "index", "suit"]);
  const kinds = /** @type {const} */ (["column", "cell", "foundation"]);
  const type = readChoice(given.type, `${field}.type`, kinds);
  if (type === "foundation") {
    return {
      type,
      suit: readChoice(required(given.suit, `${field}.suit`), `${field}.suit`, SUITS),
    };
  }
  const last = mostOf(type === "column" ? "columns" : "cells") - 1;
  return {
    type,
    index: readInteger(required(given.index, `${field}.index`), `${field}.index`, 0, last),
  };
}

/**
 * Unknown fields are ignored, so that a move from an answer can be sent back as it is.
 * @param {unknown} value @param {string} field @returns {Move}
 */
function readMove(value, field) {
  if (typeof value === "string") throw needsServer(field);
  const given = readObject(value, field);
  const { length } = readList(required(given.cards, `${field}.cards`), `${field}.cards`);
  if (length < 1 || length > KING) {
    throw invalidField(`${field}.cards`, N_("{field} must hold from 1 to 13 cards"));
  }
  return {
    cards: readCards(given.cards, `${field}.cards`),
    from: readPlace(given.from, `${field}.from`),
    to: readPlace(given.to, `${field}.to`),
  };
}

/** @param {unknown} value @param {string} field */
export function readMoves(value, field) {
  if (typeof value === "string") throw needsServer(field);
  const moves = readList(value ?? [], field);
  if (moves.length > LIMITS.moves) {
    const template = N_("{field} has {found:# move|# moves}, and the limit is {limit}");
    throw new InputError("too_many_moves", template, {
      field,
      found: moves.length,
      limit: LIMITS.moves,
    });
  }
  return Array.from(moves, (move, index) =>
    atMove(index, () => readMove(move, `${field}[${index}]`)),
  );
}
