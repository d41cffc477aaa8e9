// Solutions, hints and rescues: the moves of a win, or the way back to one.

import { moveJson, searched } from "./answers.js";
import { canFinish, UTMOST } from "./planner.js";
import { autoplay, isHarmless, settled, turnsOf } from "./referee.js";
import { spellOut } from "./single-cards.js";
import { positionOf } from "./table.js";
import { N_, say } from "./words.js";

/**
 * @import { Planner } from "./planner.js"
 * @import { History, Plan, Turn } from "./types.js"
 * @typedef {{game: History, planner: Planner, fields: Record<string, any>, lang: string}} Question
 */

/** @param {Question} question */
export async function solve({ game, planner, fields, lang }) {
  const plan = await planner.plan(game.table);
  const whole = [...turnsOf(plan.table, plan.line)];
  const turns = fields.single_cards ? whole.flatMap(spellOut) : whole;
  const moves = turns.map((turn) => moveJson(turn, lang));
  const hasWin = plan.verdict === "solvable";
  return {
    ...searched(plan, planner),
    length: hasWin ? moves.length : null,
    shortest: hasWin && plan.effort === UTMOST && turns.length === whole.length,
    notation: moves.map((move) => move.notation).join(" "),
    moves,
  };
}

/** @param {Question} question */
export async function hint(question) {
  const plan = await question.planner.plan(question.game.table);
  const { moves, ...ahead } = follow(plan, firstTurns(plan, 1), question);
  const undo = await wayBack(plan, question, false);
  return { move: moves[0] ?? null, ...searched(plan, question.planner), ...ahead, undo };
}

/** @param {Question} question */
export async function rescue(question) {
  const plan = await question.planner.plan(question.game.table);
  const turns = canFinish(plan.table) ? [] : rescueTurns(plan, question.fields);
  const ahead = follow(plan, turns, question);
  const undo = await wayBack(plan, question, true);
  return { available: turns.length > 0, ...searched(plan, question.planner), ...ahead, undo };
}

/** @param {Plan} plan @param {number} count */
const firstTurns = ({ table, line }, count) => [...turnsOf(table, line.subarray(0, 2 * count))];

/**
 * Where harmless moves home do not count, it has `count` others, or leads to the free finish.
 * @param {Plan} plan @param {Question["fields"]} fields
 */
function rescueTurns(plan, { count, count_harmless }) {
  if (count_harmless) return firstTurns(plan, count);
  const turns = [];
  let counted = 0;
  for (const turn of turnsOf(plan.table, plan.line)) {
    turns.push(turn);
    if (!isHarmless(turn)) counted += 1;
    if (counted === count || canFinish(turn.after)) break;
  }
  return turns;
}

/** @param {Plan} plan @param {Turn[]} turns Its first. @param {Question} question */
function follow(plan, turns, { planner, lang }) {
  planner.passOn(plan, turns);
  return {
    moves: turns.map((turn) => moveJson(turn, lang)),
    moves_left: plan.verdict === "solvable" ? plan.line.length / 2 - turns.length : null,
    position_after: positionOf(turns.at(-1)?.after ?? settled(plan.table)),
  };
}

/** @param {Plan} lost @param {Question} question @param {boolean} withRescue */
async function wayBack(lost, question, withRescue) {
  const point = lost.verdict === "unsolvable" ? await findTurningPoint(question) : null;
  if (!point) return null;
  const { game, planner, fields, lang } = question;
  const plan = await planner.plan(point.entry.turn.before);
  const first = follow(plan, firstTurns(plan, 1), question);
  const count = game.sent - point.entry.index;
  const template = point.proved
    ? N_("Take back {count:# move|# moves}, and the game can be won")
    : N_("Take back {count:# move|# moves}, and the game can be won; fewer may be enough");
  return {
    count,
    proved: point.proved,
    text: say(lang, template, { count }),
    position: positionOf(plan.table),
    auto_before: autoplay(plan.table).auto,
    better_move: first.moves[0] ?? null,
    moves_left: first.moves_left,
    position_after: first.position_after,
    rescue: withRescue ? follow(plan, rescueTurns(plan, fields), question) : null,
  };
}

/**
 * The last entry before which the game could be won. It bisects from the end, as a win from a
 * position is a win from all before it, and most games were lost just now.
 * @param {Question} question
 */
async function findTurningPoint({ game: { entries }, planner }) {
  let winnable = -1;
  let lost = entries.length;
  let doubtful = entries.length;
  for (let index = lost - 1; winnable < index; index = Math.floor((winnable + doubtful) / 2)) {
    // Most of the time that is left: one proof may be far harder than all the other steps.
    const { verdict } = await planner.plan(entries[index].turn.before, "fast", 1.25);
    if (verdict === "solvable") winnable = index;
    else doubtful = index;
    if (verdict === "unsolvable") lost = index;
  }
  return winnable < 0 ? null : { entry: entries[winnable], proved: lost === winnable + 1 };
}
