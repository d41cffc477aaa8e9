// Answers `solve`, `hint` and `rescue`: the moves of a win or, in a lost game, how many to undo.

import { moveJson, searchFields } from "./answers.js";
import { positionOf } from "./board.js";
import { findLastWinnable } from "./last-winnable.js";
import { formatMessage, N_ } from "./messages.js";
import { canFinish, FINAL } from "./planner.js";
import { afterAutoplay, autoplayAtStart, isHarmless, turnsOf } from "./referee.js";
import { toSingleCards } from "./single-cards.js";

/**
 * @import { Language } from "./languages.js"
 * @import { Planner } from "./planner.js"
 * @import { Game, Plan, Turn } from "./types.js"
 * @typedef {Record<string, any>} Fields
 * @typedef {{game: Game, planner: Planner, fields: Fields, lang: Language}} Question
 */

/** A whole win. @param {Question} question */
export async function solve({ game, planner, fields, lang }) {
  const plan = await planner.plan(game.board);
  const whole = [...turnsOf(plan.board, plan.line)];
  const turns = fields.single_cards ? whole.flatMap(toSingleCards) : whole;
  const moves = turns.map((turn) => moveJson(turn, lang));
  const hasWin = plan.verdict === "solvable";
  return {
    ...searchFields(plan, planner),
    length: hasWin ? moves.length : null,
    shortest: hasWin && plan.thoroughness === FINAL && turns.length === whole.length,
    notation: moves.map((move) => move.notation).join(" "),
    moves,
  };
}

/** The next move of a win. @param {Question} question */
export async function hint(question) {
  const plan = await question.planner.plan(question.game.board);
  const { moves, ...ahead } = describeAndCache(plan, firstTurns(plan, 1), question);
  const undo = await undoAdvice(plan, question, false);
  return { move: moves[0] ?? null, ...searchFields(plan, question.planner), ...ahead, undo };
}

/**
 * The next few moves of a win. There are none if the remaining cards can simply go home.
 * @param {Question} question
 */
export async function rescue(question) {
  const plan = await question.planner.plan(question.game.board);
  const turns = canFinish(plan.board) ? [] : rescueTurns(plan, question.fields);
  const ahead = describeAndCache(plan, turns, question);
  const undo = await undoAdvice(plan, question, true);
  return { available: turns.length > 0, ...searchFields(plan, question.planner), ...ahead, undo };
}

/** @param {Plan} plan @param {number} count */
const firstTurns = ({ board, line }, count) => [...turnsOf(board, line.subarray(0, 2 * count))];

/**
 * The first `count` turns of the plan. Without `count_harmless`, harmless moves to a foundation are
 * included but not counted, and the rescue stops early once the remaining cards can simply go home.
 * @param {Plan} plan @param {Question["fields"]} fields
 */
function rescueTurns(plan, { count, count_harmless }) {
  if (count_harmless) return firstTurns(plan, count);
  const turns = [];
  let counted = 0;
  for (const turn of turnsOf(plan.board, plan.line)) {
    turns.push(turn);
    if (!isHarmless(turn)) counted += 1;
    if (counted === count || canFinish(turn.after)) break;
  }
  return turns;
}

/**
 * Describes `turns`, the start of `plan`, and caches the rest so that the next hint continues it.
 * @param {Plan} plan @param {Turn[]} turns @param {Question} question
 */
function describeAndCache(plan, turns, { planner, lang }) {
  planner.cacheRest(plan, turns);
  return {
    moves: turns.map((turn) => moveJson(turn, lang)),
    moves_left: plan.verdict === "solvable" ? plan.line.length / 2 - turns.length : null,
    position_after: positionOf(turns.at(-1)?.after ?? afterAutoplay(plan.board)),
  };
}

/**
 * The answer's `undo` field. It is null unless the game is lost and an earlier position can be won.
 * @param {Plan} current @param {Question} question @param {boolean} withRescue
 */
async function undoAdvice(current, question, withRescue) {
  const { game, planner, fields, lang } = question;
  const point = current.verdict === "unsolvable" && (await findLastWinnable(game, planner));
  if (!point) return null;
  const plan = await planner.plan(point.board);
  const first = describeAndCache(plan, firstTurns(plan, 1), question);
  const { count } = point;
  const template = point.proved
    ? N_("Take back {count:# move|# moves}, and the game can be won")
    : N_("Take back {count:# move|# moves}, and the game can be won; fewer may be enough");
  return {
    count,
    proved: point.proved,
    text: formatMessage(lang, template, { count }),
    position: positionOf(plan.board),
    auto_before: autoplayAtStart(plan.board).auto,
    better_move: first.moves[0] ?? null,
    moves_left: first.moves_left,
    position_after: first.position_after,
    rescue: withRescue ? describeAndCache(plan, rescueTurns(plan, fields), question) : null,
  };
}
