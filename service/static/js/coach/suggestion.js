// The move that a hint or a solution is currently suggesting. Tapping its card plays it.

import { sentences, t } from "../language.js";
import { session } from "../session.js";
import { showArrow } from "../table/arrow.js";
import { afterPlayback } from "../table/playback.js";
import { markGoal } from "./goal.js";
import { showMessage } from "./message.js";

/** @type {Move | null} */
let suggested = null;

export const suggestedMove = () => suggested;

/**
 * Shows the move with its goal, as worded by the service, and draws an arrow for it.
 * @param {Move} move @param {Partial<Message>} message Overrides parts of the message.
 */
export function suggest(move, message = {}) {
  showMessage({
    topic: "hint",
    title: move.text,
    text: sentences(move.goal_text),
    actions: [{ label: "hint.play", run: () => session.play(move), main: true }],
    onReplaced: clearSuggestion,
    ...message,
  });
  suggested = move;
  markGoal(move);
  afterPlayback(() => showArrow(suggested));
}

function clearSuggestion() {
  suggested = null;
  showArrow(null);
}

/**
 * Returns to an earlier position of the game, and suggests a better move there.
 * @param {Game} earlier @param {Move | null} betterMove
 */
export function goBack(earlier, betterMove) {
  session.show(earlier);
  return session.onceInspected(() => {
    if (betterMove) suggest(betterMove, { note: t("lost.instead") });
  });
}
