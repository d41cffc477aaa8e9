// Taps and drags, by mouse, finger or pen.

import { distance } from "../double-clicks.js";
import { isWaiting, placeOf } from "../move-queue.js";
import { drop, tap } from "../player-moves.js";
import { samePlace } from "../position.js";
import { session } from "../session.js";
import { skipPlayback } from "./playback.js";
import { table } from "./table.js";
import { hideTargets, showTargets } from "./targets.js";

const DRAG_THRESHOLD_PX = 7;

/**
 * A press on a card, which may turn into a drag.
 * @typedef {object} Press
 * @property {HTMLElement} element
 * @property {string} card
 * @property {Place} from
 * @property {string} gameId
 * @property {PointerEvent} start
 * @property {string[] | null} cards The dragged cards, or null before the drag starts.
 * @property {Place[]} targets
 */

/** @type {Press | null} */
let press = null;
let justDragged = false;

export function installPointer() {
  table.element.addEventListener("pointerdown", startPress);
  table.element.addEventListener("pointermove", drag);
  table.element.addEventListener("pointerup", endPress);
  table.element.addEventListener("pointercancel", cancel);
  table.element.addEventListener("touchmove", preventFling, { passive: false });
  // Screen readers send only a click, with no pointer events.
  table.element.addEventListener("click", click);
  session.on("moves", followGame);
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
function startPress(event) {
  const element = cardUnder(event);
  const card = element?.dataset.card;
  if (!card || !event.isPrimary || event.button !== 0 || isWaiting(card)) return;
  skipPlayback();
  element.setPointerCapture(event.pointerId);
  const gameId = session.game.id;
  press = { element, card, from: placeOf(card), gameId, start: event, cards: null, targets: [] };
  justDragged = false;
}

/** @param {PointerEvent} event */
function drag(event) {
  if (event.pointerId !== press?.start.pointerId) return;
  if (!press.cards) {
    if (distance(event, press.start) < DRAG_THRESHOLD_PX) return;
    pickUp(press);
  }
  table.hold(
    press.cards ?? [],
    event.clientX - press.start.clientX,
    event.clientY - press.start.clientY,
  );
}

/**
 * Chrome takes a quick drag for a fling, even with `touch-action: none`, and then ignores the next
 * tap anywhere on the page.
 * @param {TouchEvent} event
 */
function preventFling(event) {
  if (press?.cards) event.preventDefault();
}

/** @param {Press} pressed */
function pickUp(pressed) {
  const { cards } = table.pileOf(pressed.element);
  pressed.cards = cards.slice(cards.indexOf(pressed.card));
  findTargets(pressed);
}

/** @param {Press} pressed */
async function findTargets(pressed) {
  pressed.targets = await showTargets(pressed.card);
}

/**
 * On a slow connection, earlier moves are played while the player holds the next card. The press
 * ends only if that card has left its place.
 */
function followGame() {
  if (!press) return;
  if (press.gameId !== session.game.id || !samePlace(press.from, placeOf(press.card))) cancel();
  else if (press.cards) findTargets(press);
}

/** @param {PointerEvent} event */
async function endPress(event) {
  if (event.pointerId !== press?.start.pointerId) return;
  const pressed = press;
  press = null;
  if (!pressed.cards) return;

  const place = placeUnder(pressed, event);
  // A very short drag is a tap in which the finger slipped.
  const slipped = distance(event, pressed.start) < table.layout.cardWidth / 4;
  justDragged = true;
  hideTargets();
  if (slipped) await tap(pressed.card);
  else if (place) await drop(pressed.card, place);
  table.release(pressed.cards);
}

function cancel() {
  if (press?.cards) {
    justDragged = true;
    hideTargets();
    table.release(press.cards);
  }
  press = null;
}

/**
 * Returns the place that the dragged card overlaps most. Legal targets count three times as much.
 * @param {Press} pressed @param {PointerEvent} event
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
