// Errors for bad input, with the same codes as the HTTP API. Each holds a message template, which
// is translated when the error is turned into an `ApiError` for the caller.

import { ApiError } from "../../../service/static/js/api.js";
import { formatMessage, N_ } from "./messages.js";

export class InputError extends Error {
  title = N_("Invalid request");

  /** @param {string} code @param {string} template @param {Record<string, any>} params */
  constructor(code, template, params = {}) {
    super(code);
    this.code = code;
    this.template = template;
    this.params = params;
  }

  /** @param {string} lang */
  toApiError(lang) {
    const { code, params } = this;
    const cause = formatMessage(lang, this.template, params);
    const numbered = { number: params.index + 1, cause };
    const detail =
      "index" in params ? formatMessage(lang, N_("Move {number}: {cause}"), numbered) : cause;
    return new ApiError({
      status: 422,
      title: formatMessage(lang, this.title),
      code,
      detail,
      ...params,
    });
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
