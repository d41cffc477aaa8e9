// Has each new position inspected, and speaks up at a win, a dead end or a free finish.

import { showResults } from "../daily/daily.js";
import { movesMade } from "../game.js";
import { sentences, t } from "../language.js";
import { openNewDeal } from "../panels/new-deal.js";
import { inPlayersWords } from "../problems.js";
import { willPass } from "../service.js";
import { session } from "../session.js";
import { fanOut } from "../table/effects.js";
import { afterPlayback } from "../table/playback.js";
import { rescue } from "./rescue.js";
import { review } from "./review.js";
import { suggestedMove } from "./suggestion.js";
import { attempt, say } from "./voice.js";

const RETRY_MS = 2000;

export function installOutcome() {
  session.on("change", () => attempt(inspect));
  session.on("inspected", ({ won, no_moves, can_finish }) => {
    if (won) celebrate();
    else if (no_moves) sayDeadEnd();
    else if (session.game.warnings?.length && movesMade(session.game) === 0) warn();
    else if (can_finish && !suggestedMove()) {
      say({ topic: "good", title: t("finish.title"), text: t("finish.text") });
    }
  });
}

/** It goes on trying, so that the game resumes by itself after an outage. */
async function inspect() {
  const { signal } = session;
  try {
    await session.inspect();
  } catch (error) {
    if (willPass(error)) {
      setTimeout(() => signal.aborted || inspect().catch(() => {}), RETRY_MS);
    }
    throw error;
  }
}

export function finish() {
  return session.onceInspected((inspection) => {
    if (inspection.can_finish) session.play(...inspection.finish);
  });
}

function celebrate() {
  const count = movesMade(session.game);
  const next = session.game.date
    ? { label: "daily.results", run: showResults, main: true }
    : { label: "new", run: openNewDeal, main: true };
  const actions = [next, { label: "review", run: review, disabled: count === 0 }];
  say({ topic: "won", title: t("won.title"), text: t("won.text", { count }), actions });
  afterPlayback(fanOut);
}

function warn() {
  const text = sentences(...(session.game.warnings ?? []).map(inPlayersWords));
  const actions = [{ label: "warning.edit", run: openNewDeal }];
  say({ topic: "warning", title: t("warning.title"), text, actions });
}

function sayDeadEnd() {
  const actions = [{ label: "stuck.rescue", run: rescue, main: true }];
  say({ topic: "stuck", title: t("stuck.title"), text: t("stuck.text"), actions });
}
