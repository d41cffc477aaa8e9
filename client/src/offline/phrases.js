// The sentences that describe moves, goals and rescues, as freecell/coach/phrases.py chooses them.

import { SENTENCES } from "../../generated/tables.js";
import { isWon } from "./board.js";
import { formatMessage, N_ } from "./messages.js";

/**
 * @import { Language } from "./languages.js"
 * @import { Board, Goal, Move } from "./types.js"
 */

/** @param {Language} lang @param {Move} move @param {string | null} onto */
export function moveText(lang, move, onto) {
  return formatMessage(lang, templateFor(move, onto), { cards: move.cards, onto });
}

/** @param {Move} move @param {string | null} onto */
function templateFor({ from, to }, onto) {
  if (from.type === "foundation") {
    return onto
      ? N_("Take {cards} back from the foundation and put it on {onto}")
      : N_("Take {cards} back from the foundation into an empty column");
  }
  if (to.type === "foundation") return N_("Move {cards} to the foundation");
  if (to.type === "cell") return N_("Move {cards} to a free cell");
  return onto ? N_("Put {cards} on {onto}") : N_("Move {cards} to an empty column");
}

/** @param {Language} lang @param {Goal} goal @param {Move} move */
export function goalText(lang, { kind, card, moves_ahead: count }, move) {
  if (kind === "sends_home" && move.to.type === "foundation") {
    return formatMessage(lang, N_("It is the next card for its foundation"));
  }
  const { goals, when } = SENTENCES;
  const template = when[Math.min(count, when.length - 1)];
  return formatMessage(lang, goals[kind][count ? "later" : "now"], {
    card,
    when: { template, count },
  });
}

/**
 * What `count` moves have gained or, by the last one's `goal`, are about to.
 * @param {Language} lang @param {number} count @param {Board} before @param {Board} after
 * @param {Goal} goal
 */
export function summaryText(lang, count, before, after, { kind, card, moves_ahead: more }) {
  if (isWon(after)) {
    return formatMessage(lang, N_("In {count:# move|# moves}, the game is won"), { count });
  }
  const had = assetsOf(before);
  const reached = [kind === "sends_home" && !more, kind === "empties_column" && !more, false];
  const gains = assetsOf(after)
    .map((has, at) => ({
      template: SENTENCES.gains[at],
      count: Math.max(has - had[at], Number(reached[at])),
    }))
    .filter((gain) => gain.count > 0);
  return gains.length > 0
    ? formatMessage(lang, N_("In {count:# move|# moves}, {gains}"), { count, gains })
    : formatMessage(lang, SENTENCES.goals[kind].ahead, { count, card, more });
}

/** The numbers of cards at home, empty columns and free cells. @param {Board} board */
function assetsOf({ foundations, columns, cells }) {
  return [
    Object.values(foundations).reduce((sum, rank) => sum + rank),
    columns.filter((cards) => cards.length === 0).length,
    cells.filter((card) => card === null).length,
  ];
}
