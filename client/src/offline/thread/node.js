const { Deno, Worker, process } = /** @type {any} */ (globalThis);

/**
 * Node's `worker_threads` module, or undefined where a Web Worker runs the search. Deno has Web
 * Workers too, but they cannot run a classic script. The module is not loaded with `import`,
 * because a bundler for the browser would fail to resolve that.
 * @type {any}
 */
export const nodeThreads =
  Worker && !Deno ? undefined : process?.getBuiltinModule?.("node:worker_threads");
