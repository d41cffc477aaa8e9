// Finds the wins that one request needs: from the cache if a good enough one is there, and
// otherwise by searching.

import { cardsInCells, isWon, keyOf, rankOf, stepHome } from "./board.js";
import { afterAutoplay, autoplayIsWaiting, wins } from "./referee.js";
import { searchRequest } from "./search-request.js";

/**
 * @import { CachedLine, LineCache } from "./line-cache.js"
 * @import { Board, Plan, Search, Turn } from "./types.js"
 */

// Thoroughness says how hard a search has looked for a shorter line. Higher is harder.
const FAST = 0;
const NORMAL = 1;
/** No search can improve on this: the win is the shortest, or there is none. */
export const FINAL = Infinity;

const NO_LINE = new Uint8Array();

export class Planner {
  /** The total of this request's searches. */
  work = { positions: 0, seconds: 0, cached: true };

  #lines;
  #search;
  #effort;
  #seconds;

  /**
   * @param {LineCache} lines @param {Search} search
   * @param {string} effort
   * @param {number} seconds The time limit for all of the request's searches together.
   */
  constructor(lines, search, effort, seconds) {
    this.#lines = lines;
    this.#search = search;
    this.#effort = effort;
    this.#seconds = seconds;
  }

  /**
   * Finds a win from `board`, searching for at most `fraction` of the remaining time.
   * The referee replays every win before it is returned.
   * @param {Board} board @returns {Promise<Plan>}
   */
  async plan(board, effort = this.#effort, fraction = 1) {
    const start = afterAutoplay(board);
    const seconds = (this.#seconds - this.work.seconds) * fraction;
    let known = this.#lookUp(start);
    if (!known || known.thoroughness < thoroughnessAtLimit(effort, seconds)) {
      this.work.cached = false;
      if (seconds > 0) known = await this.#searchAndCache(start, effort, seconds, known);
    }
    if (known?.verdict === "solvable" && !wins(board, known.line)) {
      throw new Error(`The kernel gave a line that does not win from ${keyOf(board)}`);
    }
    return { board, ...(known ?? { verdict: "unknown", line: NO_LINE, thoroughness: FAST }) };
  }

  /**
   * Caches the rest of `plan` after each of `turns`, since the player may stop at any of them.
   * @param {Plan} plan @param {Turn[]} turns
   */
  cacheRest(plan, turns) {
    for (const [index, { after }] of turns.entries()) {
      const line = plan.line.subarray(2 * (index + 1));
      if (!isWon(after)) this.#lines.offer(keyOf(after), { ...plan, line });
    }
  }

  /** @param {Board} start @returns {CachedLine | undefined} */
  #lookUp(start) {
    const needsNoSearch = isWon(start) || (canFinish(start) && !autoplayIsWaiting(start));
    if (!needsNoSearch) return this.#lines.get(keyOf(start));
    const offered = { verdict: "solvable", line: finishingLine(start), thoroughness: FINAL };
    return this.#lines.offer(keyOf(start), /** @type {CachedLine} */ (offered));
  }

  /**
   * Returns the better of the search's result and `known`, the line that was already cached.
   * @param {Board} start @param {string} effort @param {number} seconds
   * @param {CachedLine} [known]
   */
  async #searchAndCache(start, effort, seconds, known) {
    const request = searchRequest(start, effort, { seconds });
    const { verdict, line, shortest, ...took } = await this.#search(request);
    this.work.positions += took.positions;
    this.work.seconds += took.seconds;

    let thoroughness = thoroughnessAtLimit(effort, seconds);
    if (verdict === "unknown") {
      // Record the fruitless search with the known line, or every following hint would repeat it.
      return known && this.#lines.offer(keyOf(start), { ...known, thoroughness });
    }
    if (shortest || verdict === "unsolvable") thoroughness = FINAL;
    else if (effort === "normal" && took.seconds < seconds) thoroughness = NORMAL;
    return this.#lines.offer(keyOf(start), { verdict, line, thoroughness });
  }
}

/**
 * The thoroughness of a search that uses up its time limit. A `normal` one lies between `FAST` and
 * `NORMAL` by its limit, so that it is repeated only for a request that allows more time.
 * @param {string} effort @param {number} seconds
 */
function thoroughnessAtLimit(effort, seconds) {
  const limit = Math.max(seconds, 0);
  if (effort === "fast") return FAST;
  return effort === "normal" ? (NORMAL * limit) / (limit + 1) : NORMAL + 1 + limit;
}

/**
 * Whether the game is not yet won, but every card can go straight home: none lies on a lower one.
 * @param {Board} board
 */
export function canFinish(board) {
  /** @param {string[]} cards */
  const descends = (cards) => cards.slice(1).every((card, at) => rankOf(card) <= rankOf(cards[at]));
  return !isWon(board) && board.columns.every(descends);
}

/**
 * The line that sends every card home, by rank. Within a rank, the least covered card goes first.
 * @param {Board} board
 */
function finishingLine(board) {
  const piles = [...board.columns, ...cardsInCells(board).map((card) => [card])];
  const cards = piles.flatMap((pile) =>
    pile.map((card, at) => ({ card, depth: pile.length - at })),
  );
  cards.sort(
    (one, other) =>
      rankOf(one.card) - rankOf(other.card) ||
      one.depth - other.depth ||
      (one.card < other.card ? -1 : 1),
  );
  return Uint8Array.from(cards.flatMap(({ card }) => stepHome(card)));
}
