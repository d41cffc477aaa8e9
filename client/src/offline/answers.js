// Builds the parts of an answer, in the same JSON shapes as the HTTP API.

import { landingCard, positionOf } from "./board.js";
import { formatMessage, N_ } from "./messages.js";
import { autoplayAtStart } from "./referee.js";

/**
 * @import { Language } from "./languages.js"
 * @import { Planner } from "./planner.js"
 * @import { Move, Place, Plan, Board, Turn } from "./types.js"
 */

/** @param {number} number @param {Board} board */
export function dealJson(number, board) {
  const numbering = /** @type {const} */ ("microsoft");
  return { deal: number, numbering, position: positionOf(board), rules: { ...board.rules } };
}

/** The fields that describe the game that was asked about. @param {Board} board */
export function gameFields(board) {
  return {
    position: positionOf(board),
    rules: { ...board.rules },
    auto_before: autoplayAtStart(board).auto,
    foundations_inferred: false,
    warnings: [],
  };
}

/** The fields that every search's answer has. @param {Plan} plan @param {Planner} planner */
export function searchFields({ verdict, board }, { work: { positions, seconds, cached } }) {
  const milliseconds = Math.round(seconds * 1e5) / 100;
  return { verdict, search: { positions, milliseconds, cached }, ...gameFields(board) };
}

/** @param {Turn} turn @param {Language} lang */
export function moveJson({ before, move, auto }, lang) {
  const onto = landingCard(before, move);
  const text = formatMessage(lang, sentenceFor(move, onto), { cards: move.cards, onto });
  return { ...move, onto, auto, notation: notationOf(move, onto), text };
}

/** @param {Move} move @param {string | null} onto */
function sentenceFor({ from, to }, onto) {
  if (from.type === "foundation") {
    return onto
      ? N_("Take {cards} back from the foundation and put it on {onto}")
      : N_("Take {cards} back from the foundation into an empty column");
  }
  if (to.type === "foundation") return N_("Move {cards} to the foundation");
  if (to.type === "cell") return N_("Move {cards} to a free cell");
  return onto ? N_("Put {cards} on {onto}") : N_("Move {cards} to an empty column");
}

/** The move in standard notation, such as `4a`. @param {Move} move @param {string | null} onto */
function notationOf({ cards, from, to }, onto) {
  /** @param {Place} place */
  const name = (place) =>
    place.type === "foundation"
      ? "h"
      : { column: "1234567890", cell: "abcdefgk" }[place.type][place.index];
  const suit = from.type === "foundation" ? from.suit : "";
  const count = cards.length > 1 && !onto ? `v${cards.length.toString(16)}` : "";
  return name(from) + suit + name(to) + count;
}
