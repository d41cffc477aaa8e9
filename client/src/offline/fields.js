// Validates plain JSON values. Every error names the field that is wrong.

import { InputError, invalidField } from "./errors.js";
import { N_ } from "./messages.js";

const MAX_QUOTE_LENGTH = 24;

/**
 * Shortens `text` and hides its control characters, to quote it in a message.
 * @param {string} text
 */
export function excerpt(text) {
  const shown = text.slice(0, MAX_QUOTE_LENGTH).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, "\ufffd");
  return text.length > MAX_QUOTE_LENGTH ? `${shown}…` : shown;
}

/**
 * Returns a copy of the object without its null fields. If `known` is given, other keys are errors.
 * @param {unknown} value @param {string} field @param {readonly string[]} [known]
 * @returns {Record<string, any>}
 */
export function readObject(value, field, known) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw invalidField(field, N_("{field} must be an object"));
  }
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  const unknown = known && entries.find(([key]) => !known.includes(key));
  if (unknown) {
    const name = (field === "body" ? "" : `${field}.`) + excerpt(unknown[0]);
    throw new InputError("unknown_field", N_("Unknown field: {field}"), { field: name });
  }
  return Object.fromEntries(entries.filter(([, item]) => item !== null));
}

/** @param {unknown} value @param {string} field @returns {unknown[]} */
export function readList(value, field) {
  if (!Array.isArray(value)) throw invalidField(field, N_("{field} must be a list"));
  return value;
}

/** @template T @param {T | undefined} value @param {string} field */
export function required(value, field) {
  if (value === undefined)
    throw new InputError("missing_field", N_("{field} is required"), { field });
  return value;
}

/**
 * @template T @param {any} value @param {string} field @param {readonly T[]} choices @returns {T}
 */
export function readChoice(value, field, choices, code = "invalid_field") {
  if (choices.includes(value)) return value;
  const params = { field, choices: choices.map(String) };
  const isBooleanAsText = typeof value === "string" && params.choices.includes(value);
  const template = isBooleanAsText
    ? N_("{field} must be true or false, and not a text")
    : N_("{field} must be {choices:or}");
  throw new InputError(code, template, params);
}

/**
 * @param {any} value @param {string} field @param {number} minimum @param {number} maximum
 * @returns {number}
 */
export function readInteger(value, field, minimum, maximum, code = "invalid_field") {
  if (Number.isInteger(value) && value >= minimum && value <= maximum) return value;
  const template = isIntegerAsText(value, minimum, maximum)
    ? N_("{field} must be a whole number, and not a text")
    : N_("{field} must be a whole number from {minimum} to {maximum}");
  throw new InputError(code, template, { field, minimum, maximum });
}

/**
 * Whether `value` would be in range if it were not in quotes.
 * @param {unknown} value @param {number} minimum @param {number} maximum
 */
export function isIntegerAsText(value, minimum, maximum) {
  const number = typeof value === "string" && /^\d{1,20}$/.test(value) ? Number(value) : Number.NaN;
  return number >= minimum && number <= maximum;
}
