// Queues taps and drops, and plays them in order. Each needs the legal moves of the position that
// the previous one led to, and those come from the service. Cards are highlighted while they wait.

import { runTask } from "./coach/message.js";
import { positionOf } from "./game.js";
import { samePlace, stackFrom } from "./position.js";
import { session } from "./session.js";
import { shake } from "./table/effects.js";
import { table } from "./table/table.js";

/** @type {{card: string, from: Place, act: (moves: Move[]) => void, done: () => void}[]} */
let waiting = [];

/**
 * Queues a call of `act` with the card's legal moves, best first. Resolves when the card has left
 * the queue, whether or not it was moved.
 * @param {string} card @param {(moves: Move[]) => void} act @returns {Promise<void>}
 */
export async function enqueueMove(card, act) {
  // A second tap on a waiting card is impatience, not another move.
  if (isWaiting(card)) return;
  return new Promise((done) => {
    waiting.push({ card, from: placeOf(card), act, done });
    markWaiting();
    if (waiting.length === 1) runTask(drainQueue);
  });
}

/** @param {string} card */
export const isWaiting = (card) => waiting.some((entry) => entry.card === card);

/** Where the card is in the game. The table may still show it elsewhere. @param {string} card */
export const placeOf = (card) => stackFrom(positionOf(session.game), card).from;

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
    for (const { done } of waiting) done();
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
  next?.done();
}
