// Taps and drops take their turns, as each needs the moves of the position that the last one left.
// On a slow connection the cards that are waiting stay marked.

import { attempt } from "./coach/voice.js";
import { positionOf } from "./game.js";
import { lift, samePlace } from "./position.js";
import { session } from "./session.js";
import { shake } from "./table/effects.js";
import { table } from "./table/table.js";

/** @type {{card: string, from: Place, act: (moves: Move[]) => void}[]} */
let waiting = [];
let working = Promise.resolve();

/**
 * Calls `act` with the card's legal moves, best first. Resolves when no card is waiting.
 * @param {string} card @param {(moves: Move[]) => void} act
 */
export function inTurn(card, act) {
  if (waiting.some((it) => it.card === card)) return working; // Impatience, not a second move.
  waiting.push({ card, from: placeOf(card), act });
  markWaiting();
  if (waiting.length === 1) working = attempt(work);
  return working;
}

/** @param {string} card */
const placeOf = (card) => lift(positionOf(session.game), card).from;

function markWaiting() {
  table.mark(
    "waiting",
    waiting.map(({ card }) => table.card(card)),
  );
}

/** A failure refuses all that wait, and so does an undo or another game. */
async function work() {
  try {
    do {
      await session.onceInspected(playNext);
    } while (waiting.length > 0);
  } catch (error) {
    shake(waiting.map(({ card }) => card));
    waiting = [];
    markWaiting();
    throw error;
  }
}

/** @param {Inspection} inspection */
function playNext({ legal_moves }) {
  const next = waiting.shift();
  markWaiting();
  // An earlier move may have carried the card off.
  if (next && samePlace(next.from, placeOf(next.card))) {
    next.act(legal_moves.filter((move) => move.cards[0] === next.card));
  }
}
