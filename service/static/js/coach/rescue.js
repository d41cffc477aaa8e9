// The Rescue button. It asks the service first, and offers the moves only if they lead to a win.

import { sentences, t } from "../language.js";
import { session } from "../session.js";
import { showIdleMessage, showMessage } from "./message.js";
import { showNoWin } from "./no-win.js";
import { playRescue } from "./play-rescue.js";
import { endSolution } from "./solution.js";

export async function rescue() {
  /** @type {Schemas["Rescue"]} */
  const answer = await session.askSolver("rescue");
  endSolution();
  if (answer.available) offer(answer);
  else if (answer.verdict !== "solvable") await showNoWin(answer);
}

/** @param {Schemas["Rescue"]} answer */
function offer(answer) {
  const accept = () => playRescue(session.game, answer);
  showMessage({
    topic: "offer",
    title: t("rescue.title"),
    text: sentences(answer.summary, t("rescue.ad")),
    actions: [
      { label: "rescue.accept", values: { count: answer.moves.length }, run: accept, main: true },
      { label: "rescue.decline", run: showIdleMessage },
    ],
  });
}
