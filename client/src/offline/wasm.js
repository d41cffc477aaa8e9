// Passes data to and from the WebAssembly modules, in the main thread and in the search thread.

/** @import { Exports, Layout, Line } from "./types.js" */

const PAGE_BYTES = 65_536;

/**
 * Copies a position and its rules into the kernel or the referee, which take them in the same way.
 * @param {Exports} wasm @param {Layout} layout
 */
export function loadLayout(wasm, { rules, piles, home }) {
  wasm.begin();
  for (const [index, value] of rules.entries()) wasm.put_rule(index, value);
  for (const [pile, cards] of piles.entries()) for (const card of cards) wasm.put_card(pile, card);
  for (const [suit, rank] of home.entries()) wasm.put_home(suit, rank);
}

/**
 * A new memory for an instance of the kernel, and its imports. The kernel limits what it allocates,
 * but `mostBytes` also covers memory lost to fragmentation.
 * @param {number} firstBytes @param {number} mostBytes
 */
export function kernelImports(firstBytes, mostBytes) {
  const pages = { initial: firstBytes / PAGE_BYTES, maximum: mostBytes / PAGE_BYTES };
  const memory = new WebAssembly.Memory(pages);

  /** @param {number} _clock @param {bigint} _precision @param {number} address */
  function clock_time_get(_clock, _precision, address) {
    const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
    new DataView(memory.buffer).setBigUint64(address, nanoseconds, true);
    return 0;
  }
  return { memory, imports: { env: { memory }, wasi_snapshot_preview1: { clock_time_get } } };
}

/**
 * A copy of the kernel's line.
 * @param {Exports} kernel @param {WebAssembly.Memory} memory @returns {Line}
 */
export function readLine(kernel, memory) {
  return new Uint8Array(memory.buffer, kernel.line_address(), 2 * kernel.line_length()).slice();
}
