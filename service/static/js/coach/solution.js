// A whole solution, played on the table step by step. Any move of the player's own ends it.

import { played } from "../game.js";
import { t } from "../language.js";
import { session } from "../session.js";
import { afterPlayback } from "../table/playback.js";
import { sayNoWin } from "./no-win.js";
import { suggest } from "./suggestion.js";

const STEP_MS = 900;

export async function walkThroughSolution() {
  const answer = await session.consult("solve");
  // Only a hint looks for the way back from a lost game.
  if (answer.verdict === "unsolvable") return sayNoWin(await session.consult("hint"));
  if (answer.verdict === "unknown") return sayNoWin(answer);

  const games = [session.game];
  for (const move of answer.moves) games.push(played(games.at(-1), move));
  showStep({ moves: answer.moves, games }, 0, false);
}

function showStep(solution, step, running) {
  const { moves, games } = solution;
  session.show(games[step]);
  if (step === moves.length) return;

  const go =
    (to, run = false) =>
    () =>
      showStep(solution, to, run);
  suggest(moves[step], {
    topic: "solution",
    note: t("solution.step", { step: step + 1, count: moves.length }),
    actions: [
      { label: "solution.back", run: go(step - 1), disabled: step === 0 },
      { label: "solution.next", run: go(step + 1), main: true },
      running
        ? { label: "solution.pause", run: go(step) }
        : { label: "solution.run", run: go(step + 1, true) },
    ],
  });
  if (!running) return;
  afterPlayback(() => {
    const timer = setTimeout(go(step + 1, true), STEP_MS);
    session.signal.addEventListener("abort", () => clearTimeout(timer));
  });
}
