import { played } from "../game.js";
import { sentences, t } from "../language.js";
import { session } from "../session.js";
import { say } from "./voice.js";

/**
 * A game shows its ad here, and plays the moves when it ends.
 * @param {Game} game Where the moves start: the game on screen, or an earlier stage of a lost one.
 * @param {Pick<Schemas["Rescue"], "moves" | "moves_left" | "summary">} rescue
 */
export function playRescue(game, { moves, moves_left, summary }) {
  session.show(played(game, ...moves));
  const text = sentences(summary, t("rescue.left", { count: moves_left }));
  say({ topic: "good", title: t("rescue.done"), text });
}
