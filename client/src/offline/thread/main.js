// The script that runs in the search thread. The first message holds the compiled kernel, and every
// later one asks for a search.

import { loadLayout } from "../load-layout.js";
import { nodeThreads } from "./node.js";

/**
 * @import { Exports, SearchRequest, SearchResult, Verdict } from "../types.js"
 * @typedef {{module: WebAssembly.Module, firstBytes: number, mostBytes: number}} SetUp
 */

const PAGE_BYTES = 65_536;
/** @type {Verdict[]} */
const VERDICTS = ["unsolvable", "unknown", "solvable"];

const port = nodeThreads?.parentPort ?? globalThis;
/** @type {((request: SearchRequest) => SearchResult) | undefined} */
let search;

port.onmessage = (/** @type {MessageEvent} */ { data }) => {
  const result = search?.(data);
  search ??= load(data);
  port.postMessage(result);
};

/** Instantiates the kernel, and returns the function that runs one search. @param {SetUp} setUp */
function load({ module, firstBytes, mostBytes }) {
  // The kernel limits what it allocates. The maximum here also covers memory lost to fragmentation.
  const pages = { initial: firstBytes / PAGE_BYTES, maximum: mostBytes / PAGE_BYTES };
  const memory = new WebAssembly.Memory(pages);

  /** @param {number} _clock @param {bigint} _precision @param {number} address */
  function clock_time_get(_clock, _precision, address) {
    const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
    new DataView(memory.buffer).setBigUint64(address, nanoseconds, true);
    return 0;
  }
  const imports = { env: { memory }, wasi_snapshot_preview1: { clock_time_get } };
  const kernel = /** @type {Exports} */ (new WebAssembly.Instance(module, imports).exports);

  /** @param {SearchRequest} request @returns {SearchResult} */
  return ({ layout, weights, width, widens, seconds, positions }) => {
    const started = performance.now();
    loadLayout(kernel, layout);
    new Int32Array(memory.buffer, kernel.weights_address()).set(weights);
    const outcome = kernel.search(width, Number(widens), seconds, positions, mostBytes);
    const verdict = VERDICTS[1 + outcome];
    const isWin = verdict === "solvable";
    const length = isWin ? 2 * kernel.line_length() : 0;
    return {
      verdict,
      line: new Uint8Array(memory.buffer, kernel.line_address(), length).slice(),
      shortest: isWin && Boolean(kernel.line_is_shortest()),
      positions: kernel.positions_searched(),
      seconds: (performance.now() - started) / 1000,
      heldBytes: memory.buffer.byteLength,
    };
  };
}
