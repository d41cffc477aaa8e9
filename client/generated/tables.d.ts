// `make js` writes tables.js beside this, from the library's own tables.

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
export const FOULS: string[];
export const WEIGHTS: number[][];
/** By game, cells, autoplay and runs: two indices into `WEIGHTS`, and the beam's width. */
export const PLANS: Record<string, number[][][][]>;
export const FIELDS: Record<string, Record<string, Field>>;
export const DEFAULTS: Record<string, unknown>;
export const USUAL_RULES: Record<string, string>;
export const LIMITS: Record<"cells" | "deal" | "moves" | "usualMemoryMb" | "firstBytes", number>;
export const TRANSLATIONS: Record<string, Record<string, string>>;
