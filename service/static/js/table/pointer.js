// Taps and drags, by mouse, finger or pen.

import { drop, tap } from "../player.js";
import { samePlace } from "../position.js";
import { session } from "../session.js";
import { skipPlayback } from "./playback.js";
import { table } from "./table.js";
import { hideTargets, showTargets } from "./targets.js";

const DRAG_FROM_PX = 7;
const DOUBLE_CLICK_MS = 280;

let grip = null;
let lastClick = null;
let justDragged = false;

export function installPointer() {
  table.element.addEventListener("pointerdown", grab);
  table.element.addEventListener("pointermove", drag);
  table.element.addEventListener("pointerup", letGo);
  table.element.addEventListener("pointercancel", cancel);
  table.element.addEventListener("click", click); // Screen readers send a click alone.
  session.on("change", cancel);
}

const distance = (one, other) =>
  Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

function click(event) {
  const card = event.target.closest(".card")?.dataset.card;
  // The second half of a double click would hit the card that the first has uncovered.
  const doubled =
    lastClick &&
    event.timeStamp - lastClick.timeStamp < DOUBLE_CLICK_MS &&
    distance(event, lastClick) < DRAG_FROM_PX;
  if (card && !doubled && !justDragged) tap(card);
  lastClick = event;
  justDragged = false;
}

function grab(event) {
  const element = event.target.closest(".card");
  if (!element || !event.isPrimary || event.button !== 0) return;
  skipPlayback();
  element.setPointerCapture(event.pointerId);
  grip = { element, start: event, cards: null, targets: [] };
  justDragged = false;
}

function drag(event) {
  if (event.pointerId !== grip?.start.pointerId) return;
  if (!grip.cards) {
    if (distance(event, grip.start) < DRAG_FROM_PX) return;
    pickUp(grip);
  }
  table.hold(grip.cards, event.clientX - grip.start.clientX, event.clientY - grip.start.clientY);
}

async function pickUp(held) {
  const { card } = held.element.dataset;
  const { cards } = table.pileOf(held.element);
  held.cards = cards.slice(cards.indexOf(card));
  held.targets = await showTargets(card);
}

async function letGo(event) {
  if (event.pointerId !== grip?.start.pointerId) return;
  const held = grip;
  grip = null;
  if (!held.cards) return;

  const place = placeUnder(held, event);
  // A finger that slipped a little meant to tap.
  const slipped = distance(event, held.start) < table.layout.cardWidth / 4;
  justDragged = true;
  hideTargets();
  if (slipped) await tap(held.cards[0]);
  else if (place) await drop(held.cards[0], place);
  if (!grip?.cards) table.release();
}

function cancel() {
  if (grip?.cards) {
    justDragged = true;
    hideTargets();
    table.release();
  }
  grip = null;
}

/** The pile that the dragged card covers most, with a leaning to those that would take it. */
function placeUnder({ element, start, targets }, event) {
  const { cardWidth, cardHeight, spot } = table.layout;
  const origin = table.spotOf(element);
  const x = origin.x + event.clientX - start.clientX;
  const y = origin.y + event.clientY - start.clientY;

  const scored = table.piles.map(({ place }) => {
    const corner = spot(place);
    const dy = place.type === "column" ? Math.max(corner.y - y, 0) : Math.abs(corner.y - y);
    const covered = Math.max(cardWidth - Math.abs(corner.x - x), 0) * Math.max(cardHeight - dy, 0);
    const legal = targets.some((target) => samePlace(target, place));
    return { place, score: legal ? covered * 3 : covered };
  });
  const best = scored.reduce((one, other) => (other.score > one.score ? other : one));
  return best.score > 0 ? best.place : null;
}
