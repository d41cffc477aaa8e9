// The offline coach's internal types, for use in JSDoc.

import type { Schemas } from "../../types/index.js";

export type { MoveToPlay as Move, Place, Position } from "../../types/index.js";

type Move = Schemas["MoveToPlay"];
/** Every option, in the library's order. */
export type Rules = Schemas["Rules"];
export type Goal = Schemas["Goal"];
export type Verdict = Schemas["Verdict"];

/** A position with the rules that it is played under. It is treated as immutable. */
export type Board = Schemas["Position"] & { rules: Rules };

/** A player's move, the automatic moves that follow it, and the boards before and after. */
export interface Turn {
  before: Board;
  move: Move;
  auto: Move[];
  after: Board;
}

/**
 * A replayed game. `sent` counts the moves in the request. `entries` has those that were played,
 * and leaves out any that autoplay had already made.
 */
export interface History {
  entries: { index: number; turn: Turn }[];
  board: Board;
  sent: number;
}

/** A game as a request describes it. It has `earlier` only in place of a history. */
export type Game = History & { earlier?: Board[] };

/** The moves of a win, as two numbers each: the card, and what it lands on. */
export type Line = Uint8Array;

/** The verdict for a board, with a winning line if there is one. */
export interface Plan {
  board: Board;
  verdict: Verdict;
  line: Line;
  /** For a loss: a card that is proved never to go home. */
  trapped?: string;
  /** How hard a search has looked for a shorter line; see planner.js. */
  thoroughness: number;
}

/** The functions that a WebAssembly module exports. */
export type Exports = Record<string, (...numbers: number[]) => number>;

/** A board as the numbers that the kernel and the referee take. */
export interface Layout {
  rules: number[];
  /** The cards in the cells, and then the columns. */
  piles: number[][];
  home: number[];
}

/** The message that asks the search thread for a search. */
export interface SearchRequest {
  layout: Layout;
  weights: number[];
  /** The width of the beam search that shortens the first win; 0 skips it. */
  width: number;
  /** Whether to repeat with ever wider beams until the time is up. */
  widens: boolean;
  seconds: number;
  positions: number;
}

export type Search = (request: SearchRequest) => Promise<SearchResult>;

/** The search thread's reply. */
export interface SearchResult {
  verdict: Verdict;
  line: Line;
  /** The number of a card that can never go home. It is no card's number if none is proved. */
  trapped: number;
  shortest: boolean;
  positions: number;
  seconds: number;
  /** The size of the thread's WebAssembly memory after the search. */
  heldBytes: number;
}
