// Computes the size and position of every pile and card, in pixels.

import { DECK, SUITS } from "../position.js";
import { ASPECT, arrangementsFor } from "./arrangements.js";

/** @typedef {import("./arrangements.js").Arrangement} Arrangement */

const SMALL_CARD_PX = 62;
/** Where there is room, this much of a covered card is shown, so that it is easy to touch. */
const FINGER_PX = 26;
/** Arrangements are compared for a column that has grown by this many cards. */
const GROWTH = 4;
/** An arrangement is chosen over an earlier one only if its cards are this much wider. */
const WORTHWHILE_GAIN = 1.08;
/** The share of their usual width that small cards keep, however long a column gets. */
const LEAST_SHRUNK = 0.85;

// Sizes, in card widths.
const MARGIN = 0.08;
const WIDEST_PITCH = 1.3;
const LOOSEST_STEP = 0.85;
const USUAL_COLUMN = 4.8;
/** The height of the rank and suit on a small card, without the margin above them. */
const SIMPLE_INDEX = 0.39;
/** The offset between cards in a column, for each card design: normally, and at its tightest. */
const STEP = { detailed: { loose: 0.37, tight: 0.3 }, simple: { loose: 0.6, tight: 0.45 } };

/** In card widths. @param {number} count @param {number} step */
const columnHeight = (count, step) => ASPECT + (count - 1) * step;

/**
 * Lays out a position on a table of the given size.
 * @param {number} width @param {number} height @param {Omit<Position, "foundations">} position
 * @param {number} covered How much of the table's height is hidden at the bottom for now.
 */
export function measure(width, height, { cells, columns }, covered = 0) {
  const spacing = width < 500 ? 1.08 : 1.14;

  /**
   * Returns the card width at which a column fits into a height of `space`.
   * @param {Arrangement} arrangement @param {number} column Its height in card widths.
   */
  function widthFor({ across, columnsTop, leastHeight }, column, space = height) {
    const needed = Math.max(columnsTop + column, leastHeight) + 0.2;
    return Math.floor(Math.min(width / (across * spacing), space / needed));
  }

  // The arrangement and the design suit a column a little longer than those dealt. They do not
  // depend on the position, so they stay the same for the whole game.
  const usualCount = Math.ceil(DECK.length / Math.max(columns.length, 1)) + 1;
  /** @param {{tight: number}} steps */
  const usualColumn = ({ tight }) => Math.max(USUAL_COLUMN, columnHeight(usualCount, tight));
  /** @param {Arrangement} arrangement */
  const isSmall = (arrangement) =>
    widthFor(arrangement, usualColumn(STEP.detailed)) < SMALL_CARD_PX;
  /** @param {Arrangement} arrangement */
  const stepsOf = (arrangement) => (isSmall(arrangement) ? STEP.simple : STEP.detailed);
  /** @param {Arrangement} arrangement */
  const usualWidth = (arrangement) => widthFor(arrangement, usualColumn(stepsOf(arrangement)));
  /** @param {Arrangement} arrangement */
  const merit = (arrangement) =>
    widthFor(arrangement, columnHeight(usualCount + GROWTH, stepsOf(arrangement).tight));
  const arrangement = arrangementsFor(cells.length, columns.length).reduce((best, other) =>
    merit(other) > merit(best) * WORTHWHILE_GAIN ? other : best,
  );

  // A long column is first packed tighter. Then the cards shrink, so that every rank stays
  // readable. Small cards shrink only a little: after that, the column's ranks are drawn smaller.
  const small = isSmall(arrangement);
  const { loose, tight } = stepsOf(arrangement);
  const longest = columnHeight(Math.max(1, ...columns.map((cards) => cards.length)), tight);
  const visibleHeight = height - covered;
  const widest = usualWidth(arrangement);
  const fitting = Math.min(widest, widthFor(arrangement, longest, visibleHeight));
  const narrowest = Math.min(
    widest * LEAST_SHRUNK,
    widthFor(arrangement, 2 * ASPECT, visibleHeight),
  );
  const cardWidth = small ? Math.max(fitting, Math.floor(narrowest)) : fitting;
  const cardHeight = Math.round(cardWidth * ASPECT);
  const widestStep = Math.max(cardWidth * loose, Math.min(FINGER_PX, cardWidth * LOOSEST_STEP));

  const { across, firstColumn, columnsTop } = arrangement;
  const span = Math.min(width - widest * (spacing - 1), across * widest * WIDEST_PITCH);
  /** @param {Point} point */
  const inPixels = ({ x, y }) => ({
    x: (width - span) / 2 + (x * (span - cardWidth)) / (across - 1),
    y: (MARGIN + y) * cardWidth,
  });

  /**
   * Returns the top left corner of the card at `depth` in a pile of `count` cards.
   * @param {Place} place
   */
  function spot(place, depth = 0, count = 1) {
    if (place.type === "cell") return inPixels(arrangement.cell(place.index));
    if (place.type === "foundation") {
      return inPixels(arrangement.foundation(SUITS.indexOf(place.suit)));
    }
    const { x, y } = inPixels({ x: firstColumn + place.index, y: columnsTop });
    return { x, y: y + depth * stepIn(count) };
  }

  /** The offset between the cards of a column that has `count` of them. @param {number} count */
  function stepIn(count) {
    const space = visibleHeight - (columnsTop + 2 * MARGIN) * cardWidth - cardHeight;
    return Math.min(widestStep, space / Math.max(count - 1, 1));
  }

  /**
   * Returns the scale for the faces of a column's covered cards, or null if they fit as they are.
   * @param {number} count
   */
  function squeezeIn(count) {
    const step = stepIn(count) / cardWidth;
    return small && step < tight ? Math.min(step / SIMPLE_INDEX, 1) : null;
  }

  return { width, height, cardWidth, cardHeight, small, spot, squeezeIn };
}
