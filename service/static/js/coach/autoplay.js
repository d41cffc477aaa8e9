// Finds out whether autoplay lost a game, and not the player.
//
// The service judges moves under the rules that it is sent, and counts a move's autoplay as part of
// it. So a lost game is judged again with autoplay off, where each move stands alone.

import { before, withAutoplay } from "../game.js";
import { cardSign, t } from "../language.js";
import { session } from "../session.js";

/** The game on screen with autoplay off, if its rule can lose a game. */
export function withoutRiskyAutoplay() {
  const { game } = session;
  return ["off", "safe"].includes(game.rules.autoplay) ? null : withAutoplay(game, false);
}

/**
 * If autoplay lost the game, returns a text that says so, and the action that saves the game.
 * @param {Game} game The one that was judged. @param {string} verdict
 * @param {PlayedMove} [losing] The move that lost it, if one did.
 * @returns {{text: string, action: Action} | null}
 */
export function blameAutoplay(game, verdict, losing) {
  if (verdict === "solvable" && game !== session.game) {
    const action = { label: "autoplay.switchOff", run: () => session.show(game), main: true };
    return { text: t("autoplay.loses"), action };
  }
  if (!losing?.automatic) return null;
  const run = () => session.show(withAutoplay(before(game, losing), false));
  const text = t("autoplay.lost", { card: cardSign(losing.cards[0]) });
  return { text, action: { label: "autoplay.goBack", run, main: true } };
}
