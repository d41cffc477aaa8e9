// The parts of an answer, in the API's shapes.

import { autoplay } from "./referee.js";
import { landingCard, positionOf } from "./table.js";
import { N_, say } from "./words.js";

/**
 * @import { Planner } from "./planner.js"
 * @import { Move, Place, Plan, Table, Turn } from "./types.js"
 */

/** @param {Table} table */
export function aboutGame(table) {
  return {
    position: positionOf(table),
    rules: { ...table.rules },
    auto_before: autoplay(table).auto,
    foundations_inferred: false,
    warnings: [],
  };
}

/** @param {Plan} plan @param {Planner} planner */
export function searched({ verdict, table }, { work: { positions, seconds, cached } }) {
  const milliseconds = Math.round(seconds * 1e5) / 100;
  return { verdict, search: { positions, milliseconds, cached }, ...aboutGame(table) };
}

/** @param {Turn} turn @param {string} lang */
export function moveJson({ before, move, auto }, lang) {
  const onto = landingCard(before, move);
  const text = say(lang, sentenceFor(move, onto), { cards: move.cards, onto });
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

/** @param {Move} move @param {string | null} onto */
function notationOf({ cards, from, to }, onto) {
  /** @param {Place} place */
  const name = (place) =>
    place.type === "foundation"
      ? "h"
      : { column: "12345678", cell: "abcdefgk" }[place.type][place.index];
  const suit = from.type === "foundation" ? from.suit : "";
  const count = cards.length > 1 && !onto ? `v${cards.length.toString(16)}` : "";
  return name(from) + suit + name(to) + count;
}
