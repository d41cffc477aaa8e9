// The types of tables.js, which `make js` generates in this folder from the Python library's data.

type Value = string | number | boolean;

/** The search's weights, for rules in which each option in `conditions` has one of its values. */
export interface WeightsEntry {
  conditions: Record<string, Value[]>;
  weights: number[];
}
export interface Field {
  type?: string | string[];
  enum?: string[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
}
/** Every value of each rule option. The first option is `game`, whose first value is the default. */
export const OPTIONS: Record<string, Value[]>;
/** For each game, the default of every other option. */
export const PRESETS: Record<string, Record<string, Value>>;
/** For each game, the cells that usually get the last cards of a deal. */
export const FILLED_CELLS: Record<string, number[]>;
/** The names of the referee's move errors, indexed by the number that it returns. */
export const MOVE_ERRORS: string[];
/** The weights for finding a first win, and for shortening it. The first entry that fits is used. */
export const FIRST_WIN: WeightsEntry[];
export const SHORT_WIN: WeightsEntry[];
/** The beam's width for each value of `runs`. */
export const BEAM_WIDTHS: Record<string, number>;
/** The fields of each route's body, with their types and ranges. */
export const FIELDS: Record<string, Record<string, Field>>;
export const DEFAULTS: Record<string, unknown>;
export const LIMITS: Record<"deal" | "moves" | "earlier" | "usualMemoryMb" | "firstBytes", number>;
/** The templates for goals and summaries. freecell/coach/phrases.py explains them. */
export const SENTENCES: {
  goals: Record<string, Record<"now" | "later" | "ahead", string>>;
  when: string[];
  gains: string[];
};
export const TRANSLATIONS: Record<string, Record<string, string>>;
/** The limits on drawing a random deal. */
export const DRAWING: Record<
  "maxDeal" | "seconds" | "candidates" | "narrowCandidates" | "screeningPositions",
  number
>;
export const RATING: {
  verdictPositions: number;
  fewerCellsPositions: number;
  /** The games whose difficulty is the quarter in which the score lies. */
  gradedByScore: string[];
  /** A deal has a score only if these options have the game's defaults. */
  fixedByScale: string[];
  scales: Record<string, { moves_per_cell: number; steps: number[] }>;
};
