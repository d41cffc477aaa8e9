// Translates and fills in message templates. The templates and their translations are the Python
// library's, and freecell/words/language.py explains their placeholders.

import { TRANSLATIONS } from "../../generated/tables.js";

/** @import { Place } from "./types.js" */

/**
 * Marks a message template, as in gettext, so that the build includes its translations.
 * @param {string} template
 */
export const N_ = (template) => template;

const CASES = ["nom", "gen", "acc", "prep"];
const CARD_FIELDS = ["card", "cards", "onto", "top", "needed", "missing"];
const PLACE_FIELDS = ["place", "places"];

/** @type {Record<string, string>} */
const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
/** @type {Record<string, string>} */
const NAMED_RANKS = {
  A: N_("the ace of {suit}"),
  J: N_("the jack of {suit}"),
  Q: N_("the queen of {suit}"),
  K: N_("the king of {suit}"),
};

export const LANGUAGES = ["en", ...Object.keys(TRANSLATIONS)];

/**
 * Returns the message in `lang`, capitalised if it starts with the name of a card or a place.
 * @param {string} lang @param {string} template @param {Record<string, any>} values
 */
export function formatMessage(lang, template, values = {}) {
  const words = fill(lang, template, values);
  const first = translate(lang, template).match(/^\{(\w+)/)?.[1] ?? "";
  const startsWithNoun = [...CARD_FIELDS, ...PLACE_FIELDS].includes(first);
  return startsWithNoun ? words[0].toUpperCase() + words.slice(1) : words;
}

/** @param {string} lang @param {string} template */
function translate(lang, template, grammaticalCase = "") {
  /** @param {string} key */
  const find = (key) => TRANSLATIONS[lang]?.[key] ?? TRANSLATIONS[lang.split("-")[0]]?.[key];
  return find(`${grammaticalCase}|${template}`) ?? find(template) ?? template;
}

/**
 * @param {string} lang @param {string} template @param {Record<string, any>} values
 * @returns {string}
 */
function fill(lang, template, values, grammaticalCase = "") {
  return translate(lang, template, grammaticalCase).replace(
    /\{(\w+):?([^}]*)\}/g,
    (_, name, format) => formatValue(lang, name, values[name], format),
  );
}

/**
 * Formats one placeholder. `format` is a grammatical case, `or`, or plural forms separated by `|`.
 * @param {string} lang @param {string} name @param {any} value @param {string} format
 * @returns {string}
 */
function formatValue(lang, name, value, format) {
  if (Array.isArray(value)) {
    const words = value.map((item) => formatValue(lang, name, item, format));
    // Write a run as "9♣ 8♥", unless a card is written in words, such as "the queen of ♠".
    const isPlainRun = name === "cards" && !words.join("").includes(" ");
    return isPlainRun ? words.join(" ") : formatList(lang, words, format);
  }
  if (CARD_FIELDS.includes(name)) return formatCard(lang, value, format);
  if (PLACE_FIELDS.includes(name)) return formatPlace(lang, value, format);
  if (!format.includes("|")) return String(value);
  const forms = format.split("|");
  const plural = new Intl.PluralRules(lang.split("-")[0]).select(value);
  return (forms[["one", "few"].indexOf(plural)] ?? forms[forms.length - 1]).replace("#", value);
}

/** @param {string} lang @param {string[]} words @param {string} format */
function formatList(lang, words, format) {
  if (words.length < 2) return words.join("");
  const template = format === "or" ? N_("{items} or {last}") : N_("{items} and {last}");
  return fill(lang, template, { items: words.slice(0, -1).join(", "), last: words.at(-1) });
}

/** @param {string} lang @param {string} card @param {string} format */
function formatCard(lang, [rank, letter], format) {
  const suit = SUIT_SIGNS[letter];
  if (CASES.includes(format) && NAMED_RANKS[rank]) {
    return fill(lang, NAMED_RANKS[rank], { suit }, format);
  }
  return (rank === "T" ? "10" : rank) + suit;
}

/** @param {string} lang @param {Place} place @param {string} format */
function formatPlace(lang, place, format) {
  if (place.type === "foundation") {
    return fill(lang, N_("the {suit} foundation"), { suit: SUIT_SIGNS[place.suit] }, format);
  }
  const template = place.type === "cell" ? N_("cell {number}") : N_("column {number}");
  return fill(lang, template, { number: place.index + 1 }, format);
}
