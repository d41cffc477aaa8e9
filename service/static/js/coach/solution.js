// The Solution button: steps through a whole solution on the table. If the player makes a different
// move, a new solution is fetched from there, until the player presses Stop.

import { byId } from "../dom.js";
import { played, stateKey, undone } from "../game.js";
import { language, t } from "../language.js";
import { session } from "../session.js";
import { afterPlayback } from "../table/playback.js";
import { runTask } from "./message.js";
import { showNoWin } from "./no-win.js";
import { openStages } from "./stages.js";
import { suggest } from "./suggestion.js";

const STEP_MS = 900;

/**
 * The solution that is being shown.
 * @typedef {object} Walkthrough
 * @property {Game[]} games The game before each move, and after the last.
 * @property {Schemas["Solution"]} solution
 * @property {string[]} stateKeys The `stateKey` of each of `games`.
 * @property {string} language The language of the solution's sentences.
 */

/** @type {Walkthrough | null} */
let walkthrough = null;
/** Set just before "Play all" plays a move, so that the next step keeps playing. */
let keepPlaying = false;
/** Aborted when "Play all" is paused. It is null unless a step is about to be played. */
let nextStep = /** @type {AbortController | null} */ (null);

export function installSolution() {
  session.on("shown", () => {
    if (walkthrough?.games[0].id === session.game.id) runTask(showCurrentStep);
    else endSolution();
  });
}

export async function toggleSolution() {
  if (!walkthrough) return solveFrom();
  endSolution();
  session.show(session.game);
}

/** Stops "Play all" at the step on screen. It does nothing if no solution is playing. */
export function pauseSolution() {
  if (nextStep) showCurrentStep();
}

export function endSolution() {
  setWalkthrough(null);
}

/** @param {Walkthrough | null} next */
function setWalkthrough(next) {
  cancelNextStep();
  walkthrough = next;
  const label = byId("solution-label");
  label.dataset.text = walkthrough ? "solution.close" : "solution";
  label.textContent = t(label.dataset.text);
}

/**
 * Shows the solution's step for the position on screen. Solves again if the player has left the
 * solution, or has changed the language.
 * @returns {Promise<void> | void}
 */
function showCurrentStep() {
  const playing = keepPlaying;
  keepPlaying = false;
  cancelNextStep();
  if (!walkthrough) return;
  const step = walkthrough.stateKeys.indexOf(stateKey(session.game));
  if (step === walkthrough.solution.moves.length) return endSolution();
  if (step < 0) return solveFrom();
  if (walkthrough.language !== language) return solveFrom(walkthrough.games[0]);
  showStep(walkthrough, step, playing);
}

/**
 * Fetches a solution and starts showing it.
 * @param {Game} [earlier] The state to solve from. The default is the game on screen.
 */
async function solveFrom(earlier) {
  /** @type {Schemas["Solution"]} */
  const solution = await session.askSolver("solve", earlier);
  const { verdict, moves } = solution;
  if (verdict !== "solvable") {
    endSolution();
    // /v1/solve does not say which moves to take back in a lost game, but /v1/hint does.
    return showNoWin(
      verdict === "unknown"
        ? { verdict, undo: null, trapped: null }
        : await session.askSolver("hint"),
    );
  }
  const games = [earlier ?? session.game];
  for (const move of moves) games.push(played(games[games.length - 1], move));
  setWalkthrough({ games, solution, stateKeys: games.map(stateKey), language });
  return showCurrentStep();
}

/** @param {Walkthrough} shown @param {number} step @param {boolean} playing */
function showStep({ games, solution: { moves, shortest } }, step, playing) {
  const list = () => {
    pauseSolution();
    openStages(moves, step, (chosen) => session.show(games[chosen]));
  };
  const next = () => session.play(moves[step]);
  const playAll = () => {
    keepPlaying = true;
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
      playing
        ? { label: "solution.pause", run: pauseSolution }
        : { label: "solution.run", run: playAll },
      { label: "solution.stages", run: list },
    ],
  });
  if (!playing) return;
  nextStep = new AbortController();
  const { signal } = nextStep;
  afterPlayback(() => setTimeout(() => signal.aborted || playAll(), STEP_MS));
}

function cancelNextStep() {
  nextStep?.abort();
  nextStep = null;
}
