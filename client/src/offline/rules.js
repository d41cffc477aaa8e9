// Reads a game's rules. The options and their defaults come from the Python library.

import { OPTIONS, PRESETS } from "../../generated/tables.js";
import { InputError } from "./errors.js";
import { readChoice, readInteger, readObject } from "./fields.js";
import { N_ } from "./messages.js";

/** @import { Rules } from "./types.js" */

const NAMES = Object.keys(OPTIONS);

/** The highest value of a numeric option. @param {"cells" | "columns"} name */
export const mostOf = (name) => Number(OPTIONS[name].at(-1));

/** Validates a request's `rules`, and fills in the defaults. @param {unknown} value */
export function readRules(value) {
  const given = readObject(value ?? {}, "rules", NAMES);
  const game = readOption("game", given.game ?? OPTIONS.game[0]);
  /** @type {Record<string, unknown>} */
  const chosen = { game, ...PRESETS[String(game)], ...given };
  const entries = NAMES.map((name) => [name, readOption(name, chosen[name])]);
  const rules = /** @type {Rules} */ (Object.fromEntries(entries));
  if (rules.cells < rules.dealt_to_cells) {
    const template = N_(
      "rules.cells must be from {minimum} to {maximum} in this game, unless you lower rules.dealt_to_cells",
    );
    const range = { minimum: rules.dealt_to_cells, maximum: mostOf("cells") };
    throw new InputError("invalid_rules", template, { field: "rules.cells", ...range });
  }
  return rules;
}

/** @param {string} name @param {unknown} value */
function readOption(name, value) {
  const [field, choices] = [`rules.${name}`, OPTIONS[name]];
  if (typeof choices[0] === "number") {
    return readInteger(value, field, choices[0], Number(choices.at(-1)), "invalid_rules");
  }
  const ordered = typeof choices[0] === "boolean" ? [true, false] : choices;
  return readChoice(value, field, ordered, "invalid_rules");
}

/**
 * Every option but `game` as a number, in the order that the kernel and the referee take them.
 * @param {Rules} rules
 */
export function rulesAsNumbers(rules) {
  return Object.entries(rules)
    .slice(1)
    .map(([name, value]) => (typeof value === "string" ? OPTIONS[name].indexOf(value) : +value));
}
