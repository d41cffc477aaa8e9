// The move that the coach is pointing at. Tapping its card plays it.

import { sentences } from "../language.js";
import { session } from "../session.js";
import { pointOut } from "../table/arrow.js";
import { afterPlayback } from "../table/playback.js";
import { say } from "./voice.js";

/** @type {Move | null} */
let suggested = null;

export const suggestedMove = () => suggested;

/**
 * The service words the move, its reason and its goal.
 * @param {Move} move @param {Partial<Message>} message Adds to what is said.
 */
export function suggest(move, message = {}) {
  // On a phone, both sentences would cover the cards that they speak of.
  const goalWillDo = move.reason === "leads_to_win" || matchMedia("(width < 560px)").matches;
  say({
    topic: "hint",
    title: move.text,
    text: sentences(move.goal_text && goalWillDo ? null : move.reason_text, move.goal_text),
    actions: [{ label: "hint.play", run: () => session.play(move), main: true }],
    onReplaced: withdraw,
    ...message,
  });
  suggested = move;
  afterPlayback(() => pointOut(suggested));
}

function withdraw() {
  suggested = null;
  pointOut(null);
}
