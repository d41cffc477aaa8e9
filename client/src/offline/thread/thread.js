// A Web Worker, or Node's own kind, that answers one message at a time.

import { THREAD } from "../../../generated/programs.js";
import { nodeThreads } from "./node.js";

/** @type {string | undefined} */
let address;

export class Thread {
  /** @type {{resolve: (answer: unknown) => void, reject: (reason: unknown) => void} | undefined} */
  #asked;
  /** @type {any} */
  #worker;
  /** @type {{reason: unknown} | undefined} */
  #ended;

  constructor() {
    /** @param {unknown} answer */
    const answered = (answer) => {
      this.#worker.unref?.(); // An idle thread must not keep Node running.
      this.#asked?.resolve(answer);
    };
    if (nodeThreads) {
      this.#worker = new nodeThreads.Worker(THREAD, { eval: true, execArgv: [] });
      this.#worker.on("message", answered).on("error", (/** @type {Error} */ it) => this.end(it));
    } else {
      // From memory, so that another can be started with the network off.
      address ??= URL.createObjectURL(new Blob([THREAD], { type: "text/javascript" }));
      this.#worker = new Worker(address);
      this.#worker.onmessage = (/** @type {MessageEvent} */ event) => answered(event.data);
      this.#worker.onerror = (/** @type {ErrorEvent} */ event) =>
        this.end(new Error(event.message ?? "The page's policy must allow worker-src blob:"));
    }
  }

  /** @param {unknown} message @returns {Promise<any>} */
  ask(message) {
    return new Promise((resolve, reject) => {
      if (this.#ended) return reject(this.#ended.reason);
      this.#asked = { resolve, reject };
      this.#worker.ref?.();
      this.#worker.postMessage(message);
    });
  }

  /** @param {unknown} reason For the answer that is still awaited, if one is. */
  end(reason) {
    this.#ended = { reason };
    this.#worker.terminate();
    this.#asked?.reject(reason);
  }
}
