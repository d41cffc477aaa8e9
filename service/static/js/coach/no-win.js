// What to tell a player when a search brings no win.

import { before, historyOf } from "../game.js";
import { t } from "../language.js";
import { openNewDeal } from "../panels/new-deal.js";
import { session } from "../session.js";
import { goBack } from "./go-back.js";
import { review } from "./review.js";
import { say } from "./voice.js";

export function sayNoWin({ verdict, undo }) {
  if (verdict === "unknown") {
    // Nothing is proved, so never call this game lost.
    say({ topic: "unknown", title: t("unknown.title"), text: t("unknown.text") });
  } else if (undo) {
    const earlier = before(session.game, historyOf(session.game).at(-undo.count));
    const actions = [
      { label: "lost.back", run: () => goBack(earlier, undo.better_move), main: true },
      { label: "review", run: review },
    ];
    say({ topic: "lost", title: t("lost.title"), text: undo.text, actions });
  } else {
    const actions = [{ label: "new", run: openNewDeal, main: true }];
    say({ topic: "lost", title: t("lost.title"), text: t("lost.text"), actions });
  }
}
