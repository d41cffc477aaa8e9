// Runs searches one after another on a thread of their own, so that the game never freezes.

import { LIMITS } from "../../../generated/tables.js";
import { Thread } from "./thread.js";

/** @import { Order, Outcome } from "../types.js" */

/** WebAssembly gives no memory back, so a thread that has grown beyond this is replaced. */
const KEPT_BYTES = 32 * 2 ** 20;

export class Searcher {
  /** @type {Thread | null} */
  #thread = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #closing = new AbortController();
  #setUp;

  /** @param {WebAssembly.Module} module @param {number} memoryMb */
  constructor(module, memoryMb) {
    this.#setUp = { module, firstBytes: LIMITS.firstBytes, mostBytes: memoryMb * 2 ** 20 };
  }

  async start() {
    if (this.#thread) return this.#thread;
    const thread = new Thread();
    this.#thread = thread;
    await thread.ask(this.#setUp);
    return thread;
  }

  /** @param {Order} order @param {AbortSignal} [wanted] @returns {Promise<Outcome>} */
  search(order, wanted) {
    const signals = wanted ? [wanted, this.#closing.signal] : [this.#closing.signal];
    return new Promise((resolve, reject) => {
      let isRunning = false;
      /** @param {Event} event */
      const stop = ({ target }) => {
        const { reason } = /** @type {AbortSignal} */ (target);
        if (isRunning) this.#endThread(reason); // Nothing else stops WebAssembly.
        reject(reason);
      };
      wanted?.throwIfAborted();
      for (const signal of signals) signal.addEventListener("abort", stop);

      this.#queue = this.#queue
        .then(() => {
          for (const signal of signals) signal.throwIfAborted();
          isRunning = true;
          return this.#run(order);
        })
        .then(resolve, reject)
        .finally(() => {
          for (const signal of signals) signal.removeEventListener("abort", stop);
        });
    });
  }

  close() {
    this.#closing.abort();
    this.#closing = new AbortController();
    this.#endThread();
  }

  /** @param {Order} order */
  async #run(order) {
    try {
      /** @type {Outcome} */
      const outcome = await (await this.start()).ask(order);
      if (outcome.heldBytes > KEPT_BYTES) this.#endThread();
      return outcome;
    } catch (error) {
      this.#endThread();
      throw error;
    }
  }

  /** @param {unknown} [reason] */
  #endThread(reason) {
    this.#thread?.end(reason);
    this.#thread = null;
  }
}
