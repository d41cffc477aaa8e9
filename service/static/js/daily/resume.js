// Finds the game in which the player has already started a daily deal.

import { savedGames } from "../saved-games.js";
import { session } from "../session.js";

/**
 * Returns the player's game of this daily deal, or `fresh` if there is none.
 * @param {Game} fresh The deal as the service has just given it.
 */
export function resumed(fresh) {
  const games = [session.game, ...savedGames().map(({ game }) => game)];
  return games.find((game) => game && isSameDay(game, fresh)) ?? fresh;
}

/** @param {Game} game @param {Game} fresh */
function isSameDay(game, fresh) {
  if (game.date !== fresh.date || game.track !== fresh.track) return false;
  return game.dealId ? game.dealId === fresh.dealId : dealOf(game) === dealOf(fresh);
}

/**
 * Identifies a game that was saved without an id. A player may switch autoplay, so that is ignored.
 * @param {Game} game
 */
const dealOf = ({ start, rules }) => JSON.stringify([start, { ...rules, autoplay: null }]);
