// Rates a deal with the same searches as the library's freecell/coach/rating.py, so that both give
// a deal the same rating.

import { PRESETS, RATING } from "../../generated/tables.js";
import { cardsInCells, keyOf } from "./board.js";
import { afterAutoplay, wins } from "./referee.js";
import { searchRequest } from "./search-request.js";

/** @import { Board, Rules, Search, SearchResult } from "./types.js" */

/** From the easiest to the hardest. */
export const DIFFICULTIES = /** @type {const} */ (["easy", "medium", "hard", "expert"]);

/**
 * The rating's fields of an answer, or null if no win is found.
 * @param {Board} dealt @param {Search} search
 */
export async function rate(dealt, search) {
  const board = inSortedOrder(afterAutoplay(dealt));
  const { rules } = board;
  const own = await findWin(board, "normal", RATING.verdictPositions, search);
  if (!own) return null;
  const fewest = Math.max(cardsInCells(board).length, rules.dealt_to_cells);
  let cells = rules.cells;
  while (cells > fewest && (await winsWith(board, cells - 1, RATING.fewerCellsPositions, search))) {
    cells -= 1;
  }
  const score = hasScale(rules) ? await scoreOf(board, own, cells, search) : null;
  const difficulty =
    score !== null && isGradedByScore(rules)
      ? DIFFICULTIES[Math.min(Math.floor(score / 25), 3)]
      : difficultyOf(cells, rules);
  return { difficulty, cells_needed: cells, par: own.line.length / 2, score };
}

/**
 * The values of `cells_needed` that can give `difficulty`, or any difficulty if none is given.
 * @param {string | undefined} difficulty @param {Rules} rules
 */
export function cellsFor(difficulty, rules) {
  const possible = [...Array(rules.cells + 1).keys()].slice(rules.dealt_to_cells);
  if (!difficulty || isGradedByScore(rules)) return possible;
  return possible.filter((cells) => difficultyOf(cells, rules) === difficulty);
}

/**
 * Whether a search of at most `positions` finds a win with only `cells` free cells.
 * @param {Board} board @param {number} cells @param {number} positions @param {Search} search
 */
export async function winsWith(board, cells, positions, search) {
  // A win with `safe` autoplay is also a win with any more cautious policy, so those rate alike.
  const isBolder = ["safe_or_two_ahead", "all"].includes(board.rules.autoplay);
  const fewer = withRules(board, { cells, autoplay: isBolder ? board.rules.autoplay : "safe" });
  return Boolean(await findWin(fewer, "fast", positions, search));
}

/** @param {number} cellsNeeded @param {Rules} rules */
function difficultyOf(cellsNeeded, { game }) {
  const spare = Number(PRESETS[game].cells) - cellsNeeded;
  return DIFFICULTIES[3 - Math.max(0, Math.min(spare, 3))];
}

/** @param {Record<string, any>} rules */
function hasScale(rules) {
  return RATING.fixedByScale.every((name) => rules[name] === PRESETS[rules.game][name]);
}

/** @param {Rules} rules */
const isGradedByScore = (rules) => RATING.gradedByScore.includes(rules.game) && hasScale(rules);

/**
 * The percentage of the game's deals that are easier. Lengths are compared under the usual rules.
 * @param {Board} board @param {SearchResult} own @param {number} cellsNeeded @param {Search} search
 */
async function scoreOf(board, own, cellsNeeded, search) {
  const { game, runs } = board.rules;
  const usual = withRules(board, {
    cells: Math.max(Number(PRESETS[game].cells), cellsNeeded),
    autoplay: "safe",
    runs: runs === "unlimited" ? runs : "standard",
    autoplay_at_start: true,
  });
  const start = inSortedOrder(afterAutoplay(usual));
  const differs = keyOf(usual) !== keyOf(board);
  const win = (differs && (await findWin(start, "normal", RATING.verdictPositions, search))) || own;
  const { moves_per_cell, steps } = RATING.scales[game];
  const tieBreak = Math.log(win.positions + 1) / 100;
  const hardness = win.line.length / 2 + moves_per_cell * cellsNeeded + tieBreak;
  return steps.filter((step) => step <= hardness).length;
}

/**
 * A win that the referee has replayed, or null. The search has no time limit, so that the result is
 * the same on every device.
 * @param {Board} board @param {string} effort @param {number} positions @param {Search} search
 */
async function findWin(board, effort, positions, search) {
  const result = await search(searchRequest(board, effort, { positions }));
  if (result.verdict !== "solvable") return null;
  if (wins(board, result.line)) return result;
  throw new Error(`The kernel gave a line that does not win from ${keyOf(board)}`);
}

/** @param {Board} board @param {Partial<Rules>} changes @returns {Board} */
function withRules(board, changes) {
  const rules = { ...board.rules, ...changes };
  const held = cardsInCells(board);
  const cells = Array.from({ length: rules.cells }, (_, index) => held[index] ?? null);
  return { ...board, cells, rules };
}

/** The order of the columns affects a search, and must not affect a rating. @param {Board} board */
const inSortedOrder = (board) => ({ ...board, columns: [...board.columns].sort() });
