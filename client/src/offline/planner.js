// Finds the wins that one question needs: a kept one if it is good enough, or else by a search.

import { PLANS, POLICIES, RUN_LIMITS, WEIGHTS } from "../../generated/tables.js";
import { settled, wins } from "./referee.js";
import { cardsInCells, isWon, keyOf, layoutOf, rankOf, stepHome } from "./table.js";

/**
 * @import { Lines } from "./lines.js"
 * @import { Order, Outcome, Plan, Table, Turn } from "./types.js"
 */

// How hard a shorter line was looked for. `best` counts for more the longer it may take.
const FAST = 0;
const NORMAL = 1;
export const UTMOST = Infinity; // The win is the shortest, or there is none.

const NO_LINE = new Uint8Array();

export class Planner {
  /** The searching that the answer has taken. */
  work = { positions: 0, seconds: 0, cached: true };

  #lines;
  #search;
  #effort;
  #seconds;

  /**
   * @param {Lines} lines @param {(order: Order) => Promise<Outcome>} search
   * @param {string} effort @param {number} seconds For all its searches together.
   */
  constructor(lines, search, effort, seconds) {
    this.#lines = lines;
    this.#search = search;
    this.#effort = effort;
    this.#seconds = seconds;
  }

  /**
   * With one of `parts` equal shares of the time that is left. Any win has been replayed.
   * @param {Table} table @returns {Promise<Plan>}
   */
  async plan(table, effort = this.#effort, parts = 1) {
    const start = settled(table);
    const seconds = (this.#seconds - this.work.seconds) / parts;
    const wanted = { fast: FAST, normal: NORMAL }[effort] ?? NORMAL + 1 + Math.max(seconds, 0);
    let known = this.#lookUp(start);
    if (!known || known.effort < wanted) {
      this.work.cached = false;
      if (seconds > 0) known = (await this.#searchAndKeep(start, effort, seconds, wanted)) ?? known;
    }
    if (known?.verdict === "solvable" && !wins(table, known.line)) {
      throw new Error(`The kernel gave a line that does not win from ${keyOf(table)}`);
    }
    return { table, ...(known ?? { verdict: "unknown", line: NO_LINE, effort: FAST }) };
  }

  /** Keeps the rest of `plan` wherever a player may stop along it. @param {Plan} plan @param {Turn[]} turns */
  passOn(plan, turns) {
    for (const [index, { after }] of turns.entries()) {
      const line = plan.line.subarray(2 * (index + 1));
      if (!isWon(after)) this.#lines.offer(keyOf(after), { ...plan, line });
    }
  }

  /** @param {Table} start @returns {Omit<Plan, "table"> | undefined} */
  #lookUp(start) {
    if (!isWon(start) && !canFinish(start)) return this.#lines.get(keyOf(start));
    const offered = { verdict: "solvable", line: finishingLine(start), effort: UTMOST };
    return this.#lines.offer(keyOf(start), /** @type {Omit<Plan, "table">} */ (offered));
  }

  /** @param {Table} start @param {string} effort @param {number} seconds @param {number} wanted */
  async #searchAndKeep(start, effort, seconds, wanted) {
    const { game, cells, autoplay, runs } = start.rules;
    const [first, short, width] =
      PLANS[game][cells][POLICIES.indexOf(autoplay)][RUN_LIMITS.indexOf(runs)];
    const { verdict, line, shortest, ...took } = await this.#search({
      layout: layoutOf(start),
      weights: [...WEIGHTS[first], ...WEIGHTS[short]],
      width: effort === "fast" ? 0 : width,
      widens: effort === "best",
      seconds,
    });
    this.work.positions += took.positions;
    this.work.seconds += took.seconds;
    if (verdict === "unknown") return null;

    const cutShort = effort === "normal" && took.seconds >= seconds;
    const isFinal = shortest || verdict === "unsolvable";
    const rank = cutShort ? FAST : wanted;
    return this.#lines.offer(keyOf(start), { verdict, line, effort: isFinal ? UTMOST : rank });
  }
}

/** Cards are left, and none lies on a lower one. @param {Table} table */
export function canFinish(table) {
  /** @param {string[]} cards */
  const descends = (cards) => cards.slice(1).every((card, at) => rankOf(card) <= rankOf(cards[at]));
  return !isWon(table) && table.columns.every(descends);
}

/** Every card home: the lowest first, and the uncovered one of equals. @param {Table} table */
function finishingLine(table) {
  const piles = [...table.columns, ...cardsInCells(table).map((card) => [card])];
  const cards = piles.flatMap((pile) =>
    pile.map((card, at) => ({ card, under: pile.length - at })),
  );
  cards.sort(
    (one, other) =>
      rankOf(one.card) - rankOf(other.card) ||
      one.under - other.under ||
      (one.card < other.card ? -1 : 1),
  );
  return Uint8Array.from(cards.flatMap(({ card }) => stepHome(card)));
}
