// Queues taps and drops, and plays them in order. Each needs the legal moves of the position that
// the previous one led to, and those come from the service. Cards are highlighted while they wait.

import { runTask } from "./coach/message.js";
import { positionOf } from "./game.js";
import { samePlace, stackFrom } from "./position.js";
import { session } from "./session.js";
import { shake } from "./table/effects.js";
import { table } from "./table/table.js";

/** @type {{card: string, from: Place, act: (moves: Move[]) => void}[]} */
let waiting = [];
let draining = Promise.resolve();

/**
 * Queues a call of `act` with the card's legal moves, best first. Resolves when the queue is empty.
 * @param {string} card @param {(moves: Move[]) => void} act
 */
export function enqueueMove(card, act) {
  // A second tap on a waiting card is impatience, not another move.
  if (waiting.some((it) => it.card === card)) return draining;
  waiting.push({ card, from: placeOf(card), act });
  markWaiting();
  if (waiting.length === 1) draining = runTask(drainQueue);
  return draining;
}

/** @param {string} card */
const placeOf = (card) => stackFrom(positionOf(session.game), card).from;

function markWaiting() {
  table.mark(
    "waiting",
    waiting.map(({ card }) => table.card(card)),
  );
}

/** Plays the queued moves. A failed request, an undo or a new game discards them all. */
async function drainQueue() {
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
  // Skip the card if an earlier move has taken it elsewhere.
  if (next && samePlace(next.from, placeOf(next.card))) {
    next.act(legal_moves.filter((move) => move.cards[0] === next.card));
  }
}
