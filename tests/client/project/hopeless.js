// A game that no search decides; tests/support/positions.py has the same one, and says why.

const SUITS = [..."CDHS"];
const HIGH_CARDS = SUITS.flatMap((suit) => [..."6789TJQK"].map((rank) => rank + suit));

export const HOPELESS = {
  rules: { cells: 8, columns: 10, empty_columns: "kings" },
  position: {
    columns: [
      [..."A5432"].flatMap((rank) => SUITS.map((suit) => rank + suit)),
      ...Array.from({ length: 9 }, (_, start) => HIGH_CARDS.filter((_, at) => at % 9 === start)),
    ],
  },
};
