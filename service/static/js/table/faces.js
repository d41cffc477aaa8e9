// Draws the card faces as SVG, in a view box of 100 by 140.

import { svg } from "../dom.js";
import { rankSign } from "../language.js";

/** SVG paths of the suit signs, each in a square of 100 by 100. @type {Record<string, string>} */
const SUIT_OUTLINES = {
  S: "M50 3C24 28 6 41 6 59c0 12 9 20 20 20 8 0 15-4 20-10-1 12-5 21-13 27h34c-8-6-12-15-13-27 5 6 12 10 20 10 11 0 20-8 20-20C94 41 76 28 50 3Z",
  H: "M50 94C22 69 4 53 4 32 4 18 15 8 28 8c10 0 18 6 22 15 4-9 12-15 22-15 13 0 24 10 24 24 0 21-18 37-46 62Z",
  C: "M36 41a21 21 0 1 1 28 0 21 21 0 1 1-10 28c1 12 5 21 13 27H33c8-6 12-15 13-27a21 21 0 1 1-10-28Z",
  D: "M50 1q17 27 39 49-22 22-39 49Q33 72 11 50 33 28 50 1Z",
};

/** @param {...number} rows */
const pairs = (...rows) => rows.flatMap((y) => [26, 74].map((x) => [x, y]));
/** @param {...number} rows */
const middle = (...rows) => rows.map((y) => [50, y]);

/** The centres of the suit signs on each number card. @type {Record<string, number[][]>} */
const PIPS = {
  2: middle(60, 114),
  3: middle(56, 87, 118),
  4: pairs(60, 114),
  5: [...pairs(60, 114), ...middle(87)],
  6: pairs(56, 87, 118),
  7: [...pairs(56, 87, 118), ...middle(71)],
  8: [...pairs(56, 87, 118), ...middle(71, 103)],
  9: [...pairs(53, 76, 99, 122), ...middle(87)],
  T: [...pairs(53, 76, 99, 122), ...middle(64, 110)],
};

// A portrait is a list of layers from back to front. Each is a CSS class from cards.css and a path.
const ROBE = ["robe", "M17 132c0-20 12-29 33-31 21 2 33 11 33 31Z"];
const HEAD = ["skin", "M37 72h26v13a13 14 0 0 1-26 0Z"];
const EYES = ["ink", "M44.5 80a1.4 1.4 0 1 0 .01 0ZM55.5 80a1.4 1.4 0 1 0 .01 0Z"];
/** @type {Record<string, string[][]>} */
const PORTRAITS = {
  J: [
    ["hair", "M34 70h32l3 24H31Z"],
    ROBE,
    ["paper", "M34 104l16-8 16 8-7 9-9-7-9 7Z"],
    HEAD,
    EYES,
    ["gold", "M55 66c2-12 12-18 24-18-2 11-10 18-24 18Z"],
    ["robe", "M29 70c0-9 11-13 22-13s19 5 17 13l-4 4H35Z"],
    ["gold", "M34 71h32v4H34Z"],
  ],
  Q: [
    ["hair", "M50 63c-22 0-17 22-23 36-2 7 5 11 11 11h24c6 0 13-4 11-11-6-14-1-36-23-36Z"],
    ROBE,
    ["gold", "M35 104c4 14 26 14 30 0l-15-4Z"],
    ["skin", "M45 94h10l1 7 5 2c-4 9-18 9-22 0l5-2Z"],
    HEAD,
    ["hair", "M35 68h30v13c-7-1-12-4-15-9-3 5-8 8-15 9Z"],
    EYES,
    ["lips", "M46 90h8c-2 4-6 4-8 0Z"],
    ["gold", "M37 69l-4-14q7 7 11 5l6-11 6 11q4 2 11-5l-4 14q-13-4-26 0Z"],
  ],
  K: [
    ["hair", "M34 70h32l4 26H30Z"],
    ROBE,
    ["gold", "M25 111l12-8 13 7 13-7 12 8-16 5H41Z"],
    HEAD,
    ["hair", "M37 84c4 5 8 2 13 2s9 3 13-2c2 14-5 23-13 28-8-5-15-14-13-28Z"],
    ["skin", "M46 91h8c-2 3-6 3-8 0Z"],
    EYES,
    ["gold", "M34 74l-4-22 11 10 9-14 9 14 11-10-4 22Z"],
    ["robe", "M50 62l3.5 4.5L50 71l-3.5-4.5Z"],
  ],
};

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size, attributes = {}) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 100})`;
  return svg("path", { d: SUIT_OUTLINES[suit], transform, ...attributes });
}

/** @param {string} rank @param {string} suit */
function picture(rank, suit) {
  if (rank in PIPS) {
    const size = PIPS[rank].length > 8 ? 19 : 22;
    return PIPS[rank].map(([x, y]) => pip(suit, x, y, size));
  }
  if (rank === "A") return [pip(suit, 50, 84, 58)];
  return [
    svg("rect", { class: "backdrop", x: 8, y: 42, width: 84, height: 90, rx: 5 }),
    ...PORTRAITS[rank].map(([className, d]) => svg("path", { class: className, d })),
    pip(suit, 50, 124, 11, { class: "paper" }),
  ];
}

/** @param {...Element} parts */
const canvas = (...parts) => svg("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, ...parts);

/** @param {string} rank @param {string} suit */
function detailedFace(rank, suit) {
  const index = svg("text", { x: 8, y: 28 }, rankSign(rank));
  return svg("g", { class: "detailed" }, index, pip(suit, 81, 18, 22), ...picture(rank, suit));
}

/** @param {string} rank @param {string} suit */
function simpleFace(rank, suit) {
  /** @type {Record<string, string | number>} */
  const narrowed = rank === "T" ? { textLength: 50, lengthAdjust: "spacingAndGlyphs" } : {};
  const index = svg("text", { x: 6, y: 42, ...narrowed }, rankSign(rank));
  const body =
    rank in PORTRAITS
      ? svg("g", { transform: "translate(5 19) scale(.9 .86)" }, ...picture(rank, suit))
      : pip(suit, 50, 94, 62);
  return svg(
    "g",
    { class: "simple" },
    index,
    pip(suit, 78, 26, 34),
    svg("g", { class: "body" }, body),
  );
}

/**
 * Draws both designs of a card. The style sheet shows the simple one when the cards are small.
 * @param {string} card
 */
export const cardFace = ([rank, suit]) => canvas(detailedFace(rank, suit), simpleFace(rank, suit));

/** @param {string} suit */
export const foundationMark = (suit) => canvas(pip(suit, 50, 70, 44));
