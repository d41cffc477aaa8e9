// Draws a position. Each card is one element for good, so the style sheet glides it between places.

import { byId, html } from "../dom.js";
import { cardName, placeName, t } from "../language.js";
import { DECK, pilesOf, placeId, samePlace } from "../position.js";
import { cardFace, foundationMark } from "./faces.js";
import { measure } from "./layout.js";

const FLIGHT_MS = 260; // As long as the transition in cards.css.
const ABOVE_ALL = 100;

class Table {
  element = byId("table");
  piles = [];
  layout = null;

  /** Called after every drawing. */
  afterDraw = [];

  #cards = new Map(DECK.map((card) => [card, this.#addPiece("card", { "data-card": card })]));
  #slots = new Map();
  #held = [];
  #position = null;

  constructor() {
    new ResizeObserver(() => this.redrawAtOnce()).observe(this.element);
  }

  card = (card) => this.#cards.get(card);
  slot = (place) => this.#slots.get(placeId(place));
  pileAt = (place) => this.piles.find((pile) => samePlace(pile.place, place));

  /** The pile that a card's or a slot's element belongs to. */
  pileOf = ({ dataset }) => this.piles.find((pile) => placeId(pile.place) === dataset.place);

  /** A pile's last card, or its slot if it is empty. */
  topOf = ({ place, cards }) => (cards.length > 0 ? this.card(cards.at(-1)) : this.slot(place));

  spotOf(element) {
    const { place, cards } = this.pileOf(element);
    const depth = Math.max(cards.indexOf(element.dataset.card), 0);
    return this.layout.spot(place, depth, cards.length);
  }

  paintCards() {
    for (const [card, element] of this.#cards) element.replaceChildren(cardFace(card));
  }

  draw(position = this.#position) {
    this.#position = position;
    this.piles = pilesOf(position);
    this.layout = measure(this.element.clientWidth, this.element.clientHeight, position);
    this.element.style.setProperty("--card-width", `${this.layout.cardWidth}px`);
    this.element.style.setProperty("--card-height", `${this.layout.cardHeight}px`);
    this.element.classList.toggle("small", this.layout.small);
    this.element.classList.remove("fanned");

    for (const slot of this.#slots.values()) slot.hidden = !this.pileOf(slot);
    for (const pile of this.piles) {
      this.#drawSlot(pile);
      pile.cards.forEach((card, depth) => this.#drawCard(card, depth, pile));
    }
    for (const listener of this.afterDraw) listener();
  }

  redrawAtOnce(position = this.#position) {
    if (!position) return;
    this.element.classList.add("still");
    this.draw(position);
    this.element.getBoundingClientRect(); // Applies the new places while transitions are off.
    this.element.classList.remove("still");
  }

  /** Lifts cards off the table and holds them at an offset from where they lie. */
  hold(cards, dx, dy) {
    this.#held = cards;
    cards.map(this.card).forEach((element, index) => {
      const { x, y } = this.spotOf(element);
      element.classList.add("held");
      element.style.zIndex = 2 * ABOVE_ALL + index;
      moveTo(element, { x: x + dx, y: y + dy });
    });
  }

  release() {
    const released = this.#held.map(this.card);
    this.#held = [];
    for (const element of released) element.classList.remove("held");
    this.draw();
    released.forEach(keepOnTop);
  }

  /** Gives `className` to these elements, and takes it from all others. */
  mark(className, elements) {
    for (const piece of this.element.querySelectorAll(".card, .slot")) {
      piece.classList.toggle(className, elements.includes(piece));
    }
  }

  #addPiece(className, attributes) {
    const piece = html("div", { class: className, role: "button", tabindex: -1, ...attributes });
    return this.element.appendChild(piece);
  }

  #drawSlot({ place, cards }) {
    if (!this.slot(place)) {
      const added = this.#addPiece(`slot ${place.type}`, { "data-place": placeId(place) });
      if (place.suit) added.append(foundationMark(place.suit));
      this.#slots.set(placeId(place), added);
    }
    const slot = this.slot(place);
    slot.setAttribute("aria-label", t("table.empty", { place: placeName(place) }));
    slot.classList.toggle("covered", cards.length > 0);
    slot.setAttribute("aria-hidden", cards.length > 0);
    moveTo(slot, this.layout.spot(place));
  }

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
    element.setAttribute("aria-hidden", buried);
    if (this.#held.includes(card)) return;

    element.style.zIndex = depth + 1;
    moveTo(element, this.layout.spot(place, depth, cards.length));
    if (arrives) keepOnTop(element);
  }
}

export function moveTo(element, { x, y, turn = 0 }) {
  element.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) rotate(${turn}deg)`;
}

/** While a card flies, it passes over the others. */
function keepOnTop(element) {
  const zIndex = ABOVE_ALL + Number(element.style.zIndex);
  element.animate({ zIndex: [zIndex, zIndex] }, FLIGHT_MS);
}

export const table = new Table();
