// Lights up the places that would take the card in the player's hand.

import { targetsOf } from "../player.js";
import { table } from "./table.js";

/** @type {string | null} */
let inHand = null;

/** Resolves to those places. @param {string} card */
export async function showTargets(card) {
  inHand = card;
  const places = await targetsOf(card).catch(() => []); // The drop itself will report a failure.
  if (inHand === card) table.mark("welcoming", places.map(table.pileAt).map(table.topOf));
  return places;
}

export function hideTargets() {
  inHand = null;
  table.mark("welcoming", []);
}
