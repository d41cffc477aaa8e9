// Reads what the player has put into the Paste tab: a link, or a board as text or JSON.

import { pastedBoard } from "./deals.js";
import { findLink, linkedGame } from "./links.js";

/**
 * Returns the `rules` of a JSON text, such as an answer of the API. The service reads only the
 * cards from a board, so the page has to pass these on.
 * @param {string} text @returns {object | null}
 */
function rulesInJson(text) {
  try {
    const { rules } = JSON.parse(text);
    return rules?.constructor === Object ? rules : null;
  } catch {
    return null;
  }
}

/** Whether the text gives its rules, so that the form's are not used. @param {string} text */
export const hasOwnRules = (text) => Boolean(rulesInJson(text) ?? findLink(text));

/**
 * @param {{position: string, layout?: string}} board @param {object} formRules
 * @param {AbortSignal} signal
 */
export function pastedGame(board, formRules, signal) {
  const ownRules = rulesInJson(board.position);
  const link = ownRules ? null : findLink(board.position);
  return link ? linkedGame(link, signal) : pastedBoard(board, ownRules ?? formRules, signal);
}
