// Builds the parts of an answer, in the same JSON shapes as the HTTP API.

import { landingCard, positionOf } from "./board.js";
import { formatMessage, N_ } from "./messages.js";
import { goalText, moveText } from "./phrases.js";
import { autoplayAtStart } from "./referee.js";

/**
 * @import { Language } from "./languages.js"
 * @import { Planner } from "./planner.js"
 * @import { Goal, Move, Place, Plan, Board, Turn } from "./types.js"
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

/**
 * The fields that every search's answer has.
 * @param {Plan} plan @param {{planner: Planner, lang: Language}} question
 */
export function searchFields({ verdict, board, trapped: card }, { planner, lang }) {
  const { positions, seconds, cached } = planner.work;
  const template = N_("{card} can never reach its foundation");
  const trapped = card ? { card, text: formatMessage(lang, template, { card }) } : null;
  const milliseconds = Math.round(seconds * 1e5) / 100;
  return { verdict, trapped, search: { positions, milliseconds, cached }, ...gameFields(board) };
}

/** @param {Turn} turn @param {Goal} goal @param {Language} lang */
export function moveJson({ before, move, auto }, goal, lang) {
  const onto = landingCard(before, move);
  const [text, goal_text] = [moveText(lang, move, onto), goalText(lang, goal, move)];
  return { ...move, onto, auto, notation: notationOf(move, onto), text, goal, goal_text };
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
