// Links such as #deal=617&game=freecell&cells=4. A position travels as board text, and the rules
// under the API's names.

import { fetchGames, readRules } from "./choices.js";
import { numberedDeal, pastedBoard } from "./deals.js";
import { positionOf } from "./game.js";
import { boardText } from "./position.js";

/** @param {object} subject @param {Rules} rules */
function link(subject, rules) {
  const pairs = Object.entries({ ...subject, ...rules }).map(([name, it]) => [name, String(it)]);
  return new URL(`#${new URLSearchParams(pairs)}`, location.href).href;
}

/** @param {Game} game */
export const linkToStart = ({ deal, start, rules }) =>
  link(deal ? { deal } : { board: boardText(start) }, rules);

/** @param {Game} game */
export const linkToPosition = (game) => link({ board: boardText(positionOf(game)) }, game.rules);

/** Only what follows the # is read. @param {string} address */
const fieldsOf = (address) => new URLSearchParams(address.trim().match(/^\S*?#(.*)$/)?.[1]);

/** @param {string} address */
export const namesGame = (address) => ["deal", "board"].some((it) => fieldsOf(address).has(it));

/** @param {string} address @param {AbortSignal} signal */
export async function linkedGame(address, signal) {
  const fields = fieldsOf(address);
  const rules = readRules(await fetchGames(), fields);
  const deal = fields.get("deal");
  if (deal !== null) return numberedDeal(deal, rules, signal);
  return pastedBoard({ position: fields.get("board") ?? "" }, rules, signal);
}

/** Once a link is followed, a reload must continue the game and not deal it again. */
export const forgetLink = () => history.replaceState(null, "", location.href.split("#")[0]);
