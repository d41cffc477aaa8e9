// The Hint button. The first press shows the next move of a win, and a second press plays it.

import { t } from "../language.js";
import { session } from "../session.js";
import { showNoWin } from "./no-win.js";
import { suggest, suggestedMove } from "./suggestion.js";

export async function hint() {
  const shown = suggestedMove();
  if (shown) return session.play(shown);

  const answer = await session.askSolver("hint");
  if (answer.verdict !== "solvable") await showNoWin(answer);
  else if (answer.move)
    suggest(answer.move, { note: t("hint.left", { count: answer.moves_left + 1 }) });
}
