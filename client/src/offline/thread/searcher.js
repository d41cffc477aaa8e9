// Runs searches one after another in a separate thread, so that the game never freezes.

import { LIMITS } from "../../../generated/tables.js";
import { Thread } from "./thread.js";

/** @import { SearchRequest, SearchResult } from "../types.js" */

/** WebAssembly memory cannot shrink, so a thread that has grown beyond this size is replaced. */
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

  /** Returns the search thread, and starts one if there is none. */
  async start() {
    if (this.#thread) return this.#thread;
    const thread = new Thread();
    this.#thread = thread;
    await thread.ask(this.#setUp);
    return thread;
  }

  /**
   * Queues a search. It is cancelled, whether waiting or running, by `callerSignal` or `close()`.
   * @param {SearchRequest} request @param {AbortSignal} [callerSignal]
   * @returns {Promise<SearchResult>}
   */
  search(request, callerSignal) {
    const signals = callerSignal ? [callerSignal, this.#closing.signal] : [this.#closing.signal];
    return new Promise((resolve, reject) => {
      let isRunning = false;
      /** @param {Event} event */
      const stop = ({ target }) => {
        const { reason } = /** @type {AbortSignal} */ (target);
        if (isRunning) this.#endThread(reason); // The only way to stop running WebAssembly.
        reject(reason);
      };
      callerSignal?.throwIfAborted();
      for (const signal of signals) signal.addEventListener("abort", stop);

      this.#queue = this.#queue
        .then(() => {
          for (const signal of signals) signal.throwIfAborted();
          isRunning = true;
          return this.#run(request);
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

  /** @param {SearchRequest} request */
  async #run(request) {
    try {
      /** @type {SearchResult} */
      const result = await (await this.start()).ask(request);
      if (result.heldBytes > KEPT_BYTES) this.#endThread();
      return result;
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
