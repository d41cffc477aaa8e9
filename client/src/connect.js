// The entry point `freecell-client`: a client with one method for each route of the service.

import { Api, invalidArgument } from "../../service/static/js/api.js";
import {
  optionalObject,
  readCallOptions,
  readHeaderValue,
  readServiceUrl,
  readString,
} from "./arguments.js";
import { withFallback } from "./fallback.js";

export { ApiError } from "../../service/static/js/api.js";

/**
 * @import { Client, CallOptions, FallbackOptions } from "../types/index.js"
 * @import { Call } from "../../service/static/js/api.js"
 * @typedef {CallOptions & Pick<Call, "onReply">} Options
 */

/** @param {string | URL} url @param {Partial<FallbackOptions> | null} [options] */
export function connect(url, options) {
  const root = readServiceUrl(url);
  const { key, lang, fallback, fallbackAfterMs } = optionalObject(options, "options");
  const settings = {
    key: readHeaderValue(key, "key"),
    language: readHeaderValue(lang, "lang") ?? "en",
  };
  const client = methodsOf(() => Object.assign(new Api(root), settings));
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
  async function send(method, path, { query, ...parts }, options) {
    const { signal, onReply } = readCallOptions(options);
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
    const headers = { "Idempotency-Key": randomKey() };
    return send("POST", `v1/${route}`, { body, headers }, options);
  };

  /**
   * @param {string} method @param {string} path @param {object | undefined} body
   * @param {Options & {track?: string, timezone?: string}} [options]
   */
  function sendDaily(method, path, body, options) {
    const query = { track: options?.track, timezone: options?.timezone };
    return send(method, `v1/daily${path}`, { body, query }, options);
  }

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

    deal: async (number, rules, options) =>
      get(`deals/${dealNumber(number)}`)(optionalObject(rules, "rules"), options),
    randomDeal: get("deals/random"),

    daily: async (date, options) =>
      sendDaily("GET", date ? `/${segment(date, "date")}` : "", undefined, options),
    results: async (date, body, options) =>
      sendDaily("POST", `/${segment(date, "date")}/results`, body, options),
    stats: async (date, options) =>
      sendDaily("GET", `/${segment(date, "date")}/stats`, undefined, options),
    tracks: get("daily/tracks"),
    calendar: get("daily/calendar"),
    setDaily: async (date, body, options) =>
      sendDaily("PUT", `/${segment(date, "date")}`, body, options),
    dropDaily: async (date, options) =>
      sendDaily("DELETE", `/${segment(date, "date")}`, undefined, options),

    job: async (id, query, options) => get(`jobs/${segment(id, "id")}`)(query, options),
    cancelJob: async (id, options) => send("DELETE", `v1/jobs/${segment(id, "id")}`, {}, options),

    healthz: (options) => send("GET", "healthz", {}, options),
    readyz: (options) => send("GET", "readyz", {}, options),
    metrics: (options) => send("GET", "metrics", { asText: true }, options),
  };
}

/** React Native has no `crypto`. The key only has to differ from other callers' keys. */
function randomKey() {
  const numbers = globalThis.crypto?.getRandomValues(new Uint32Array(4));
  return (numbers ?? [Date.now(), Math.random(), Math.random()]).join("-");
}

/**
 * Escapes a date or a job id, so that it cannot select another route.
 * @param {unknown} value @param {string} name
 */
function segment(value, name) {
  // encodeURIComponent throws on half of a surrogate pair.
  const text = readString(value, name).replace(/\p{Surrogate}/gu, "\ufffd");
  return encodeURIComponent(text).replace(/^(\.*|calendar|tracks)$/, "-$&");
}

/**
 * Replaces any other value than an integer with 0, for which the service's error gives the range.
 * @param {unknown} number
 */
function dealNumber(number) {
  if (typeof number === "string" && /^\d+$/.test(number)) {
    throw invalidArgument("deal", "a whole number, and not a text", "invalid_deal");
  }
  return Number.isSafeInteger(number) ? number : 0;
}
