// Bad input, under the API's codes. A refusal has no language until it leaves.

import { ApiError } from "../../../service/static/js/api.js";
import { N_, say } from "./words.js";

export class Refusal extends Error {
  title = N_("Invalid request");

  /** @param {string} code @param {string} template @param {Record<string, any>} params */
  constructor(code, template, params = {}) {
    super(code);
    this.code = code;
    this.template = template;
    this.params = params;
  }

  /** @param {string} lang */
  inWords(lang) {
    const { code, params } = this;
    const cause = say(lang, this.template, params);
    const numbered = { number: params.index + 1, cause };
    const detail = "index" in params ? say(lang, N_("Move {number}: {cause}"), numbered) : cause;
    return new ApiError({ status: 422, title: say(lang, this.title), code, detail, ...params });
  }
}

export class IllegalMove extends Refusal {
  title = N_("Illegal move");
}

export class InvalidPosition extends Refusal {
  title = N_("Invalid position");
}

/** @param {string} field @param {string} template @param {object} [params] */
export const invalid = (field, template, params) =>
  new Refusal("invalid_field", template, { field, ...params });

/** @param {string} field */
export function needsServer(field) {
  const template = N_("Only the server reads {field} as text; offline it takes objects");
  return new Refusal("needs_server", template, { field });
}

/**
 * Any refusal of `work` names the entry of a list of moves.
 * @template T @param {number} index @param {() => T} work
 */
export function atMove(index, work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) error.params.index = index;
    throw error;
  }
}
