// Reads what the player has put into the Paste tab: a link, or a board as text or JSON.

import { pastedBoard, preferredRules } from "./deals.js";
import { findLink, linkedGame } from "./links.js";

/** Whether the text has a `rules` object, which the service will read. @param {string} text */
const namesRules = (text) => /\brules["'”»]?\s*:\s*\{/.test(text);

/** Whether the text gives its rules, so that the form's are not used. @param {string} text */
export const hasOwnRules = (text) => namesRules(text) || Boolean(findLink(text));

/**
 * @param {{position: string, layout?: string}} board @param {object} formRules
 * @param {AbortSignal} signal
 */
export function pastedGame(board, formRules, signal) {
  if (namesRules(board.position)) return pastedBoard(board, {}, signal);
  const link = findLink(board.position);
  if (link) return linkedGame(link, signal);
  return pastedBoard(board, { ...preferredRules(), ...formRules }, signal);
}
