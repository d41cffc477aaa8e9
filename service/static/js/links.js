// Writes and reads links such as #deal=617&game=freecell&cells=4. A position is given as board
// text, and rules have the same names as in the API.

import { numberedDeal, pastedBoard } from "./deals.js";
import { positionOf } from "./game.js";
import { boardText } from "./position.js";
import { fetchGames, readRules } from "./rule-options.js";

/** @param {object} dealOrBoard @param {Rules} rules */
function link(dealOrBoard, rules) {
  const pairs = Object.entries({ ...dealOrBoard, ...rules }).map(([name, it]) => [
    name,
    String(it),
  ]);
  return new URL(`#${new URLSearchParams(pairs)}`, location.href).href;
}

/** @param {Game} game */
export const linkToStart = ({ deal, start, rules }) =>
  link(deal ? { deal } : { board: boardText(start) }, rules);

/** @param {Game} game */
export const linkToPosition = (game) => link({ board: boardText(positionOf(game)) }, game.rules);

/** Parses the part of the URL after the #. @param {string} address */
const fieldsOf = (address) => new URLSearchParams(address.trim().match(/^\S*?#(.*)$/)?.[1]);

/** Whether the text is a link to a deal or a board. @param {string} address */
export const isGameLink = (address) => ["deal", "board"].some((it) => fieldsOf(address).has(it));

/**
 * Returns the part from the # of the first game link in a text, such as a chat message. Quotes
 * around the link and punctuation after it are left out.
 * @param {string} text
 */
export function findLink(text) {
  const candidates = text.match(/#[^\s"<>«»“”]+/g) ?? [];
  return candidates.map((it) => it.replace(/[.,;!?…)\]'’]+$/, "")).find(isGameLink) ?? null;
}

/** Fetches the game that a link describes. @param {string} address @param {AbortSignal} signal */
export async function linkedGame(address, signal) {
  const fields = fieldsOf(address);
  const rules = readRules(await fetchGames(), fields);
  const deal = fields.get("deal");
  if (deal !== null) return numberedDeal(deal, rules, signal);
  return pastedBoard({ position: fields.get("board") ?? "" }, rules, signal);
}

/**
 * Removes the link from the address bar, so that a reload continues the game and does not restart
 * it.
 */
export const forgetLink = () => history.replaceState(null, "", location.href.split("#")[0]);
