// Writes and reads links such as #deal=617&game=freecell&cells=4 and #daily=2027-03-01. A position
// is given as board text, and rules have the same names as in the API.

import { isReplaced } from "./daily/record.js";
import { resumed } from "./daily/resume.js";
import { dailyDeal, numberedDeal, pastedBoard, preferredRules } from "./deals.js";
import { positionOf } from "./game.js";
import { boardText } from "./position.js";
import { fetchGames, readRules, rulesForLink } from "./rule-options.js";

const GAME_FIELDS = ["deal", "board", "daily"];

/** @param {object} start @param {Rules} [rules] */
function link(start, rules) {
  const fields = { ...start, ...(rules && rulesForLink(rules)) };
  const pairs = Object.entries(fields).map(([name, value]) => [name, String(value)]);
  return new URL(`#${new URLSearchParams(pairs)}`, location.href).href;
}

/** @param {Game} game */
export function linkToStart(game) {
  const { date, track, deal, start, rules } = game;
  if (date && !isReplaced(game)) return link({ daily: date, ...(track && { track }) });
  return link(deal ? { deal } : { board: boardText(start) }, rules);
}

/** @param {Game} game */
export const linkToPosition = (game) => link({ board: boardText(positionOf(game)) }, game.rules);

/** Parses the part of the URL after the #, which HTML may have escaped. @param {string} address */
const fieldsOf = (address) =>
  new URLSearchParams(
    address
      .trim()
      .replace(/&(amp;)+/g, "&")
      .match(/^\S*?#(.*)$/)?.[1],
  );

/** Whether the text is a link to a game. @param {string} address */
export const isGameLink = (address) => GAME_FIELDS.some((name) => fieldsOf(address).has(name));

/**
 * Returns the part from the # of the first game link in a text, such as a chat message. Quotes
 * around the link and punctuation after it are left out.
 * @param {string} text
 */
export function findLink(text) {
  const candidates = text.match(/#[^\s"<>«»“”]+/g) ?? [];
  return candidates.map((link) => link.replace(/[.,;!?…)\]'’]+$/, "")).find(isGameLink) ?? null;
}

/** Fetches the game that a link describes. @param {string} address @param {AbortSignal} signal */
export async function linkedGame(address, signal) {
  const fields = fieldsOf(address);
  const date = fields.get("daily");
  if (date !== null) return resumed(await dailyDeal({ date, track: fields.get("track") }, signal));
  const rules = readRules(await fetchGames(), fields);
  const deal = fields.get("deal");
  if (deal !== null) return numberedDeal(deal, rules, signal);
  const board = { position: fields.get("board") ?? "" };
  return pastedBoard(board, { ...preferredRules(), ...rules }, signal);
}

/**
 * Removes the link from the address bar, so that a reload continues the game and does not restart
 * it.
 */
export function forgetLink() {
  if (location.hash) history.replaceState(null, "", location.href.split("#")[0]);
}
