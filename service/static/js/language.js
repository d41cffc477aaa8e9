// The page's own words. What is said about moves and errors comes worded from the service.

import en from "./locale/en.js";
import ru from "./locale/ru.js";
import { load, save } from "./storage.js";

const CATALOGUES = { en, ru };
const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };

export let language = [load("language"), ...navigator.languages, "en"]
  .map((tag) => String(tag).slice(0, 2))
  .find((code) => Object.hasOwn(CATALOGUES, code));

export function switchLanguage() {
  language = language === "en" ? "ru" : "en";
  save("language", language);
}

/** An entry with plural forms is chosen by `values.count`. */
export function t(key, values = {}) {
  const entry = CATALOGUES[language][key];
  const text = entry.one ? entry[new Intl.PluralRules(language).select(values.count)] : entry;
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** Fills in the elements that name their text in `data-text`, or their label in `data-label`. */
export function translatePage() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = t(element.dataset.text);
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", t(element.dataset.label));
  }
}

export const rankSign = (rank) => CATALOGUES[language].rankSigns[rank] ?? rank;
export const cardSign = ([rank, suit]) => rankSign(rank) + SUIT_SIGNS[suit];

export function cardName([rank, suit]) {
  return t("card", { rank: CATALOGUES[language].rankNames[rank], suit: t(`suit.${suit}`) });
}

export function placeName({ type, index, suit }) {
  return t(`place.${type}`, suit ? { suit: t(`suit.${suit}`) } : { number: index + 1 });
}

/** 3:07, or 1:03:07. */
export function clockTime(milliseconds) {
  return new Date(milliseconds)
    .toISOString()
    .slice(11, 19)
    .replace(/^(00:)?0?/, "");
}

export const errorText = (error) => error.problem.detail ?? t("error.noAnswer");
