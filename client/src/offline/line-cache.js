// A least-recently-used cache of wins and proved losses by position, so that each hint continues
// the line of the one before.

/** @import { Plan } from "./types.js" */
/** @typedef {Omit<Plan, "board">} CachedLine */

const CAPACITY = 5000;

export class LineCache {
  /** Ordered from least to most recently used. @type {Map<string, CachedLine>} */
  #known = new Map();

  /** @param {string} key */
  get(key) {
    const known = this.#known.get(key);
    return known && this.offer(key, known);
  }

  /**
   * Stores `offered` unless the cached line is as short, and returns what is now cached. Since a
   * position's line only ever gets shorter, hints cannot go in circles.
   * @param {string} key @param {CachedLine} offered
   */
  offer(key, offered) {
    const earlier = this.#known.get(key) ?? offered;
    const { verdict, line, trapped } =
      offered.line.length < earlier.line.length ? offered : earlier;
    const kept = {
      verdict,
      line,
      trapped,
      thoroughness: Math.max(earlier.thoroughness, offered.thoroughness),
    };
    this.#known.delete(key);
    this.#known.set(key, kept);
    const [oldest] = this.#known.keys();
    if (this.#known.size > CAPACITY) this.#known.delete(oldest);
    return kept;
  }
}
