// Computes the size and position of every pile and card, in pixels.

import { SUITS } from "../position.js";

const ASPECT = 1.4;
const COLUMNS = 8;
const FOUNDATIONS = 4;
const SMALL_CARD_PX = 62;

// Heights, in card widths.
const ROW = ASPECT + 0.22;
const USUAL_COLUMN = 4.8;
/** The offset between cards in a column, for each card design: normally, and at its tightest. */
const STEP = { detailed: { loose: 0.37, tight: 0.3 }, simple: { loose: 0.6, tight: 0.45 } };

/**
 * Lays out a position on a table of the given size.
 * @param {number} width @param {number} height @param {Omit<Position, "foundations">} position
 */
export function measure(width, height, { cells, columns }) {
  // On a portrait screen, more than four cells do not fit beside the foundations, so they get their
  // own row.
  const twoRows = cells.length + FOUNDATIONS > COLUMNS && width < height * 1.3;
  const across = twoRows ? COLUMNS : Math.max(COLUMNS, cells.length + FOUNDATIONS);
  const spacing = width < 500 ? 1.08 : 1.14;
  const rows = twoRows ? 2 : 1;
  /** The card width at which a column fits. @param {number} column Its height in card widths. */
  const widthFor = (column) =>
    Math.floor(Math.min(width / (across * spacing), height / (rows * ROW + column + 0.2)));

  // A long column is first packed tighter. Then the cards shrink, so that every rank stays
  // readable.
  const small = widthFor(USUAL_COLUMN) < SMALL_CARD_PX;
  const { loose, tight } = small ? STEP.simple : STEP.detailed;
  const longest = Math.max(...columns.map((cards) => cards.length));
  const cardWidth = widthFor(Math.max(USUAL_COLUMN, ASPECT + (longest - 1) * tight));
  const cardHeight = Math.round(cardWidth * ASPECT);

  const span = Math.min(width - cardWidth * (spacing - 1), across * cardWidth * 1.3);
  /** @param {number} index @param {number} count */
  const xOf = (index, count) => (width - span) / 2 + (index * (span - cardWidth)) / (count - 1);
  const top = cardWidth * 0.08;
  const cellsTop = top + (rows - 1) * ROW * cardWidth;
  const columnsTop = cellsTop + ROW * cardWidth;

  /**
   * Returns the top left corner of the card at `depth` in a pile of `count` cards.
   * @param {Place} place
   */
  function spot(place, depth = 0, count = 1) {
    const { type } = place;
    const index = place.type === "foundation" ? SUITS.indexOf(place.suit) : place.index;
    if (type === "cell") return { x: xOf(index, across), y: cellsTop };
    if (type === "foundation") return { x: xOf(across - FOUNDATIONS + index, across), y: top };
    const space = height - columnsTop - cardHeight - top;
    const step = Math.min(cardWidth * loose, space / Math.max(count - 1, 1));
    return { x: xOf(index, COLUMNS), y: columnsTop + depth * step };
  }

  return { width, height, cardWidth, cardHeight, small, spot };
}
