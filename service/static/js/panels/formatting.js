// Formats requests and answers for the API panel.

import { html } from "../dom.js";

const LINE_WIDTH = 44;
const JSON_TOKEN = /("(?:[^"\\]|\\.)*":?)/;

/** @param {string} text */
const shellQuoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * Writes the request as a curl command, with $FREECELL_KEY in place of the real key.
 * @param {import("../api.js").Sent} request
 */
export function curlCommand({ method, url, headers = {}, body }) {
  /** @param {string[]} entry */
  const header = ([name, value]) =>
    name === "Authorization"
      ? '"Authorization: Bearer $FREECELL_KEY"'
      : shellQuoted(`${name}: ${value}`);
  return [
    `curl ${method === "DELETE" ? "-X DELETE " : ""}${shellQuoted(url.href)}`,
    ...Object.entries(headers).map((entry) => `-H ${header(entry)}`),
    ...(body ? [`-d ${shellQuoted(compactJson(body, "  "))}`] : []),
  ].join(" \\\n  ");
}

/**
 * Returns the value as JSON nodes, with names and strings marked for colouring.
 * @param {unknown} value
 */
export function colouredJson(value) {
  return compactJson(value)
    .split(JSON_TOKEN)
    .map((part, index) =>
      index % 2 === 0
        ? part
        : html("span", { class: part.endsWith(":") ? "name" : "string" }, part),
    );
}

/**
 * Formats JSON with indentation, but keeps short values and lists of strings on one line.
 * @param {any} value @returns {string}
 */
function compactJson(value, indent = "") {
  const flat = JSON.stringify(value);
  if (typeof value !== "object" || flat.length <= LINE_WIDTH) return flat;

  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  if (isList && value.every((item) => typeof item === "string")) return flat;
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  const lines = entries.map(
    ([name, item]) =>
      inner + (isList ? "" : `${JSON.stringify(name)}: `) + compactJson(item, inner),
  );
  return [isList ? "[" : "{", lines.join(",\n"), indent + (isList ? "]" : "}")].join("\n");
}
