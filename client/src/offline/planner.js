// Finds the wins that one request needs: from the cache if a good enough one is there, and
// otherwise by searching.

import { DECK, isWon, keyOf } from "./board.js";
import { finishingLine, winWithoutFirstMove } from "./decisions.js";
import { afterAutoplay, autoplayIsWaiting, wins } from "./referee.js";
import { searchRequest } from "./search-request.js";

/**
 * @import { CachedLine, LineCache } from "./line-cache.js"
 * @import { Board, Line, Plan, Search, Turn } from "./types.js"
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
    if (known?.verdict === "solvable") confirmWin(board, known.line);
    return { board, ...(known ?? { verdict: "unknown", line: NO_LINE, thoroughness: FAST }) };
  }

  /**
   * A win at most one move longer than `plan`, whose first move would return to `previous`. It suits
   * only a player who came from there, so it is not cached for the plan's position.
   * @param {Plan} plan @param {Board} previous @returns {Plan | null}
   */
  withoutReturn(plan, previous) {
    // If the line from `previous` is this long, the player may have come here by its hint. The
    // number of moves left must then go on falling.
    const mayBeLonger = (this.#lines.get(keyOf(previous))?.line.length ?? 0) < plan.line.length;
    const maxLength = plan.line.length / 2 + Number(mayBeLonger);
    const line = winWithoutFirstMove(plan.board, plan.line, maxLength);
    if (!line) return null;
    confirmWin(plan.board, line);
    return { ...plan, line, thoroughness: Math.min(plan.thoroughness, NORMAL) };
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
    const line = finishingLine(start);
    const needsNoSearch = isWon(start) || (line.length > 0 && !autoplayIsWaiting(start));
    if (!needsNoSearch) return this.#lines.get(keyOf(start));
    return this.#lines.offer(keyOf(start), { verdict: "solvable", line, thoroughness: FINAL });
  }

  /**
   * Returns the better of the search's result and `known`, the line that was already cached.
   * @param {Board} start @param {string} effort @param {number} seconds
   * @param {CachedLine} [known]
   */
  async #searchAndCache(start, effort, seconds, known) {
    const request = searchRequest(start, effort, { seconds });
    const { verdict, line, trapped, shortest, ...took } = await this.#search(request);
    this.work.positions += took.positions;
    this.work.seconds += took.seconds;

    let thoroughness = thoroughnessAtLimit(effort, seconds);
    if (verdict === "unknown") {
      // Record the fruitless search with the known line, or every following hint would repeat it.
      return known && this.#lines.offer(keyOf(start), { ...known, thoroughness });
    }
    if (shortest || verdict === "unsolvable") thoroughness = FINAL;
    else if (effort === "normal" && took.seconds < seconds) thoroughness = NORMAL;
    return this.#lines.offer(keyOf(start), { verdict, line, trapped: DECK[trapped], thoroughness });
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

/** @param {Board} board @param {Line} line */
function confirmWin(board, line) {
  if (wins(board, line)) return;
  throw new Error(`The kernel gave a line that does not win from ${keyOf(board)}`);
}
