// Shows a suggested move: highlights its cards and its target, and draws an arrow between them.

import { svg } from "../dom.js";
import { table } from "./table.js";

const shaft = svg("path", { class: "shaft" });
const head = svg("path", { class: "head" });
const arrow = svg("svg", { class: "arrow", "aria-hidden": true }, shaft, head);
/** @type {BareMove | null} */
let shown = null;

table.afterDraw.push(draw);

/** Shows the move, or clears the highlight if it is null. @param {BareMove | null} move */
export function showArrow(move) {
  shown = move;
  draw();
}

function draw() {
  const cards = shown ? shown.cards.map(table.card) : [];
  const target = shown && table.topOf(table.pileAt(shown.to));
  table.mark("hinted", cards);
  table.mark("hint-target", target ? [target] : []);
  if (!target) return arrow.remove();

  const last = cards[cards.length - 1];
  const size = table.layout.cardWidth * 0.11;
  const from = nearEdge(last, centreOf(target));
  const to = nearEdge(target, centreOf(last));
  const bow = from.x < to.x ? 0.16 : -0.16; // The sign makes the arrow always curve upwards.
  const bend = {
    x: (from.x + to.x) / 2 + (to.y - from.y) * bow,
    y: (from.y + to.y) / 2 - (to.x - from.x) * bow,
  };
  const heading = (Math.atan2(to.y - bend.y, to.x - bend.x) * 180) / Math.PI;
  shaft.setAttribute("d", `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}`);
  head.setAttribute("d", "M-1 -1.2L1.3 0L-1 1.2Z");
  head.setAttribute("transform", `translate(${to.x} ${to.y}) rotate(${heading}) scale(${size})`);
  if (!arrow.isConnected) table.element.append(arrow);
}

/**
 * Returns a point just inside the card's edge, in the direction of `goal`, so that the arrow does
 * not cross the card's face.
 * @param {HTMLElement} element @param {Point} goal
 */
function nearEdge(element, goal) {
  const { cardWidth, cardHeight } = table.layout;
  const { x, y } = centreOf(element);
  const [dx, dy] = [goal.x - x, goal.y - y];
  const inside = 0.75 * Math.min(cardWidth / 2 / Math.abs(dx), cardHeight / 2 / Math.abs(dy));
  return { x: x + dx * inside, y: y + dy * inside };
}

/** @param {HTMLElement} element */
function centreOf(element) {
  const { x, y } = table.spotOf(element);
  return { x: x + table.layout.cardWidth / 2, y: y + table.layout.cardHeight / 2 };
}
