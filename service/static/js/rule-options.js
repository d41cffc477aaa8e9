// The games and their rule options. The list and its titles come from /v1/rules, so the page has
// none of its own.

import { language } from "./language.js";
import { api } from "./service.js";

/** The games that have been fetched, by language. @type {Map<string, Schemas["GameOptions"][]>} */
const gamesByLanguage = new Map();
/**
 * The request for each language, so that it is sent only once.
 * @type {Map<string, Promise<Schemas["GameOptions"][]>>}
 */
const requestsByLanguage = new Map();

/** Fetches the games and their options in the current language. A failed request is not cached. */
export function fetchGames() {
  const lang = language;
  const request =
    requestsByLanguage.get(lang) ??
    api.get("rules", { all: true }).then(
      ({ games }) => {
        gamesByLanguage.set(lang, games);
        return games;
      },
      (error) => {
        requestsByLanguage.delete(lang);
        throw error;
      },
    );
  requestsByLanguage.set(lang, request);
  return request;
}

/**
 * Returns the titles of the rules that differ from classic FreeCell. The list is empty until
 * `fetchGames` has succeeded.
 * @param {Record<string, unknown>} rules
 */
export function unusualRules(rules) {
  const games = gamesByLanguage.get(language) ?? [];
  const chosen = games.find(({ game }) => game === rules.game);
  if (!chosen) return [];
  return [...(chosen === games[0] ? [] : [chosen.title]), ...changedOptions(chosen, rules)];
}

/**
 * Returns the titles of the rules that differ from the game's own defaults.
 * @param {Schemas["GameOptions"]} game @param {Record<string, unknown>} rules
 */
export function changedOptions({ options }, rules) {
  return options
    .flatMap(({ name, usual, choices }) =>
      choices.filter(({ value }) => String(value) === String(rules[name]) && value !== usual),
    )
    .map(({ title }) => title);
}

/**
 * Leaves out the rules that are the game's defaults, to keep a link short. Autoplay stays, or the
 * switch of the player who opens the link would decide it.
 * @param {Rules} rules
 */
export function rulesForLink(rules) {
  const options = gamesByLanguage.get(language)?.find(({ game }) => game === rules.game)?.options;
  const needed = Object.entries(rules).filter(
    ([name, value]) =>
      name === "autoplay" || value !== options?.find((option) => option.name === name)?.usual,
  );
  return Object.fromEntries(needed);
}

/**
 * Converts the strings in a link or a form to the API's `rules`. An unknown value is passed on
 * unchanged, so that the service reports the error.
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
