// Explains why a move is illegal: it names cards or places that are not there, or it breaks a rule.

import { cardsAt, DECK, landingCard, numberOf, suitOf } from "./board.js";
import { IllegalMove } from "./errors.js";
import { N_ } from "./messages.js";
import { moveErrorOf, runLimit } from "./referee.js";

/** @import { Move, Place, Board } from "./types.js" */

/**
 * The API's error code and message for each of the referee's move errors.
 * @type {Record<string, [string, string]>}
 */
const MESSAGES = {
  TAKE_BACK_NOT_ALLOWED: [
    "take_back_not_allowed",
    N_("{card} cannot leave its foundation; set rules.take_back to true to allow that"),
  ],
  BAD_TAKE_BACK: [
    "take_back_to_column_only",
    N_("Only a foundation's top card can be taken back, and only to a column"),
  ],
  BROKEN_RUN: [
    "not_a_run",
    N_("Cards move together only as a run, and {card} does not fit on {onto}"),
  ],
  MORE_THAN_ONE: ["one_card_only", N_("A cell or a foundation takes one card at a time")],
  NOT_NEXT: [
    "not_next_for_foundation",
    N_("A foundation builds up from the ace, so {needed} goes home before {card}"),
  ],
  NOT_A_KING: ["king_only", N_("In this game only a king fills an empty column, so {card} cannot")],
  NOT_ONE_LOWER: [
    "wrong_rank",
    N_("{card} cannot go on {onto}: a card goes only on one that is one rank higher"),
  ],
  OTHER_SUIT: ["wrong_suit", N_("{card} cannot go on {onto}: in this game columns build by suit")],
  SAME_COLOUR: [
    "same_colour",
    N_("{card} cannot go on {onto}: they are the same colour, and colours must alternate"),
  ],
  RUN_TOO_LONG: [
    "run_too_long",
    N_("A run of {length} cards is too long: the limit here is {limit}"),
  ],
};

/** Throws an `IllegalMove` unless `move` can be played. @param {Board} board @param {Move} move */
export function checkMove(board, move) {
  checkSource(board, move);
  if (move.to.type === "column") checkedCardsAt(board, move.to);
  const error = moveErrorOf(board, move);
  // The referee does not tell one cell or foundation from another, so the target is checked here.
  if (error === null || error === "NO_SUCH_TARGET" || error === "NOT_NEXT") {
    checkTarget(board, move);
  }
  if (error) throw new IllegalMove(...MESSAGES[error], paramsFor(error, board, move));
}

/** @param {Board} board @param {Place} place */
function checkedCardsAt(board, place) {
  const piles = place.type === "cell" ? board.cells : board.columns;
  if (place.type !== "foundation" && place.index >= piles.length) {
    throw new IllegalMove("no_such_place", N_("This game has no {place}"), { place });
  }
  return cardsAt(board, place);
}

/** @param {Board} board @param {Move} move */
function checkSource(board, { cards, from: place, to }) {
  const pile = checkedCardsAt(board, place);
  if (pile.length === 0) {
    throw new IllegalMove("empty_source", N_("There is no card in {place}"), { place });
  }
  if (pile.slice(-cards.length).join() !== cards.join()) {
    const template = N_("Only uncovered cards move, and the last card of {place} is {top}");
    throw new IllegalMove("cards_not_there", template, { cards, place, top: pile.at(-1) });
  }
  if (JSON.stringify(place) === JSON.stringify(to)) {
    throw new IllegalMove("same_place", N_("The move starts and ends in {place}"), { place });
  }
}

/** @param {Board} board @param {Move} move */
function checkTarget(board, { cards: [card], to: place }) {
  const [held] = place.type === "cell" ? checkedCardsAt(board, place) : [];
  if (held) {
    const template = N_("A cell holds one card, and {place} already holds {card}");
    throw new IllegalMove("cell_taken", template, { place, card: held });
  }
  if (place.type === "foundation" && place.suit !== suitOf(card)) {
    const template = N_("A foundation takes one suit, so {card} cannot go to {place}");
    throw new IllegalMove("wrong_foundation", template, { card, place });
  }
}

/**
 * The values for an error's message.
 * @param {string} error @param {Board} board @param {Move} move
 */
function paramsFor(error, board, move) {
  const { cards, to } = move;
  const [card] = cards;
  switch (error) {
    case "BAD_TAKE_BACK":
      return {};
    case "BROKEN_RUN":
      return firstBreak(board, move);
    case "MORE_THAN_ONE":
      return { cards, place: to };
    case "NOT_NEXT":
      return { card, needed: DECK[4 * board.foundations[suitOf(card)] + (numberOf(card) & 3)] };
    case "RUN_TOO_LONG":
      return { length: cards.length, limit: runLimit(board, move) };
    default: {
      const onto = error === "TAKE_BACK_NOT_ALLOWED" ? null : landingCard(board, move);
      return onto ? { card, onto } : { card };
    }
  }
}

/**
 * The first two neighbouring cards of the move that do not form a run.
 * @param {Board} board @param {Move} move
 */
function firstBreak(board, move) {
  const pairs = move.cards.slice(1).map((card, at) => ({ card, onto: move.cards[at] }));
  return pairs.find(({ card, onto }) => {
    const columns = board.columns.map((_, index) => (index === 0 ? [onto, card] : []));
    return moveErrorOf({ ...board, columns }, { ...move, cards: [onto, card] }) === "BROKEN_RUN";
  });
}
