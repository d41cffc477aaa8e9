// Answers `randomDeal`: tries deals in random order until one is solved and has the right rating.

import { DRAWING, FIELDS, OPTIONS, PRESETS } from "../../generated/tables.js";
import { dealJson } from "./answers.js";
import { InputError, invalidField } from "./errors.js";
import { readObject } from "./fields.js";
import { N_ } from "./messages.js";
import { cellsFor, DIFFICULTIES, rate, winsWith } from "./rating.js";
import { deal } from "./referee.js";
import { checkScalar } from "./requests.js";
import { readRules } from "./rules.js";

/** @import { Board, Rules, Search } from "./types.js" */

/** @param {unknown} query @param {Search} search */
export async function randomDeal(query, search) {
  const { rules, difficulty, solvable, maxDeal } = readQuery(query);
  const cells = cellsFor(difficulty, rules);
  const deadline = performance.now() + 1000 * DRAWING.seconds;
  const most = mostCandidates(rules, difficulty);
  let tried = 0;
  for (const number of inRandomOrder(maxDeal)) {
    const board = deal(number, rules);
    if (!solvable) return dealJson(number, board);
    const rating = (await passesScreening(board, cells, search)) && (await rate(board, search));
    if (rating && rating.difficulty === (difficulty ?? rating.difficulty)) {
      return { ...dealJson(number, board), ...rating };
    }
    tried += 1;
    if (tried === most || performance.now() > deadline) {
      const template = N_(
        "No such solvable deal turned up in {tried:# try|# tries}; allow more cells or another difficulty",
      );
      throw new InputError("no_deal_found", template, { tried });
    }
  }
  const template = N_(
    "Deals 1 to {max_deal} have too few solvable ones of this kind; raise max_deal, or allow another difficulty",
  );
  throw new InputError("too_few_deals", template, { max_deal: maxDeal });
}

/** Validates the route's query, in which the rules stand beside the rest. @param {unknown} query */
function readQuery(query) {
  const given = Object.entries(readObject(query ?? {}, "query", Object.keys(FIELDS.randomDeal)));
  const rules = readRules(Object.fromEntries(given.filter(([name]) => name in OPTIONS)));
  for (const [name, value] of given) checkScalar(value, name, FIELDS.randomDeal[name]);
  const { difficulty, solvable = true, max_deal = DRAWING.maxDeal } = Object.fromEntries(given);
  if (difficulty && !solvable) {
    const template = N_("Only a solved deal has a {field}, so it cannot go with solvable=false");
    throw invalidField("difficulty", template);
  }
  if (cellsFor(difficulty, rules).length === 0) {
    const template = N_("No deal is {difficulty} with {cells:# cell|# cells}; choose {choices:or}");
    const choices = DIFFICULTIES.filter((difficulty) => cellsFor(difficulty, rules).length > 0);
    const params = { difficulty, cells: rules.cells, choices };
    throw new InputError("impossible_difficulty", template, params);
  }
  return { rules, difficulty, solvable, maxDeal: max_deal };
}

/**
 * Narrow games are rarely won, and then need every cell.
 * @param {Rules} rules @param {string} [difficulty]
 */
function mostCandidates({ columns }, difficulty = "expert") {
  const isRare = columns < Number(PRESETS.freecell.columns) && difficulty === "expert";
  return isRare ? DRAWING.narrowCandidates : DRAWING.candidates;
}

/** Yields each number from 1 to `highest` once. @param {number} highest */
function* inRandomOrder(highest) {
  const drawn = new Set();
  while (drawn.size < highest) {
    const number = 1 + Math.floor(Math.random() * highest);
    if (!drawn.has(number)) yield number;
    drawn.add(number);
  }
}

/**
 * Rejects most unsuitable deals with two short searches: a deal must not win easily with fewer than
 * the first of `cells`, and must win with the last.
 * @param {Board} board @param {number[]} cells @param {Search} search
 */
async function passesScreening(board, cells, search) {
  /** @param {number} count */
  const winsEasily = (count) => winsWith(board, count, DRAWING.screeningPositions, search);
  const isTooEasy = cells[0] > board.rules.dealt_to_cells && (await winsEasily(cells[0] - 1));
  return !isTooEasy && winsEasily(cells[cells.length - 1]);
}
