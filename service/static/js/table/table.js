// Draws a position. Each card keeps the same element throughout, so a CSS transition animates it
// from place to place. A "slot" is the outline that marks a pile's place.

import { all, byId, html, prefersReducedMotion } from "../dom.js";
import { cardName, placeName, t } from "../language.js";
import { DECK, pilesOf, placeId, samePlace } from "../position.js";
import { cardFace, foundationMark } from "./faces.js";
import { measure } from "./layout.js";

const TRANSITION_MS = 260; // The duration of the transition in cards.css.
const ABOVE_ALL = 100;

class Table {
  element = byId("table");
  /** @type {Pile[]} */
  piles = [];
  layout = measure(0, 0, { columns: [], cells: [] });
  /** How many pixels at the bottom are hidden by a message or a notice. */
  coveredHeight = 0;

  /** Called after each `draw`. @type {(() => void)[]} */
  afterDraw = [];

  #cards = Object.fromEntries(
    DECK.map((card) => [card, this.#addPiece("card", { "data-card": card })]),
  );
  /** @type {Record<string, HTMLElement>} */
  #slots = {};
  /** The cards that are being dragged, or were dropped and wait for their move. */
  #dragged = /** @type {Set<string>} */ (new Set());
  /** @type {Position | null} */
  #position = null;

  constructor() {
    new ResizeObserver(() => this.redrawAtOnce()).observe(this.element);
  }

  /** @param {string} card */
  card = (card) => this.#cards[card];

  /** @param {Place} place */
  slot = (place) => this.#slots[placeId(place)];

  /** @param {Place} place */
  pileAt = (place) => this.piles.filter((pile) => samePlace(pile.place, place))[0];

  /** Returns the pile that a card or slot element belongs to. @param {HTMLElement} element */
  pileOf = ({ dataset }) => this.piles.filter((pile) => placeId(pile.place) === dataset.place)[0];

  /**
   * Returns the element of the pile's top card, or its slot if the pile is empty.
   * @param {Pile} pile
   */
  topOf = ({ place, cards }) => this.card(cards[cards.length - 1]) ?? this.slot(place);

  /**
   * Returns the top left corner of a card or slot when it lies in its pile.
   * @param {HTMLElement} element
   */
  spotOf(element) {
    const { place, cards } = this.pileOf(element);
    const depth = Math.max(cards.indexOf(element.dataset.card ?? ""), 0);
    return this.layout.spot(place, depth, cards.length);
  }

  /** Draws the card faces. The rank letters depend on the language. */
  paintCards() {
    for (const card of DECK) this.card(card).replaceChildren(cardFace(card));
  }

  draw(position = this.#position) {
    if (!position) return;
    this.#position = position;
    this.piles = pilesOf(position);
    const { clientWidth, clientHeight } = this.element;
    this.layout = measure(clientWidth, clientHeight, position, this.coveredHeight);
    this.element.style.setProperty("--card-width", `${this.layout.cardWidth}px`);
    this.element.style.setProperty("--card-height", `${this.layout.cardHeight}px`);
    this.element.classList.toggle("small", this.layout.small);
    this.element.classList.remove("fanned");

    for (const slot of Object.values(this.#slots)) slot.hidden = !this.pileOf(slot);
    for (const pile of this.piles) {
      this.#drawSlot(pile);
      for (const [depth, card] of pile.cards.entries()) this.#drawCard(card, depth, pile);
    }
    for (const listener of this.afterDraw) listener();
  }

  /** Draws the same position again, unless that would end the fan after a win. */
  redrawUnlessFanned() {
    if (!this.element.classList.contains("fanned")) this.draw();
  }

  /** Draws without transitions. */
  redrawAtOnce(position = this.#position) {
    if (!position) return;
    this.element.classList.add("no-transition");
    this.draw(position);
    this.element.getBoundingClientRect(); // Forces a layout while transitions are off.
    this.element.classList.remove("no-transition");
  }

  /**
   * Shows the cards as being dragged, at an offset from their places.
   * @param {string[]} cards @param {number} dx @param {number} dy
   */
  hold(cards, dx, dy) {
    for (const card of cards) this.#dragged.add(card);
    cards.map(this.card).forEach((element, index) => {
      const { x, y } = this.spotOf(element);
      element.classList.add("dragged");
      element.style.zIndex = String(2 * ABOVE_ALL + index);
      moveTo(element, { x: x + dx, y: y + dy });
    });
  }

  /** Ends the drag of these cards, and lets them move to their places. @param {string[]} cards */
  release(cards) {
    const released = cards.filter((card) => this.#dragged.delete(card)).map(this.card);
    for (const element of released) element.classList.remove("dragged");
    this.redrawUnlessFanned();
    released.forEach(keepOnTop);
  }

  /**
   * Adds `className` to these elements, and removes it from all other cards and slots.
   * @param {string} className @param {HTMLElement[]} elements
   */
  mark(className, elements) {
    for (const piece of all(".card, .slot", this.element)) {
      piece.classList.toggle(className, elements.includes(piece));
    }
  }

  /** @param {string} className @param {Record<string, string>} attributes */
  #addPiece(className, attributes) {
    const piece = html("div", { class: className, role: "button", tabindex: -1, ...attributes });
    return this.element.appendChild(piece);
  }

  /** @param {Pile} pile */
  #drawSlot({ place, cards }) {
    if (!this.slot(place)) {
      const added = this.#addPiece(`slot ${place.type}`, { "data-place": placeId(place) });
      if (place.type === "foundation") added.append(foundationMark(place.suit));
      this.#slots[placeId(place)] = added;
    }
    const slot = this.slot(place);
    slot.setAttribute("aria-label", t("table.empty", { place: placeName(place) }));
    slot.classList.toggle("covered", cards.length > 0);
    slot.setAttribute("aria-hidden", String(cards.length > 0));
    moveTo(slot, this.layout.spot(place));
  }

  /** @param {string} card @param {number} depth @param {Pile} pile */
  #drawCard(card, depth, { place, cards }) {
    const element = this.card(card);
    const arrives = element.dataset.place !== placeId(place);
    const buried = place.type === "foundation" && depth < cards.length - 1;
    const above = cards.length - 1 - depth;
    const label = [
      cardName(card),
      placeName(place),
      above > 0 && t("table.under", { count: above }),
    ];

    element.dataset.place = placeId(place);
    element.setAttribute("aria-label", label.filter(Boolean).join(", "));
    element.setAttribute("aria-hidden", String(buried));
    if (this.#dragged.has(card)) return;

    const covered = place.type === "column" && above > 0;
    const squeeze = covered ? this.layout.squeezeIn(cards.length) : null;
    element.classList.toggle("covered", covered);
    element.classList.toggle("squeezed", squeeze !== null);
    element.style.setProperty("--squeeze", String(squeeze ?? 1));
    element.style.zIndex = String(depth + 1);
    moveTo(element, this.layout.spot(place, depth, cards.length));
    if (arrives) keepOnTop(element);
  }
}

/** @param {HTMLElement} element @param {Point & {degrees?: number}} point */
export function moveTo(element, { x, y, degrees = 0 }) {
  const translation = `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
  element.style.transform = `${translation} rotate(${degrees}deg)`;
}

/**
 * Keeps a card above the others during its transition. With reduced motion there is none.
 * @param {HTMLElement} element
 */
function keepOnTop(element) {
  if (prefersReducedMotion()) return;
  const zIndex = ABOVE_ALL + Number(element.style.zIndex);
  element.animate({ zIndex: [zIndex, zIndex] }, TRANSITION_MS);
}

export const table = new Table();
