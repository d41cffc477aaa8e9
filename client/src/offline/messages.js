// Translates and fills in message templates. The templates and their translations are the Python
// library's, and freecell/words/language.py explains their placeholders.

import { CASES, ENGLISH } from "./languages.js";

/**
 * @import { Language } from "./languages.js"
 * @import { Place } from "./types.js"
 */

/**
 * Marks a message template, as in gettext, so that the build includes its translations.
 * @param {string} template
 */
export const N_ = (template) => template;

const CARD_FIELDS = ["card", "cards", "onto", "top", "needed", "missing"];
const PLACE_FIELDS = ["place", "places"];
const MESSAGE_FIELDS = ["when", "gains"];

/** @type {Record<string, string>} */
const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
/** @type {Record<string, string>} */
const NAMED_RANKS = {
  A: N_("the ace of {suit}"),
  J: N_("the jack of {suit}"),
  Q: N_("the queen of {suit}"),
  K: N_("the king of {suit}"),
};

/**
 * Returns the message in `lang`, capitalised if it starts with a card, a place or a nested message. A
 * sentence that is not translated is all in English, including its parts.
 * @param {Language} lang @param {string} template @param {Record<string, any>} values
 */
export function formatMessage(lang, template, values = {}) {
  const translated = lang.entries[template];
  const words = fill(translated ? lang : ENGLISH, template, values);
  const first = (translated ?? template).match(/^\{(\w+)/)?.[1] ?? "";
  const startsWithPhrase = [...CARD_FIELDS, ...PLACE_FIELDS, ...MESSAGE_FIELDS].includes(first);
  return startsWithPhrase ? words[0].toUpperCase() + words.slice(1) : words;
}

/**
 * @param {Language} lang @param {string} template @param {Record<string, any>} values
 * @returns {string}
 */
function fill(lang, template, values, grammaticalCase = "") {
  const text = lang.entries[`${grammaticalCase}|${template}`] ?? lang.entries[template] ?? template;
  return text.replace(/\{(\w+):?([^}]*)\}/g, (_, name, format) =>
    formatValue(lang, name, values[name], format),
  );
}

/**
 * Formats one placeholder. `format` is a grammatical case, `or`, or plural forms separated by `|`.
 * @param {Language} lang @param {string} name @param {any} value @param {string} format
 * @returns {string}
 */
function formatValue(lang, name, value, format) {
  if (Array.isArray(value)) {
    const words = value.map((item) => formatValue(lang, name, item, format));
    // Write a run as "9♣ 8♥", unless a card is written in words, such as "the queen of ♠".
    const isPlainRun = name === "cards" && !words.join("").includes(" ");
    return isPlainRun ? words.join(" ") : formatList(lang, words, format);
  }
  if (value?.template) return fill(lang, value.template, value, format); // A nested message.
  if (CARD_FIELDS.includes(name)) return formatCard(lang, value, format);
  if (PLACE_FIELDS.includes(name)) return formatPlace(lang, value, format);
  if (typeof value !== "number" || ["", "or", ...CASES].includes(format)) return String(value);
  const forms = format.split("|");
  const form = forms.at(lang.forms.indexOf(lang.plurals.select(value)));
  return String(form).replaceAll("#", String(value));
}

/** @param {Language} lang @param {string[]} words @param {string} format */
function formatList(lang, words, format) {
  if (words.length < 2) return words.join("");
  const template = format === "or" ? N_("{items} or {last}") : N_("{items} and {last}");
  const items = words
    .slice(0, -1)
    .reduce((items, next) => fill(lang, N_("{items}, {next}"), { items, next }));
  return fill(lang, template, { items, last: words.at(-1) });
}

/** @param {Language} lang @param {string} card @param {string} format */
function formatCard(lang, [rank, letter], format) {
  const suit = SUIT_SIGNS[letter];
  if (CASES.includes(format) && NAMED_RANKS[rank]) {
    return fill(lang, NAMED_RANKS[rank], { suit }, format);
  }
  return (rank === "T" ? "10" : rank) + suit;
}

/** @param {Language} lang @param {Place} place @param {string} format */
function formatPlace(lang, place, format) {
  if (place.type === "foundation") {
    return fill(lang, N_("the {suit} foundation"), { suit: SUIT_SIGNS[place.suit] }, format);
  }
  const template = place.type === "cell" ? N_("cell {number}") : N_("column {number}");
  return fill(lang, template, { number: place.index + 1 }, format);
}
