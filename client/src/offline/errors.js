// Errors for bad input, with the same codes as the HTTP API. Each holds a message template, which
// is translated when the error is turned into an `ApiError` for the caller.

import { ApiError } from "../../../service/static/js/api.js";
import { formatMessage, N_ } from "./messages.js";

export class InputError extends Error {
  title = N_("Invalid request");
  /** The index of the entry of `earlier` that the error is about. @type {number | undefined} */
  entry;

  /** @param {string} code @param {string} template @param {Record<string, any>} params */
  constructor(code, template, params = {}) {
    super(code);
    this.code = code;
    this.template = template;
    this.params = params;
  }

  /** @param {import("./languages.js").Language} lang */
  toApiError(lang) {
    const { code, params, entry } = this;
    const cause = formatMessage(lang, this.template, params);
    const title = formatMessage(lang, this.title);
    const problem = { status: 422, title, code, detail: cause, ...params };
    if (entry !== undefined) {
      const name = `earlier[${entry}]`;
      const field = name + (params.field ?? "").replace(/^position/, "");
      return new ApiError({ ...problem, detail: `${name}: ${cause}`, index: entry, field });
    }
    if ("index" in params) {
      const numbered = { number: params.index + 1, cause };
      problem.detail = formatMessage(lang, N_("Move {number}: {cause}"), numbered);
    }
    return new ApiError(problem);
  }
}

export class IllegalMove extends InputError {
  title = N_("Illegal move");
}

export class InvalidPosition extends InputError {
  title = N_("Invalid position");
}

/** @param {string} field @param {string} template @param {object} [params] */
export const invalidField = (field, template, params) =>
  new InputError("invalid_field", template, { field, ...params });

/** @param {string} field */
export function needsServer(field) {
  const template = N_("Only the server reads {field} as text; offline it takes objects");
  return new InputError("needs_server", template, { field });
}

/**
 * Runs `work`, and adds the move's `index` to any `InputError` that it throws.
 * @template T @param {number} index @param {() => T} work
 */
export function atMove(index, work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) error.params.index = index;
    throw error;
  }
}

/**
 * Runs `work`, and marks any `InputError` that it throws as one about an entry of `earlier`.
 * @template T @param {number} index @param {() => T} work
 */
export function inEarlier(index, work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) error.entry = index;
    throw error;
  }
}
