// The types of tables.js, which `make js` generates in this folder from the Python library's data.

export interface Traits {
  usual_cells: number;
  by_suit: boolean;
  kings_only: boolean;
  dealt_to_cells: number;
  cell_spacing: number;
}
export interface Field {
  type?: string;
  enum?: string[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
}
export const TRAITS: Record<string, Traits>;
export const POLICIES: string[];
export const RUN_LIMITS: string[];
/** The names of the referee's move errors, indexed by the number that it returns. */
export const MOVE_ERRORS: string[];
export const WEIGHTS: number[][];
/**
 * Search settings, indexed by game, cells, autoplay and runs. Each is the index in `WEIGHTS` for
 * finding a first win, the index for shortening it, and the beam width.
 */
export const PLANS: Record<string, number[][][][]>;
/** The fields of each route's body, with their types and ranges. */
export const FIELDS: Record<string, Record<string, Field>>;
export const DEFAULTS: Record<string, unknown>;
export const USUAL_RULES: Record<string, string>;
export const LIMITS: Record<"cells" | "deal" | "moves" | "usualMemoryMb" | "firstBytes", number>;
export const TRANSLATIONS: Record<string, Record<string, string>>;
