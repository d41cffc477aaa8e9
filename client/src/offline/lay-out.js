/** @import { Exports, Layout } from "./types.js" */

/** The kernel and the referee take a table in the same way. @param {Exports} wasm @param {Layout} layout */
export function layOut(wasm, { rules, piles, home }) {
  wasm.begin(...rules);
  for (const [pile, cards] of piles.entries()) for (const card of cards) wasm.put_card(pile, card);
  for (const [suit, rank] of home.entries()) wasm.put_home(suit, rank);
}
