/** @import { Exports, Layout } from "./types.js" */

/**
 * Copies a position and its rules into the kernel or the referee, which take them in the same way.
 * @param {Exports} wasm @param {Layout} layout
 */
export function loadLayout(wasm, { rules, piles, home }) {
  wasm.begin();
  for (const [index, value] of rules.entries()) wasm.put_rule(index, value);
  for (const [pile, cards] of piles.entries()) for (const card of cards) wasm.put_card(pile, card);
  for (const [suit, rank] of home.entries()) wasm.put_home(suit, rank);
}
