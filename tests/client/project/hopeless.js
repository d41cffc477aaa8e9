// A game that no search decides; tests/support/positions.py has the same one, and says why.

const pile = (ranks, suit) => [...ranks].map((rank) => rank + suit);

export const HOPELESS = {
  rules: { game: "seahaven_towers", cells: 8 },
  position: {
    columns: [
      ["AS", "AH", "AD", "AC", ...pile("KQJT98765432", "C")],
      ...[..."DHS"].flatMap((suit) => ["258J", "369Q", "47TK"].map((ranks) => pile(ranks, suit))),
    ],
  },
};
