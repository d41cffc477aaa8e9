/**
 * Node's threads, or undefined in a browser. It is no import, which a bundler would trip over.
 * @type {any}
 */
export const nodeThreads = globalThis.Worker
  ? undefined
  : /** @type {any} */ (globalThis).process?.getBuiltinModule?.("node:worker_threads");
