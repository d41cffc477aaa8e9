// Remembers which positions the offline coach's advice has led to.
//
// The server and the offline coach each continue only their own winning line. If they answered in
// alternation, each could undo the other's move for ever. So once the player is on the offline
// coach's line, fallback.js keeps to that line.

/**
 * @import { Move, MoveToPlay, Position, Rules } from "../types/index.js"
 *
 * @typedef {object} Advice The fields of a hint, a rescue or a solution that matter here.
 * @property {Position} position
 * @property {MoveToPlay[]} auto_before
 * @property {Rules} rules
 * @property {Move | null} [move]
 * @property {Move[]} [moves]
 * @property {number | null} [moves_left]
 * @property {any} [undo]
 */

const CAPACITY = 5000;

export class OfflineLines {
  /** Position keys, from the oldest to the newest. @type {Set<string>} */
  #keys = new Set();

  /**
   * Records every position at which a player who follows the offline `advice` may stop.
   * @param {Advice} advice
   */
  record(advice) {
    const { rules, undo } = advice;
    const { position, auto_before } = undo ?? advice;
    const moves = undo ? (undo.rescue?.moves ?? [undo.better_move ?? []].flat()) : movesOf(advice);
    let reached = play(position, auto_before);
    if (undo) this.#add(keyOf(reached, rules));
    for (const move of moves) {
      reached = play(reached, [move, ...move.auto]);
      this.#add(keyOf(reached, rules));
    }
  }

  /** Whether `advice` is about a recorded position. @param {Advice} advice */
  includes({ position, auto_before, rules }) {
    return Boolean(position) && this.#keys.has(keyOf(play(position, auto_before), rules));
  }

  /** @param {string} key */
  #add(key) {
    this.#keys.delete(key);
    this.#keys.add(key);
    const [oldest] = this.#keys;
    if (this.#keys.size > CAPACITY) this.#keys.delete(oldest);
  }
}

/**
 * Whether two answers about one position give the same moves, with the same number left after them.
 * @param {Advice} one @param {Advice} other
 */
export function isSameAdvice(one, other) {
  /** @param {Advice} advice */
  const summary = (advice) =>
    [advice.moves_left, movesOf(advice).map((move) => move.notation)].join();
  return summary(one) === summary(other);
}

/** @param {Advice} advice */
const movesOf = ({ move, moves }) => moves ?? (move ? [move] : []);

/**
 * The columns and the cells after `moves`. The foundations are left out, as they hold the rest.
 * @param {Omit<Position, "foundations">} position @param {MoveToPlay[]} moves
 */
function play(position, moves) {
  const columns = position.columns.map((cards) => [...cards]);
  const cells = [...position.cells];
  for (const { cards, from, to } of moves) {
    if (from.type === "column") columns[from.index].splice(-cards.length);
    if (from.type === "cell") cells[from.index] = null;
    if (to.type === "column") columns[to.index].push(...cards);
    if (to.type === "cell") cells[to.index] = cards[0];
  }
  return { columns, cells };
}

/**
 * A key that ignores the order of the columns, the cells and the rules' fields.
 * @param {Omit<Position, "foundations">} position @param {Rules} rules
 */
function keyOf({ columns, cells }, rules) {
  return [Object.entries(rules), columns, cells]
    .map((list) => [...list].sort().join(" "))
    .join("|");
}
