// Finds the game in which the player has already started a daily deal.

import { savedGames } from "../saved-games.js";
import { session } from "../session.js";
import { dayOf } from "./record.js";

/**
 * Returns the player's game of this daily deal, or `fresh` if there is none.
 * @param {Game} fresh The deal as the service has just given it.
 */
export function resumed(fresh) {
  const games = [session.game, ...savedGames().map(({ game }) => game)];
  return games.find((game) => game?.date && dayOf(game) === dayOf(fresh)) ?? fresh;
}
