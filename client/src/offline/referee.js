// Wraps the referee: the compiled rules of the game, which share no code with the search. The
// JavaScript asks it about every rule.

import { FILLED_CELLS, MOVE_ERRORS } from "../../generated/tables.js";
import { afterMove, DECK, homeOf, layoutOf, moveFor, numberOf, rankOf, stepOf } from "./board.js";
import { rulesAsNumbers } from "./rules.js";
import { loadLayout } from "./wasm.js";

/** @import { Exports, Line, Move, Place, Rules, Board, Turn } from "./types.js" */

/** @type {Exports} */
let referee;

/**
 * One instance serves every coach, since each function below loads its own position first.
 * @param {WebAssembly.Module} module
 */
export async function loadReferee(module) {
  referee = /** @type {Exports} */ ((await WebAssembly.instantiate(module)).exports);
}

/** @param {number} number @param {Rules} rules @returns {Board} */
export function deal(number, rules) {
  loadLayout(referee, { rules: rulesAsNumbers(rules), piles: [], home: [] });
  referee.deal(number);
  /** @param {number} pile */
  const cardsOf = (pile) =>
    Array.from({ length: referee.pile_height(pile) }, (_, at) => DECK[referee.card_at(pile, at)]);

  // The cards go to the preset's cells if those suit the rules, and otherwise to the first cells.
  const [held, usual] = [cardsOf(0), FILLED_CELLS[rules.game]];
  const usualFits = usual.length === held.length && usual.every((index) => index < rules.cells);
  /** @param {number} index */
  const cardIn = (index) => held[usualFits ? usual.indexOf(index) : index] ?? null;
  return {
    columns: Array.from({ length: rules.columns }, (_, index) => cardsOf(1 + index)),
    cells: Array.from({ length: rules.cells }, (_, index) => cardIn(index)),
    foundations: { C: 0, D: 0, H: 0, S: 0 },
    rules,
  };
}

/**
 * The referee's name for the rule that `move` breaks, or null if it is legal.
 * @param {Board} board @param {Move} move
 */
export function moveErrorOf(board, move) {
  loadLayout(referee, layoutOf(board));
  const error = referee.play(...stepOf(board, move));
  return error ? MOVE_ERRORS[error] : null;
}

/** The longest run that may move to `move.to`. @param {Board} board @param {Move} move */
export function runLimit(board, move) {
  loadLayout(referee, layoutOf(board));
  return referee.longest_run(stepOf(board, move)[1]);
}

/** Whether `line` is legal and wins the game. @param {Board} board @param {Line} line */
export function wins(board, line) {
  loadLayout(referee, layoutOf(board));
  if (board.rules.autoplay_at_start) referee.settle();
  for (let at = 0; at < line.length; at += 2) {
    if (referee.play(line[at], line[at + 1])) return false;
    referee.settle();
  }
  return Boolean(referee.is_won());
}

/**
 * Runs autoplay. Returns its moves, in the order that the server lists them, and the result.
 * @param {Board} board @returns {{auto: Move[], after: Board}}
 */
function autoplay(board) {
  /** @type {Move[]} */
  const auto = [];
  let after = board;
  loadLayout(referee, { ...layoutOf(board), piles: [] }); // Only the foundations matter.

  /** @param {string | null | undefined} card @param {Place} from */
  function sendHome(card, from) {
    if (!card || !referee.is_due_home(numberOf(card))) return false;
    const move = { cards: [card], from, to: homeOf(card) };
    auto.push(move);
    after = afterMove(after, move);
    referee.put_home(numberOf(card) & 3, rankOf(card));
    return true;
  }

  for (let counted = -1; counted < auto.length; ) {
    counted = auto.length;
    for (const [index, card] of after.cells.entries()) sendHome(card, { type: "cell", index });
    for (const index of after.columns.keys()) {
      while (sendHome(after.columns[index].at(-1), { type: "column", index }));
    }
  }
  return { auto, after };
}

/**
 * The autoplay that comes before the player's next move. There is none if it waits for that move.
 * @param {Board} board
 */
export const autoplayAtStart = (board) =>
  board.rules.autoplay_at_start ? autoplay(board) : { auto: [], after: board };

/** @param {Board} board */
export const afterAutoplay = (board) => autoplayAtStart(board).after;

/** Whether autoplay has cards to take, but waits for the player's move. @param {Board} board */
export const autoplayIsWaiting = (board) =>
  !board.rules.autoplay_at_start && autoplay(board).auto.length > 0;

/**
 * Plays a legal move and then autoplay.
 * @param {Board} before @param {Move} move @returns {Turn}
 */
export const turnOf = (before, move) => ({ before, move, ...autoplay(afterMove(before, move)) });

/** Yields the turns of a line that is known to be legal. @param {Board} board @param {Line} line */
export function* turnsOf(board, line) {
  let before = afterAutoplay(board);
  for (let at = 0; at < line.length; at += 2) {
    const turn = turnOf(before, moveFor(before, line[at], line[at + 1]));
    yield turn;
    before = turn.after;
  }
}
