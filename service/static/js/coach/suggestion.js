// The move that the coach is pointing at. Tapping its card plays it.

import { session } from "../session.js";
import { pointOut } from "../table/arrow.js";
import { afterPlayback } from "../table/playback.js";
import { say } from "./voice.js";

let suggested = null;

export const suggestedMove = () => suggested;

/** The service words both the move and its reason. `message` adds to what is said. */
export function suggest(move, message = {}) {
  say({
    topic: "hint",
    title: move.text,
    text: move.reason_text ?? "",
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
