/**
 * Node's `worker_threads` module, or undefined in a browser. It is not loaded with `import`,
 * because a bundler for the browser would fail to resolve that.
 * @type {any}
 */
export const nodeThreads = globalThis.Worker
  ? undefined
  : /** @type {any} */ (globalThis).process?.getBuiltinModule?.("node:worker_threads");
