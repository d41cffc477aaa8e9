// The types that the offline coach's JSDoc names.

import type { Schemas } from "../../types/index.js";

export type { MoveToPlay as Move, Place, Position } from "../../types/index.js";

type Move = Schemas["MoveToPlay"];
export type Rules = Schemas["Rules"];
export type Verdict = Schemas["Verdict"];

/** A position with the rules that it is played under. It is never changed. */
export type Table = Schemas["Position"] & { rules: Rules };

/** A player's move, the automatic moves that follow it, and the tables around them. */
export interface Turn {
  before: Table;
  move: Move;
  auto: Move[];
  after: Table;
}

/** A game so far. `entries` leaves out the moves that were sent but are autoplay's own. */
export interface History {
  entries: { index: number; turn: Turn }[];
  table: Table;
  sent: number;
}

/** Two numbers a move, as the kernel gives them: the card, and what it goes onto. */
export type Line = Uint8Array;

export interface Plan {
  table: Table;
  verdict: Verdict;
  line: Line;
  /** The hardest that a shorter line was looked for. */
  effort: number;
}

/** The functions that a WebAssembly module exports. */
export type Exports = Record<string, (...numbers: number[]) => number>;

/** A table in the numbers that the kernel and the referee take. */
export interface Layout {
  rules: number[];
  /** The columns, and then the cards in the cells. */
  piles: number[][];
  home: number[];
}

export interface Order {
  layout: Layout;
  weights: number[];
  width: number;
  widens: boolean;
  seconds: number;
}

export interface Outcome {
  verdict: Verdict;
  line: Line;
  shortest: boolean;
  positions: number;
  seconds: number;
  heldBytes: number;
}
