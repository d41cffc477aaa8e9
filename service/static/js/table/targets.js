// Highlights the places where the card that the player has picked up may be dropped.

import { targetsOf } from "../player-moves.js";
import { table } from "./table.js";

/** @type {string | null} */
let pickedCard = null;

/** Highlights the card's legal targets, and resolves to them. @param {string} card */
export async function showTargets(card) {
  pickedCard = card;
  // If this fails, the drop will report the error.
  const places = await targetsOf(card).catch(() => []);
  if (pickedCard === card) table.mark("drop-target", places.map(table.pileAt).map(table.topOf));
  return places;
}

export function hideTargets() {
  pickedCard = null;
  table.mark("drop-target", []);
}
