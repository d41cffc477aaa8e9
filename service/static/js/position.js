// The API's positions and places. Cards are moved as told: what is legal is the service's to say.

export const RANKS = [..."A23456789TJQK"];
export const SUITS = [..."SHCD"];
export const DECK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));

export const placeId = (place) => `${place.type}-${place.index ?? place.suit}`;
export const samePlace = (one, other) => placeId(one) === placeId(other);

/** Every pile as `{place, cards}`: the cells, the foundations, then the columns. */
export function pilesOf({ cells, foundations, columns }) {
  return [
    ...cells.map((card, index) => ({ place: { type: "cell", index }, cards: card ? [card] : [] })),
    ...SUITS.map((suit) => ({
      place: { type: "foundation", suit },
      cards: RANKS.slice(0, foundations[suit]).map((rank) => rank + suit),
    })),
    ...columns.map((cards, index) => ({ place: { type: "column", index }, cards })),
  ];
}

export function cardsAt(position, place) {
  return pilesOf(position).find((pile) => samePlace(pile.place, place)).cards;
}

/** The first half of a move: `card` with all that lies on it, and where it is. */
export function lift(position, card) {
  const { place, cards } = pilesOf(position).find((pile) => pile.cards.includes(card));
  return { cards: cards.slice(cards.indexOf(card)), from: place };
}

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

/** The position as text that the service reads back. */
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
