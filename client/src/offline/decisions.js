// The coach's decisions about a known line. The kernel makes them, as it does on the server. They
// take a few milliseconds at most, so this instance of it runs in the main thread.

import { LIMITS, SENTENCES } from "../../generated/tables.js";
import { DECK, layoutOf } from "./board.js";
import { kernelImports, loadLayout, readLine } from "./wasm.js";

/** @import { Board, Exports, Goal, Line } from "./types.js" */

const MOST_BYTES = 32 * 2 ** 20;
const GOAL_KINDS = /** @type {Goal["kind"][]} */ (Object.keys(SENTENCES.goals));

/** @type {Exports} */
let kernel;
/** @type {WebAssembly.Memory} */
let memory;

/** One instance serves every coach. @param {WebAssembly.Module} module */
export async function loadDecisions(module) {
  const made = kernelImports(LIMITS.firstBytes, MOST_BYTES);
  kernel = /** @type {Exports} */ ((await WebAssembly.instantiate(module, made.imports)).exports);
  memory = made.memory;
  return module;
}

/** @param {Board} board @param {Line} line */
function load(board, line) {
  loadLayout(kernel, layoutOf(board));
  kernel.begin_line();
  for (let at = 0; at < line.length; at += 2) kernel.put_step(line[at], line[at + 1]);
  return kernel;
}

/** The goal of each move of `win`. @param {Board} board @param {Line} win @returns {Goal[]} */
export function goalsOf(board, win) {
  const address = load(board, win).goals_address();
  const numbers = new Int32Array(memory.buffer, address);
  return Array.from({ length: win.length / 2 }, (_, index) => {
    const [kind, card, moves_ahead] = numbers.subarray(3 * index, 3 * index + 3);
    return { kind: GOAL_KINDS[kind], card: DECK[card], moves_ahead };
  });
}

/**
 * How many moves of `win` a rescue gives.
 * @param {Board} board @param {Line} win @param {Record<string, any>} fields
 */
export function rescueLength(board, win, { count, max_count, count_harmless }) {
  return load(board, win).moves_in_rescue(count, max_count ?? count, count_harmless);
}

/**
 * The moves that send every card home in order. Empty unless that is possible.
 * @param {Board} board
 */
export function finishingLine(board) {
  load(board, new Uint8Array()).finish();
  return readLine(kernel, memory);
}

/**
 * `line` with each supermove split into single-card moves, where that is possible.
 * @param {Board} board @param {Line} line
 */
export function splitSupermoves(board, line) {
  load(board, line).split();
  return readLine(kernel, memory);
}

/**
 * A win near `win` that starts with another move, or null.
 * @param {Board} board @param {Line} win @param {number} maxLength
 */
export function winWithoutFirstMove(board, win, maxLength) {
  return load(board, win).avoid_first(maxLength) ? readLine(kernel, memory) : null;
}

/** Whether the game's autoplay can lose a position that could be won. @param {Board} board */
export function autoplayCanLose(board) {
  loadLayout(kernel, layoutOf(board));
  return Boolean(kernel.has_losing_autoplay());
}
