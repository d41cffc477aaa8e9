// The games and their rule options. The service lists and names them, so the page does not.

import { language } from "./language.js";
import { api } from "./service.js";

/** @type {Map<string, Schemas["GameOptions"][]>} */
const known = new Map();
/** @type {Map<string, Promise<Schemas["GameOptions"][]>>} */
const asked = new Map();

export function fetchGames() {
  const lang = language;
  const asking =
    asked.get(lang) ??
    api.get("rules").then(
      ({ games }) => {
        known.set(lang, games);
        return games;
      },
      (error) => {
        asked.delete(lang);
        throw error;
      },
    );
  asked.set(lang, asking);
  return asking;
}

/**
 * The names of what sets these rules apart from classic FreeCell; none until they are fetched.
 * @param {Record<string, unknown>} rules
 */
export function unusualRules(rules) {
  const games = known.get(language) ?? [];
  const chosen = games.find(({ game }) => game === rules.game);
  if (!chosen) return [];
  const options = chosen.options.flatMap(({ name, usual, choices }) =>
    choices.filter(({ value }) => value === rules[name] && value !== usual),
  );
  return [...(chosen === games[0] ? [] : [chosen]), ...options].map(({ title }) => title);
}

/**
 * Rules from the texts of a link or a form. One that is no choice is left for the service to refuse.
 * @param {Schemas["GameOptions"][]} games @param {URLSearchParams | FormData} fields
 */
export function readRules(games, fields) {
  /** @type {Record<string, unknown>} */
  const rules = fields.get("game") ? { game: fields.get("game") } : {};
  for (const { name, choices } of games[0].options) {
    const text = fields.get(name);
    if (text) rules[name] = choices.find(({ value }) => String(value) === text)?.value ?? text;
  }
  return rules;
}
