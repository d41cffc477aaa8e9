// Translates the page's own text. Sentences about moves and rules arrive from the service already
// translated.

import { all } from "./dom.js";
import en from "./locale/en.js";
import ru from "./locale/ru.js";
import { store } from "./storage.js";

/** @type {Record<string, Record<string, any>>} */
const CATALOGUES = { en, ru };
/** @type {Record<string, string>} */
const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** The saved choice, or else the first of the browser's languages that the page supports. */
export let language =
  [store.load("language"), ...navigator.languages]
    .map((tag) => String(tag).slice(0, 2))
    .find((code) => Object.hasOwn(CATALOGUES, code)) ?? "en";

export function switchLanguage() {
  language = language === "en" ? "ru" : "en";
  store.save("language", language);
}

/** @param {string} key */
export const hasText = (key) => Object.hasOwn(CATALOGUES[language], key);

/**
 * Returns the text for `key` in the current language, with its {placeholders} filled in from
 * `values`. If the text has plural forms, `values.count` selects one.
 * @param {string} key @param {Record<string, any>} [values]
 */
export function t(key, values = {}) {
  const entry = CATALOGUES[language][key];
  /** @type {string} */
  const text = entry.one ? entry[new Intl.PluralRules(language).select(values.count)] : entry;
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** Sets the text of elements with `data-text`, and the ARIA label of those with `data-label`. */
export function translatePage() {
  document.documentElement.lang = language;
  for (const element of all("[data-text]")) element.textContent = t(`${element.dataset.text}`);
  for (const element of all("[data-label]")) {
    element.setAttribute("aria-label", t(`${element.dataset.label}`));
  }
}

/** @param {string} rank @returns {string} */
export const rankSign = (rank) => CATALOGUES[language].rankSigns[rank] ?? rank;

/** @param {string} card */
export const cardSign = ([rank, suit]) => rankSign(rank) + SUIT_SIGNS[suit];

/** @param {string} card */
export function cardName([rank, suit]) {
  return t("card", { rank: CATALOGUES[language].rankNames[rank], suit: t(`suit.${suit}`) });
}

/** @param {Place} place */
export function placeName(place) {
  if (place.type === "foundation") return t("place.foundation", { suit: t(`suit.${place.suit}`) });
  return t(`place.${place.type}`, { number: place.index + 1 });
}

/** Formats a duration as 3:07 or 1:03:07. @param {number} milliseconds */
export function clockTime(milliseconds) {
  return new Date(milliseconds)
    .toISOString()
    .slice(11, 19)
    .replace(/^(00:)?0?/, "");
}

/**
 * Formats a date as the day and month, such as "March 1".
 * @param {string} date Such as 2027-03-01.
 */
export function dayName(date) {
  const parts = /** @type {const} */ ({ day: "numeric", month: "long", timeZone: "UTC" });
  return new Date(date).toLocaleDateString(language, parts);
}

/**
 * Joins the texts that are not empty, ending each with a full stop. The service's have none.
 * @param {...?string} texts
 */
export function sentences(...texts) {
  return texts.flatMap((text) => (text ? [text.replace(/\.?$/, ".")] : [])).join(" ");
}
