// Every route of the service as a method.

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
  // A service under a path keeps that path, with or without its last slash.
  const root = new URL(url, globalThis.location?.href);
  root.pathname = root.pathname.replace(/\/?$/, "/");
  const client = methodsOf(() => Object.assign(new Api(root), { key, language: lang ?? "en" }));
  return fallback ? withFallback(client, fallback, { lang, afterMs: fallbackAfterMs }) : client;
}

/**
 * @param {() => Api} newApi One for each call, as a 401 makes it forget its key.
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
   * A retry must get the same job. The other searches need no key, as their line is stored.
   * @type {typeof post}
   */
  const postOnce = (route) => (body, options) => {
    const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
    return send("POST", `v1/${route}`, { body, headers }, options);
  };

  return {
    solve: post("solve"),
    hint: post("hint"),
    rescue: post("rescue"),
    analyze: postOnce("analyze"),
    review: postOnce("review"),
    rate: postOnce("rate"),
    inspect: post("inspect"),
    verify: post("verify"),
    rules: get("rules"),

    deal: (number, rules, options) => get(`deals/${digits(number)}`)(rules, options),
    randomDeal: get("deals/random"),

    daily: (date, options) => get(date ? `daily/${part(date)}` : "daily")({}, options),
    results: (date, body, options) => post(`daily/${part(date)}/results`)(body, options),
    stats: (date, options) => get(`daily/${part(date)}/stats`)({}, options),
    calendar: get("daily/calendar"),
    setDaily: (date, body, options) => send("PUT", `v1/daily/${part(date)}`, { body }, options),
    dropDaily: (date, options) => send("DELETE", `v1/daily/${part(date)}`, {}, options),

    job: (id, query, options) => get(`jobs/${part(id)}`)(query, options),
    cancelJob: (id, options) => send("DELETE", `v1/jobs/${part(id)}`, {}, options),

    healthz: (options) => send("GET", "healthz", {}, options),
    readyz: (options) => send("GET", "readyz", {}, options),
    metrics: (options) => send("GET", "metrics", { asText: true }, options),
  };
}

/** A date or a job's id, which must not lead to another route. @param {string} text */
const part = (text) => encodeURIComponent(text).replace(/^(\.*|calendar)$/, "-$&");

/** For 0, the service names the range. @param {unknown} number */
const digits = (number) => (Number.isSafeInteger(number) ? number : 0);
