// Ask first, and offer the moves only when the service has a whole win in hand.

import { sentences, t } from "../language.js";
import { session } from "../session.js";
import { sayNoWin } from "./no-win.js";
import { playRescue } from "./play-rescue.js";
import { endSolution } from "./solution.js";
import { say, sayNothing } from "./voice.js";

export async function rescue() {
  /** @type {Schemas["Rescue"]} */
  const answer = await session.consult("rescue");
  endSolution();
  if (answer.available) offer(answer);
  else if (answer.verdict !== "solvable") sayNoWin(answer);
}

/** @param {Schemas["Rescue"]} answer */
function offer(answer) {
  const accept = () => playRescue(session.game, answer);
  say({
    topic: "offer",
    title: t("rescue.title"),
    text: sentences(answer.summary, t("rescue.ad")),
    actions: [
      { label: "rescue.accept", values: { count: answer.moves.length }, run: accept, main: true },
      { label: "rescue.decline", run: sayNothing },
    ],
  });
}
