// The next move of a win. Asking again plays it.

import { t } from "../language.js";
import { session } from "../session.js";
import { sayNoWin } from "./no-win.js";
import { suggest, suggestedMove } from "./suggestion.js";

export async function hint() {
  const shown = suggestedMove();
  if (shown) return session.play(shown);

  const answer = await session.consult("hint");
  if (answer.verdict !== "solvable") sayNoWin(answer);
  else if (answer.move)
    suggest(answer.move, { note: t("hint.left", { count: answer.moves_left + 1 }) });
}
