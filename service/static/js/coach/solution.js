// A whole solution, played on the table step by step. It follows the player until it is closed:
// after a move of their own, it goes on from there.

import { byId } from "../dom.js";
import { played, positionOf, undone } from "../game.js";
import { language, t } from "../language.js";
import { session } from "../session.js";
import { afterPlayback } from "../table/playback.js";
import { sayNoWin } from "./no-win.js";
import { suggest } from "./suggestion.js";
import { attempt } from "./voice.js";

const STEP_MS = 900;

/**
 * @typedef {object} Walk
 * @property {Game} start
 * @property {Schemas["Solution"]} solution
 * @property {string[]} stages Before each move, and after the last.
 * @property {string} language
 */

/** @type {Walk | null} */
let walk = null;
let runsOn = false;

/** @param {Game} game */
const stageOf = (game) => JSON.stringify([positionOf(game), game.rules]);

export function installSolution() {
  session.on("shown", () => {
    if (walk?.start.id === session.game.id) attempt(follow);
    else endSolution();
  });
}

export async function toggleSolution() {
  if (!walk) return solveFrom();
  endSolution();
  session.show(session.game);
}

export function endSolution() {
  setWalk(null);
}

/** @param {Walk | null} next */
function setWalk(next) {
  walk = next;
  const label = byId("solution-label");
  label.dataset.text = walk ? "solution.close" : "solution";
  label.textContent = t(label.dataset.text);
}

/** @returns {Promise<void> | void} */
function follow() {
  const running = runsOn;
  runsOn = false;
  if (!walk) return;
  const step = walk.stages.indexOf(stageOf(session.game));
  if (step === walk.solution.moves.length) return endSolution();
  if (step < 0) return solveFrom();
  if (walk.language !== language) return solveFrom(walk.start);
  showStep(walk.solution, step, running);
}

/** @param {Game} [earlier] Where to start, if not on screen. */
async function solveFrom(earlier) {
  /** @type {Schemas["Solution"]} */
  const solution = await session.consult("solve", earlier);
  const { verdict, moves } = solution;
  if (verdict !== "solvable") {
    endSolution();
    // Only a hint or a rescue looks for the way back from a lost game.
    return sayNoWin(
      verdict === "unknown" ? { verdict, undo: null } : await session.consult("hint"),
    );
  }
  const games = [earlier ?? session.game];
  for (const move of moves) games.push(played(games[games.length - 1], move));
  setWalk({ start: games[0], solution, stages: games.map(stageOf), language });
  return follow();
}

/** @param {Schemas["Solution"]} solution @param {number} step @param {boolean} running */
function showStep({ moves, shortest }, step, running) {
  const next = () => session.play(moves[step]);
  const runOn = () => {
    runsOn = true;
    next();
  };
  const back = () => session.show(undone(session.game));
  const count = { step: step + 1, count: moves.length };
  suggest(moves[step], {
    topic: "solution",
    note: t(shortest ? "solution.shortestStep" : "solution.step", count),
    actions: [
      { label: "solution.back", run: back, disabled: step === 0, repeats: true },
      { label: "solution.next", run: next, main: true, repeats: true },
      running
        ? { label: "solution.pause", run: () => session.show(session.game) }
        : { label: "solution.run", run: runOn },
    ],
  });
  if (!running) return;
  afterPlayback(() => {
    const timer = setTimeout(() => walk && runOn(), STEP_MS);
    session.signal.addEventListener("abort", () => clearTimeout(timer));
  });
}
