// Wraps a Web Worker or a Node worker thread that replies to one message at a time.

import { THREAD } from "../../../generated/programs.js";
import { nodeThreads } from "./node.js";

/** @type {string | undefined} */
let scriptUrl;

export class Thread {
  /** @type {{resolve: (answer: unknown) => void, reject: (reason: unknown) => void} | undefined} */
  #pending;
  /** @type {any} */
  #worker;
  /** @type {{reason: unknown} | undefined} */
  #ended;

  constructor() {
    /** @param {unknown} answer */
    const answered = (answer) => {
      this.#worker.unref?.(); // An idle thread must not keep Node running.
      this.#pending?.resolve(answer);
    };
    if (nodeThreads) {
      this.#worker = new nodeThreads.Worker(THREAD, { eval: true, execArgv: [] });
      this.#worker
        .on("message", answered)
        .on("error", (/** @type {Error} */ error) => this.end(error));
    } else {
      // The script is loaded from a blob, so that a new worker can start with no network.
      scriptUrl ??= URL.createObjectURL(new Blob([THREAD], { type: "text/javascript" }));
      this.#worker = new Worker(scriptUrl);
      this.#worker.onmessage = (/** @type {MessageEvent} */ event) => answered(event.data);
      this.#worker.onerror = (/** @type {ErrorEvent} */ event) =>
        this.end(new Error(event.message ?? "The page's policy must allow worker-src blob:"));
    }
  }

  /** @param {unknown} message @returns {Promise<any>} */
  ask(message) {
    return new Promise((resolve, reject) => {
      if (this.#ended) return reject(this.#ended.reason);
      this.#pending = { resolve, reject };
      this.#worker.ref?.();
      this.#worker.postMessage(message);
    });
  }

  /** Terminates the thread, and rejects any pending `ask` with `reason`. @param {unknown} reason */
  end(reason) {
    this.#ended = { reason };
    this.#worker.terminate();
    this.#pending?.reject(reason);
  }
}
