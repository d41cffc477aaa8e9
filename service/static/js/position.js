// Helpers for the API's positions and places. They move cards without checking the rules: only the
// service decides what is legal.

export const RANKS = [..."A23456789TJQK"];
export const SUITS = /** @type {const} */ (["S", "H", "C", "D"]);
export const DECK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));

/** @param {Place} place */
export const placeId = (place) => `${place.type}-${"suit" in place ? place.suit : place.index}`;

/** @param {Place} one @param {Place} other */
export const samePlace = (one, other) => placeId(one) === placeId(other);

/**
 * Lists the position's piles: the cells, then the foundations, then the columns.
 * @param {Position} position
 */
export function pilesOf({ cells, foundations, columns }) {
  return /** @type {Pile[]} */ ([
    ...cells.map((card, index) => ({ place: { type: "cell", index }, cards: card ? [card] : [] })),
    ...SUITS.map((suit) => ({
      place: { type: "foundation", suit },
      cards: RANKS.slice(0, foundations[suit]).map((rank) => rank + suit),
    })),
    ...columns.map((cards, index) => ({ place: { type: "column", index }, cards })),
  ]);
}

/** @param {Position} position @param {Place} place */
export function cardsAt(position, place) {
  return pilesOf(position).find((pile) => samePlace(pile.place, place))?.cards ?? [];
}

/**
 * Returns `card` with the cards on top of it, and their place: a move without its `to`.
 * @param {Position} position @param {string} card
 */
export function stackFrom(position, card) {
  const [{ place, cards }] = pilesOf(position).filter((pile) => pile.cards.includes(card));
  return { cards: cards.slice(cards.indexOf(card)), from: place };
}

/**
 * Returns the position that the moves lead to.
 * @param {Position} start @param {BareMove[]} moves
 */
export function afterMoves(start, moves) {
  const position = structuredClone(start);
  const { columns, cells, foundations } = position;
  for (const { cards, from, to } of moves) {
    if (from.type === "column") columns[from.index].splice(-cards.length);
    else if (from.type === "cell") cells[from.index] = null;
    else foundations[from.suit] -= 1;

    if (to.type === "column") columns[to.index].push(...cards);
    else if (to.type === "cell") cells[to.index] = cards[0];
    else foundations[to.suit] += 1;
  }
  return position;
}

/** Writes the position as board text that the service can read. @param {Position} position */
export function boardText({ columns, cells, foundations }) {
  const tops = SUITS.map((suit) => `${suit}-${RANKS[foundations[suit] - 1] ?? 0}`);
  return [
    ["Foundations:", ...tops],
    ["Freecells:", ...cells.map((card) => card ?? "-")],
    ...columns.map((cards) => [":", ...cards]),
  ]
    .map((words) => words.join(" "))
    .join("\n");
}
