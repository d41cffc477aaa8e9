// Checks the arguments that the package itself reads, so that a caller's mistake is an `ApiError`
// that names the argument. Request bodies are validated by the server or by offline/requests.js.

import { checkSignal, invalidArgument } from "../../service/static/js/api.js";

/**
 * Reads an object that may be left out or null.
 * @param {any} value @param {string} name @returns {Record<string, any>}
 */
export function optionalObject(value, name) {
  if ((value ?? null) === null) return {};
  if (typeof value !== "object" || Array.isArray(value)) {
    throw invalidArgument(name, "an object");
  }
  return value;
}

/**
 * Reads the `{ signal }` that every method takes as its last argument.
 * @param {unknown} options @returns {Record<string, any> & {signal?: AbortSignal}}
 */
export function readCallOptions(options) {
  if (typeof options === "number") return {}; // The index that `games.map(coach.hint)` passes.
  const given = optionalObject(options, "options");
  checkSignal(given.signal);
  return given;
}

/** @param {unknown} value @param {string} name @returns {string} */
export function readString(value, name) {
  if (typeof value !== "string") throw invalidArgument(name, "a string");
  return value;
}

/**
 * Reads an optional string that is sent in a header. Otherwise `fetch` would fail on it, and the
 * mistake would look like a server that is down.
 * @param {unknown} value @param {string} name
 */
export function readHeaderValue(value, name) {
  if ((value ?? null) === null) return undefined;
  const text = readString(value, name);
  if (/[^\t -\xff]/.test(text.trim())) throw invalidArgument(name, "one line of Latin text");
  return text;
}

/**
 * Returns the service's URL with a trailing slash, so that routes resolve under its path.
 * @param {any} url A string, a `URL` or a `Location`. In a browser it may be relative.
 */
export function readServiceUrl(url) {
  const text = readString(url?.href ?? url, "url");
  try {
    const root = new URL(text, globalThis.location?.href);
    root.pathname = root.pathname.replace(/\/?$/, "/");
    return new URL(".", root); // This throws for "localhost:8000", which parses as a scheme.
  } catch {
    throw invalidArgument("url", "a URL, such as https://example.com");
  }
}
