// The ways to place the cells and foundations around the columns.

export const ASPECT = 1.4;
const FOUNDATIONS = 4;
/** With more columns than this, the cells and foundations stay above, where players expect them. */
const MOST_COLUMNS_BESIDE = 7;

// Sizes, in card widths.
const ROW = ASPECT + 0.22;
const SIDE_ROW = ASPECT + 0.1;
const SIDE_GAP = 0.2;

/**
 * Where the cells and foundations lie. An `x` counts places across the table. Heights and a `y`
 * are in card widths.
 * @typedef {object} Arrangement
 * @property {number} across The number of places side by side.
 * @property {number} columnsTop
 * @property {number} leastHeight What the cells and foundations need.
 * @property {number} firstColumn The `x` of the first column.
 * @property {(index: number) => Point} cell
 * @property {(index: number) => Point} foundation
 */

/**
 * Lists the possible arrangements, the most familiar first.
 * @param {number} cells @param {number} columns
 */
export const arrangementsFor = (cells, columns) => [
  above(cells, columns, 1),
  above(cells, columns, 2),
  ...(columns <= MOST_COLUMNS_BESIDE ? [beside(cells, columns)] : []),
];

/**
 * The cells and foundations are above the columns: in one row, or the cells in a second one.
 * @param {number} cells @param {number} columns @param {1 | 2} rows @returns {Arrangement}
 */
function above(cells, columns, rows) {
  const across = Math.max(columns, rows === 1 ? cells + FOUNDATIONS : cells);
  return {
    across,
    columnsTop: rows * ROW,
    leastHeight: 0,
    firstColumn: (across - columns) / 2,
    cell: (index) => ({ x: index, y: (rows - 1) * ROW }),
    foundation: (index) => ({ x: across - FOUNDATIONS + index, y: 0 }),
  };
}

/**
 * The cells are left of the columns and the foundations right of them, so that a few tall columns
 * get the table's whole height.
 * @param {number} cells @param {number} columns @returns {Arrangement}
 */
function beside(cells, columns) {
  const firstColumn = cells > 0 ? Math.ceil(cells / FOUNDATIONS) + SIDE_GAP : 0;
  const across = firstColumn + columns + SIDE_GAP + 1;
  /** @param {number} index */
  const yOf = (index) => (index % FOUNDATIONS) * SIDE_ROW;
  return {
    across,
    columnsTop: 0,
    leastHeight: FOUNDATIONS * SIDE_ROW,
    firstColumn,
    cell: (index) => ({ x: Math.floor(index / FOUNDATIONS), y: yOf(index) }),
    foundation: (index) => ({ x: across - 1, y: yOf(index) }),
  };
}
