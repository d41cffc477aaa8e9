// The compiled referee, which shares nothing with the search. All that the rules say comes from it.

import { FOULS, TRAITS } from "../../generated/tables.js";
import { layOut } from "./lay-out.js";
import {
  DECK,
  homeOf,
  layoutOf,
  moved,
  moveFor,
  numberOf,
  rankOf,
  rulesAsNumbers,
  SUITS,
  stepOf,
} from "./table.js";

/** @import { Exports, Line, Move, Place, Rules, Table, Turn } from "./types.js" */

/** @type {Exports} */
let referee;

/** It keeps nothing between calls, so one serves every coach. @param {WebAssembly.Module} module */
export async function seatReferee(module) {
  referee = /** @type {Exports} */ ((await WebAssembly.instantiate(module)).exports);
}

/** @param {number} number @param {Rules} rules @returns {Table} */
export function deal(number, rules) {
  referee.begin(...rulesAsNumbers(rules));
  referee.deal(number);
  /** @param {number} pile */
  const cardsOf = (pile) =>
    Array.from({ length: referee.pile_height(pile) }, (_, at) => DECK[referee.card_at(pile, at)]);

  const { cell_spacing } = TRAITS[rules.game];
  const held = cardsOf(8);
  const spacing = (held.length - 1) * cell_spacing < rules.cells ? cell_spacing : 1;
  return {
    columns: Array.from({ length: 8 }, (_, pile) => cardsOf(pile)),
    cells: Array.from({ length: rules.cells }, (_, index) => held[index / spacing] ?? null),
    foundations: { C: 0, D: 0, H: 0, S: 0 },
    rules,
  };
}

/** The name of what is wrong with `move`, or null. @param {Table} table @param {Move} move */
export function foulOf(table, move) {
  layOut(referee, layoutOf(table));
  const foul = referee.play(...stepOf(table, move));
  return foul ? FOULS[foul] : null;
}

/** The most cards that could go where `move` leads. @param {Table} table @param {Move} move */
export function runLimit(table, move) {
  layOut(referee, layoutOf(table));
  return referee.longest_run(stepOf(table, move)[1]);
}

/** @param {Table} table @param {Line} line */
export function wins(table, line) {
  layOut(referee, layoutOf(table));
  referee.settle();
  for (let at = 0; at < line.length; at += 2) {
    if (referee.play(line[at], line[at + 1])) return false;
    referee.settle();
  }
  return Boolean(referee.is_won());
}

/** @param {Table} table */
function showFoundations({ rules, foundations }) {
  const home = SUITS.map((suit) => foundations[suit]);
  layOut(referee, { rules: rulesAsNumbers(rules), piles: [], home });
}

/** Whether `turn` sends home a card that no other could still need. @param {Turn} turn */
export function isHarmless({ before, move }) {
  showFoundations(before);
  return move.to.type === "foundation" && Boolean(referee.is_harmless(numberOf(move.cards[0])));
}

/**
 * The automatic moves that are due, in the order that the server lists them.
 * @param {Table} table @returns {{auto: Move[], after: Table}}
 */
export function autoplay(table) {
  /** @type {Move[]} */
  const auto = [];
  let after = table;
  showFoundations(table);

  /** @param {string | null | undefined} card @param {Place} from */
  function sendHome(card, from) {
    if (!card || !referee.is_due_home(numberOf(card))) return false;
    const move = { cards: [card], from, to: homeOf(card) };
    auto.push(move);
    after = moved(after, move);
    referee.put_home(numberOf(card) & 3, rankOf(card));
    return true;
  }

  for (let known = -1; known < auto.length; ) {
    known = auto.length;
    for (const [index, card] of after.cells.entries()) sendHome(card, { type: "cell", index });
    for (const index of after.columns.keys()) {
      while (sendHome(after.columns[index].at(-1), { type: "column", index }));
    }
  }
  return { auto, after };
}

/** @param {Table} table */
export const settled = (table) => autoplay(table).after;

/** A legal move with its autoplay. @param {Table} before @param {Move} move @returns {Turn} */
export const turnOf = (before, move) => ({ before, move, ...autoplay(moved(before, move)) });

/** A win that was replayed, one turn at a time. @param {Table} table @param {Line} line */
export function* turnsOf(table, line) {
  let before = settled(table);
  for (let at = 0; at < line.length; at += 2) {
    const turn = turnOf(before, moveFor(before, line[at], line[at + 1]));
    yield turn;
    before = turn.after;
  }
}
