// The script that runs in the search thread. The first message holds the compiled kernel, and every
// later one asks for a search.

import { kernelImports, loadLayout, readLine } from "../wasm.js";
import { nodeThreads } from "./node.js";

/**
 * @import { Exports, SearchRequest, SearchResult, Verdict } from "../types.js"
 * @typedef {{module: WebAssembly.Module, firstBytes: number, mostBytes: number}} SetUp
 */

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
  const { memory, imports } = kernelImports(firstBytes, mostBytes);
  const kernel = /** @type {Exports} */ (new WebAssembly.Instance(module, imports).exports);

  /** @param {SearchRequest} request @returns {SearchResult} */
  return ({ layout, weights, width, widens, seconds, positions }) => {
    const started = performance.now();
    loadLayout(kernel, layout);
    new Int32Array(memory.buffer, kernel.weights_address()).set(weights);
    const outcome = kernel.search(width, Number(widens), seconds, positions, mostBytes);
    const verdict = VERDICTS[1 + outcome];
    const isWin = verdict === "solvable";
    return {
      verdict,
      line: isWin ? readLine(kernel, memory) : new Uint8Array(),
      trapped: kernel.trapped_card(),
      shortest: isWin && Boolean(kernel.line_is_shortest()),
      positions: kernel.positions_searched(),
      seconds: (performance.now() - started) / 1000,
      heldBytes: memory.buffer.byteLength,
    };
  };
}
