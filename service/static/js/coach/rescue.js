// Ask first, and offer the moves only when the service has a whole win in hand.

import { t } from "../language.js";
import { session } from "../session.js";
import { sayNoWin } from "./no-win.js";
import { say, sayNothing } from "./voice.js";

export async function rescue() {
  const answer = await session.consult("rescue");
  if (answer.available) offer(answer);
  else if (answer.verdict !== "solvable") sayNoWin(answer);
}

function offer({ moves, moves_left }) {
  const values = { count: moves.length };
  const accept = () => {
    // A game shows its ad here, and plays the moves when it ends.
    session.play(...moves);
    say({ topic: "good", title: t("rescue.done"), text: t("rescue.left", { count: moves_left }) });
  };
  say({
    topic: "offer",
    title: t("rescue.title"),
    text: t("rescue.ad"),
    actions: [
      { label: "rescue.accept", values, run: accept, main: true },
      { label: "rescue.decline", run: sayNothing },
    ],
  });
}
