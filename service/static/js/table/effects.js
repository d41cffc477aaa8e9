// Decorative animations: dealing, shaking a card that cannot move, and the fan after a win.

import { prefersReducedMotion } from "../dom.js";
import { DECK } from "../position.js";
import { moveTo, table } from "./table.js";

export function dealOut() {
  if (prefersReducedMotion()) return;
  const { width, height, cardWidth } = table.layout;
  const deck = { transform: `translate(${(width - cardWidth) / 2}px, ${height}px)`, opacity: 0 };
  const columns = table.piles.filter(({ place }) => place.type === "column").length;
  for (const { place, cards } of table.piles) {
    cards.forEach((card, depth) => {
      const delay = place.type === "column" ? (depth * columns + place.index) * 5 : 0;
      /** @type {KeyframeAnimationOptions} */
      const timing = { delay, duration: 320, easing: "ease-out", fill: "backwards" };
      table.card(card).animate(
        [
          { ...deck, offset: 0 },
          { opacity: 1, offset: 0.3 },
        ],
        timing,
      );
    });
  }
}

/** @param {string[]} cards */
export function shake(cards) {
  if (prefersReducedMotion()) return;
  const translate = ["0", "-5px", "5px", "-3px", "0"];
  for (const card of cards) table.card(card).animate({ translate }, 240);
}

/** Spreads the deck in a fan, which stays until the table is redrawn. */
export function fanOut() {
  const { width, height, cardWidth, cardHeight } = table.layout;
  const radius = Math.min(width / 2 - cardHeight * 0.7, height - cardHeight * 1.6);
  const pivotY = (height + radius * 1.25) / 2;
  table.element.classList.add("fanned");
  DECK.forEach((card, index) => {
    const element = table.card(card);
    const atHome = { transform: element.style.transform, offset: 0 };
    const degrees = (index / (DECK.length - 1) - 0.5) * 150;
    const angle = (degrees * Math.PI) / 180;
    const x = (width - cardWidth) / 2 + radius * Math.sin(angle);
    const y = pivotY - cardHeight / 2 - radius * Math.cos(angle);
    moveTo(element, { x, y, degrees });
    element.style.zIndex = String(index + 1);
    if (prefersReducedMotion()) return;
    element.animate([atHome], {
      delay: 300 + index * 14,
      duration: 500,
      easing: "ease-out",
      fill: "backwards",
    });
  });
}
