// Where piles and cards lie on a table of a given size, in pixels.

import { SUITS } from "../position.js";

const ASPECT = 1.4;
const COLUMNS = 8;
const FOUNDATIONS = 4;
const SMALL_CARD = 68;

export function measure(width, height, cells) {
  // Many cells do not fit beside the foundations on an upright screen, and get a row of their own.
  const twoRows = cells + FOUNDATIONS > COLUMNS && width < height * 1.1;
  const across = twoRows ? COLUMNS : Math.max(COLUMNS, cells + FOUNDATIONS);
  const spacing = width < 500 ? 1.08 : 1.14;
  const cardWidth = Math.floor(Math.min(width / (across * spacing), height / (twoRows ? 7.5 : 6)));
  const cardHeight = Math.round(cardWidth * ASPECT);
  const small = cardWidth < SMALL_CARD;

  const span = Math.min(width - cardWidth * (spacing - 1), across * cardWidth * 1.25);
  const xOf = (index, count) => (width - span) / 2 + (index * (span - cardWidth)) / (count - 1);
  const top = cardWidth * 0.08;
  const cellsTop = twoRows ? top + cardHeight + cardWidth * 0.16 : top;
  const columnsTop = cellsTop + cardHeight + cardWidth * 0.26;

  /** The corner of the card at `depth` in a pile of `count`. Long columns are packed closer. */
  function spot({ type, suit, index = SUITS.indexOf(suit) }, depth = 0, count = 1) {
    if (type === "cell") return { x: xOf(index, across), y: cellsTop };
    if (type === "foundation") return { x: xOf(across - FOUNDATIONS + index, across), y: top };
    const room = height - columnsTop - cardHeight - top;
    const step = Math.min(cardWidth * (small ? 0.6 : 0.37), room / Math.max(count - 1, 1));
    return { x: xOf(index, COLUMNS), y: columnsTop + depth * step };
  }

  return { width, height, cardWidth, cardHeight, small, columnsTop, spot };
}
