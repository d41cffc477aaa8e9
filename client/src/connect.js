// The entry point `freecell-client`: a client with one method for each route of the service.

import { Api } from "../../service/static/js/api.js";
import { withFallback } from "./fallback.js";

export { ApiError } from "../../service/static/js/api.js";

/**
 * @import { Client, CallOptions, FallbackOptions } from "../types/index.js"
 * @import { Call } from "../../service/static/js/api.js"
 * @typedef {CallOptions & Pick<Call, "onReply">} Options
 */

/** @param {string | URL} url @param {Partial<FallbackOptions>} options */
export function connect(url, { key, lang, fallback, fallbackAfterMs } = {}) {
  // Add a trailing slash, so that the routes of a service at /some/path resolve under that path.
  const root = new URL(url, globalThis.location?.href);
  root.pathname = root.pathname.replace(/\/?$/, "/");
  const client = methodsOf(() => Object.assign(new Api(root), { key, language: lang ?? "en" }));
  return fallback ? withFallback(client, fallback, { lang, afterMs: fallbackAfterMs }) : client;
}

/**
 * @param {() => Api} newApi Each call gets a new `Api`, because a 401 clears an `Api`'s key.
 * @returns {Client}
 */
function methodsOf(newApi) {
  /**
   * @param {string} method @param {string} path
   * @param {Partial<Call> & {query?: object}} parts @param {Options} [options]
   */
  async function send(method, path, { query, ...parts }, { signal, onReply } = {}) {
    const api = newApi();
    return api.call({ method, url: api.address(path, query), onReply, ...parts }, signal);
  }

  /** @param {string} route @returns {(query?: object, options?: Options) => Promise<any>} */
  const get = (route) => (query, options) => send("GET", `v1/${route}`, { query }, options);

  /** @param {string} route @returns {(body: object, options?: Options) => Promise<any>} */
  const post = (route) => (body, options) => send("POST", `v1/${route}`, { body }, options);

  /**
   * Posts with an `Idempotency-Key`, so that a retry gets the same job. The other searches do not
   * need one, because a retry finds the line that the server has stored.
   * @type {typeof post}
   */
  const postIdempotent = (route) => (body, options) => {
    const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
    return send("POST", `v1/${route}`, { body, headers }, options);
  };

  return {
    solve: post("solve"),
    hint: post("hint"),
    rescue: post("rescue"),
    analyze: postIdempotent("analyze"),
    review: postIdempotent("review"),
    rate: postIdempotent("rate"),
    inspect: post("inspect"),
    verify: post("verify"),
    rules: get("rules"),

    deal: (number, rules, options) => get(`deals/${dealNumber(number)}`)(rules, options),
    randomDeal: get("deals/random"),

    daily: (date, options) => get(date ? `daily/${segment(date)}` : "daily")({}, options),
    results: (date, body, options) => post(`daily/${segment(date)}/results`)(body, options),
    stats: (date, options) => get(`daily/${segment(date)}/stats`)({}, options),
    calendar: get("daily/calendar"),
    setDaily: (date, body, options) => send("PUT", `v1/daily/${segment(date)}`, { body }, options),
    dropDaily: (date, options) => send("DELETE", `v1/daily/${segment(date)}`, {}, options),

    job: (id, query, options) => get(`jobs/${segment(id)}`)(query, options),
    cancelJob: (id, options) => send("DELETE", `v1/jobs/${segment(id)}`, {}, options),

    healthz: (options) => send("GET", "healthz", {}, options),
    readyz: (options) => send("GET", "readyz", {}, options),
    metrics: (options) => send("GET", "metrics", { asText: true }, options),
  };
}

/** Escapes a date or a job id, so that it cannot select another route. @param {string} text */
const segment = (text) => encodeURIComponent(text).replace(/^(\.*|calendar)$/, "-$&");

/**
 * Replaces anything but an integer with 0, for which the service's error gives the valid range.
 * @param {unknown} number
 */
const dealNumber = (number) => (Number.isSafeInteger(number) ? number : 0);
