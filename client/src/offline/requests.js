// Reads a route's body. Its fields and their bounds are those of the OpenAPI document.

import { DEFAULTS, FIELDS } from "../../generated/tables.js";
import { readChoice, readObject, readWhole } from "./fields.js";
import { playThrough } from "./history.js";
import { readDealNumber, readMoves, readPosition, readRules } from "./parts.js";
import { deal } from "./referee.js";
import { invalid, Refusal } from "./refusals.js";
import { N_ } from "./words.js";

/**
 * @import { Field } from "../../generated/tables.js"
 * @import { History } from "./types.js"
 */

/** @param {string} route @param {unknown} body @returns {Record<string, any>} */
export function readFields(route, body) {
  const given = readObject(body, "body", Object.keys(FIELDS[route]));
  for (const [name, value] of Object.entries(given)) {
    if (name !== "deal") checkSimple(value, name, FIELDS[route][name]);
  }
  return { ...DEFAULTS, ...given };
}

/** @param {any} value @param {string} field @param {Field} schema */
function checkSimple(value, field, { type, enum: choices, exclusiveMinimum, ...bounds }) {
  const { minimum = 0, maximum = Infinity } = bounds;
  if (choices) readChoice(value, field, choices);
  else if (type === "boolean") readChoice(value, field, [true, false]);
  else if (type === "integer") readWhole(value, field, minimum, maximum);
  else if (type === "number") {
    const isOpen = exclusiveMinimum !== undefined;
    const fits = typeof value === "number" && value >= minimum && value <= maximum;
    if (fits && value !== exclusiveMinimum) return;
    const template = isOpen
      ? N_("{field} must be a number of seconds, above {minimum} and up to {maximum}")
      : N_("{field} must be a number of seconds, {minimum} to {maximum}");
    throw invalid(field, template, { minimum, maximum });
  }
}

/** @param {Record<string, any>} fields @returns {History} */
export function readGame(fields) {
  const rules = readRules(fields.rules);
  if ("deal" in fields === "position" in fields) {
    throw new Refusal("deal_or_position", N_("Send exactly one of deal and position"));
  }
  const table =
    "deal" in fields
      ? deal(readDealNumber(fields.deal), rules)
      : readPosition(fields.position, rules);
  const moves = readMoves(fields.history, "history");
  // Before the first move nothing has happened, so the autoplay is still due.
  if (moves.length === 0) return { entries: [], table, sent: 0 };
  return playThrough(table, moves, fields.auto_moves === "listed");
}
