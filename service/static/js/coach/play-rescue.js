import { played } from "../game.js";
import { sentences, t } from "../language.js";
import { session } from "../session.js";
import { showMessage } from "./message.js";

/**
 * Plays a rescue's moves. A real game would show its ad here, and play the moves after it.
 * @param {Game} game The game on screen or, if that is lost, an earlier state of it.
 * @param {Pick<Schemas["Rescue"], "moves" | "moves_left" | "summary">} rescue
 */
export function playRescue(game, { moves, moves_left, summary }) {
  session.show(played(game, ...moves));
  const text = sentences(summary, t("rescue.left", { count: moves_left }));
  showMessage({ topic: "good", title: t("rescue.done"), text });
}
