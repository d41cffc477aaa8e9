// Wins and proved losses by position, so that one hint continues another.

/** @import { Plan } from "./types.js" */
/** @typedef {Omit<Plan, "table">} Known */

const CAPACITY = 5000;

export class Lines {
  /** The one that was used last comes last. @type {Map<string, Known>} */
  #known = new Map();

  /** @param {string} key */
  get(key) {
    const known = this.#known.get(key);
    return known && this.offer(key, known);
  }

  /**
   * Gives what is now kept. As a line only ever gets shorter, hints cannot go in circles.
   * @param {string} key @param {Known} offered
   */
  offer(key, offered) {
    const earlier = this.#known.get(key) ?? offered;
    const { verdict, line } = offered.line.length < earlier.line.length ? offered : earlier;
    const kept = { verdict, line, effort: Math.max(earlier.effort, offered.effort) };
    this.#known.delete(key);
    this.#known.set(key, kept);
    const [oldest] = this.#known.keys();
    if (this.#known.size > CAPACITY) this.#known.delete(oldest);
    return kept;
  }
}
