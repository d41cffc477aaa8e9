// Taps and drags, by mouse, finger or pen.

import { distance } from "../double-clicks.js";
import { drop, tap } from "../player.js";
import { samePlace } from "../position.js";
import { session } from "../session.js";
import { skipPlayback } from "./playback.js";
import { table } from "./table.js";
import { hideTargets, showTargets } from "./targets.js";

const DRAG_FROM_PX = 7;

/**
 * @typedef {object} Grip
 * @property {HTMLElement} element
 * @property {PointerEvent} start
 * @property {string[] | null} cards Once they are being dragged.
 * @property {Place[]} targets
 */

/** @type {Grip | null} */
let grip = null;
let justDragged = false;

export function installPointer() {
  table.element.addEventListener("pointerdown", grab);
  table.element.addEventListener("pointermove", drag);
  table.element.addEventListener("pointerup", letGo);
  table.element.addEventListener("pointercancel", cancel);
  table.element.addEventListener("click", click); // Screen readers send a click alone.
  session.on("change", cancel);
}

/** @param {Event} event @returns {HTMLElement | null} */
const cardUnder = (event) => /** @type {Element} */ (event.target).closest(".card");

/** @param {MouseEvent} event */
function click(event) {
  const card = cardUnder(event)?.dataset.card;
  if (card && !justDragged) tap(card);
  justDragged = false;
}

/** @param {PointerEvent} event */
function grab(event) {
  const element = cardUnder(event);
  if (!element || !event.isPrimary || event.button !== 0) return;
  skipPlayback();
  element.setPointerCapture(event.pointerId);
  grip = { element, start: event, cards: null, targets: [] };
  justDragged = false;
}

/** @param {PointerEvent} event */
function drag(event) {
  if (event.pointerId !== grip?.start.pointerId) return;
  if (!grip.cards) {
    if (distance(event, grip.start) < DRAG_FROM_PX) return;
    pickUp(grip);
  }
  table.hold(
    grip.cards ?? [],
    event.clientX - grip.start.clientX,
    event.clientY - grip.start.clientY,
  );
}

/** @param {Grip} held */
async function pickUp(held) {
  const { card = "" } = held.element.dataset;
  const { cards } = table.pileOf(held.element);
  held.cards = cards.slice(cards.indexOf(card));
  held.targets = await showTargets(card);
}

/** @param {PointerEvent} event */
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
  if (!isDragging()) table.release();
}

const isDragging = () => Boolean(grip?.cards);

function cancel() {
  if (isDragging()) {
    justDragged = true;
    hideTargets();
    table.release();
  }
  grip = null;
}

/**
 * The pile that the dragged card covers most, with a leaning to those that would take it.
 * @param {Grip} held @param {PointerEvent} event
 */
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
