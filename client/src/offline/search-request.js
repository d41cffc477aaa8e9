// Builds the message that asks the search thread for a search.

import { BEAM_WIDTHS, FIRST_WIN, SHORT_WIN } from "../../generated/tables.js";
import { layoutOf } from "./board.js";

/**
 * @import { WeightsEntry } from "../../generated/tables.js"
 * @import { Board, SearchRequest } from "./types.js"
 */

/**
 * @param {Board} board @param {string} effort @param {{seconds?: number, positions?: number}} limit
 * @returns {SearchRequest}
 */
export function searchRequest(board, effort, limit) {
  return {
    layout: layoutOf(board),
    weights: [FIRST_WIN, SHORT_WIN].flatMap((table) => weightsFor(board.rules, table)),
    width: effort === "fast" ? 0 : BEAM_WIDTHS[board.rules.runs],
    widens: effort === "best",
    seconds: Infinity,
    positions: Number.MAX_SAFE_INTEGER,
    ...limit,
  };
}

/** @param {Record<string, any>} rules @param {WeightsEntry[]} table */
function weightsFor(rules, table) {
  const [{ weights }] = table.filter(({ conditions }) =>
    Object.entries(conditions).every(([name, values]) => values.includes(rules[name])),
  );
  return weights;
}
