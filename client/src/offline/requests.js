// Reads and validates a request's body. The allowed fields and their ranges are generated from the
// OpenAPI document.

import { DEFAULTS, FIELDS } from "../../generated/tables.js";
import { InputError, invalidField } from "./errors.js";
import { readChoice, readInteger, readObject } from "./fields.js";
import { readDealNumber, readEarlier, readMoves, readPosition } from "./game-input.js";
import { replay } from "./history.js";
import { N_ } from "./messages.js";
import { deal } from "./referee.js";
import { readRules } from "./rules.js";

/**
 * @import { Field } from "../../generated/tables.js"
 * @import { Game } from "./types.js"
 */

/**
 * Returns the body's fields with defaults filled in. `readGame` validates those about the game.
 * @param {string} route @param {unknown} body @returns {Record<string, any>}
 */
export function readFields(route, body) {
  const given = readObject(body, "body", Object.keys(FIELDS[route]));
  for (const [name, value] of Object.entries(given)) {
    if (name !== "deal") checkScalar(value, name, FIELDS[route][name]);
  }
  const fields = { ...DEFAULTS, ...given };
  if (given.max_count < Number(fields.count)) {
    throw invalidField("max_count", N_("{field} must not be below count"));
  }
  return fields;
}

/** @param {any} value @param {string} field @param {Field} schema */
export function checkScalar(value, field, { type, enum: choices, exclusiveMinimum, ...bounds }) {
  const { minimum = 0, maximum = Infinity } = bounds;
  if (field === "lang") return; // Each coach has its own languages, and checks this itself.
  if (choices) readChoice(value, field, choices);
  else if (type === "boolean") readChoice(value, field, [true, false]);
  else if (type?.includes("integer")) readInteger(value, field, minimum, maximum);
  else if (type === "number") {
    const excludesMinimum = exclusiveMinimum !== undefined;
    const fits = typeof value === "number" && value >= minimum && value <= maximum;
    if (fits && value !== exclusiveMinimum) return;
    const template = excludesMinimum
      ? N_("{field} must be a number of seconds, above {minimum} and up to {maximum}")
      : N_("{field} must be a number of seconds, {minimum} to {maximum}");
    throw invalidField(field, template, { minimum, maximum });
  }
}

/**
 * Sets up the deal or the position, and replays the history.
 * @param {Record<string, any>} fields @returns {Game}
 */
export function readGame(fields) {
  const rules = readRules(fields.rules);
  if ("deal" in fields === "position" in fields) {
    throw new InputError("deal_or_position", N_("Send exactly one of deal and position"));
  }
  const board =
    "deal" in fields
      ? deal(readDealNumber(fields.deal), rules)
      : readPosition(fields.position, rules);
  if ("earlier" in fields) {
    if ("history" in fields) {
      throw new InputError("history_or_earlier", N_("Send either history or earlier, not both"));
    }
    return { entries: [], board, sent: 0, earlier: readEarlier(fields.earlier, rules) };
  }
  const moves = readMoves(fields.history, "history");
  // With no moves, autoplay has not run yet. The answer lists its moves in `auto_before`.
  if (moves.length === 0) return { entries: [], board, sent: 0 };
  return replay(board, moves, fields.auto_moves === "listed");
}
