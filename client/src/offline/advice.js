// Answers `solve`, `hint` and `rescue`: the moves of a win or, in a lost game, how many to undo.

import { moveJson, searchFields } from "./answers.js";
import { keyOf, positionOf } from "./board.js";
import { finishingLine, goalsOf, rescueLength, splitSupermoves } from "./decisions.js";
import { findLastWinnable } from "./last-winnable.js";
import { formatMessage, N_ } from "./messages.js";
import { summaryText } from "./phrases.js";
import { FINAL } from "./planner.js";
import { afterAutoplay, autoplayAtStart, turnOf, turnsOf } from "./referee.js";

/**
 * @import { Language } from "./languages.js"
 * @import { Planner } from "./planner.js"
 * @import { Board, Game, Line, Plan } from "./types.js"
 * @typedef {Record<string, any>} Fields
 * @typedef {{game: Game, planner: Planner, fields: Fields, lang: Language}} Question
 */

/** A whole win. @param {Question} question */
export async function solve(question) {
  const { game, planner, fields, lang } = question;
  const plan = await planner.plan(game.board);
  const line = fields.single_cards ? splitSupermoves(plan.board, plan.line) : plan.line;
  const { moves } = describe(plan.board, line, Infinity, lang);
  const hasWin = plan.verdict === "solvable";
  return {
    ...searchFields(plan, question),
    length: hasWin ? moves.length : null,
    shortest: hasWin && plan.thoroughness === FINAL && line.length === plan.line.length,
    notation: moves.map((move) => move.notation).join(" "),
    moves,
  };
}

/** The next move of a win. @param {Question} question */
export async function hint(question) {
  const plan = await question.planner.plan(question.game.board);
  const { moves, summary, ...ahead } = firstMoves(
    plan,
    previousOf(question.game),
    question,
    () => 1,
  );
  const undo = await undoAdvice(plan, question, () => 1);
  return {
    move: moves[0] ?? null,
    ...searchFields(plan, question),
    ...ahead,
    undo: undo && { ...undo, rescue: null },
  };
}

/**
 * The next few moves of a win. There are none if the remaining cards can simply go home.
 * @param {Question} question
 */
export async function rescue(question) {
  const { game, planner, fields } = question;
  const plan = await planner.plan(game.board);
  /** @param {Plan} win */
  const lengthOf = (win) => rescueLength(win.board, win.line, fields);
  const canFinish = finishingLine(plan.board).length > 0;
  const ahead = firstMoves(plan, previousOf(game), question, canFinish ? () => 0 : lengthOf);
  const undo = await undoAdvice(plan, question, lengthOf);
  return { available: ahead.moves.length > 0, ...searchFields(plan, question), ...ahead, undo };
}

/** The position before the player's last move. @param {Game} game */
const previousOf = ({ earlier, entries }) => earlier?.at(-1) ?? entries.at(-1)?.turn.before;

/**
 * The first `count` turns of `win`, and their JSON.
 * @param {Board} board @param {Line} win @param {number} count @param {Language} lang
 */
function describe(board, win, count, lang) {
  const turns = [...turnsOf(board, win.subarray(0, 2 * count))];
  const goals = goalsOf(board, win);
  return { turns, moves: turns.map((turn, at) => moveJson(turn, goals[at], lang)) };
}

/**
 * Describes the start of `plan`, or of another win if that would reverse the player's last move.
 * The rest is cached, so that the next hint continues it.
 * @param {Plan} found @param {Board | undefined} previous @param {Question} question
 * @param {(win: Plan) => number} lengthOf How many moves to give.
 */
function firstMoves(found, previous, { planner, lang }, lengthOf) {
  const [first] = turnsOf(found.board, found.line);
  const returns = first && previous && keyOf(first.after) === keyOf(afterAutoplay(previous));
  const plan = (returns && planner.withoutReturn(found, first.after)) || found;
  const { turns, moves } = describe(plan.board, plan.line, lengthOf(plan), lang);
  planner.cacheRest(plan, turns);

  const reverses = Boolean(returns) && plan === found && moves.length > 0;
  if (reverses) moves[0].goal_text = formatMessage(lang, N_("This takes back your last move"));
  const before = afterAutoplay(plan.board);
  const after = turns.at(-1)?.after ?? before;
  const goal = moves.at(-1)?.goal;
  return {
    moves,
    moves_left: plan.verdict === "solvable" ? plan.line.length / 2 - moves.length : null,
    position_after: positionOf(after),
    summary: goal ? summaryText(lang, moves.length, before, after, goal) : null,
    reverses_last_move: reverses,
  };
}

/**
 * The answer's `undo` field. It is null unless the game is lost and an earlier position can be won.
 * @param {Plan} current @param {Question} question @param {(win: Plan) => number} lengthOf
 */
async function undoAdvice(current, question, lengthOf) {
  const { game, planner, lang } = question;
  const point = current.verdict === "unsolvable" && (await findLastWinnable(game, planner));
  if (!point) return null;
  const plan = await planner.plan(point.board);
  const { reverses_last_move, ...ahead } = firstMoves(plan, point.previous, question, lengthOf);
  const [better] = ahead.moves;
  const { auto, after } = autoplayAtStart(plan.board);
  const { count } = point;
  const template = point.proved
    ? N_("Take back {count:# move|# moves}, and the game can be won")
    : N_("Take back {count:# move|# moves}, and the game can be won; fewer may be enough");
  return {
    count,
    proved: point.proved,
    text: formatMessage(lang, template, { count }),
    position: positionOf(plan.board),
    auto_before: auto,
    better_move: better ?? null,
    moves_left: Number(ahead.moves_left) + ahead.moves.slice(1).length,
    position_after: positionOf(better ? turnOf(after, better).after : after),
    rescue: ahead,
  };
}
