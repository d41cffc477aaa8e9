// The languages of a coach: the shipped ones, and those that its caller gives as .po files.
// freecell/words/catalogues.py reads and checks such files for the server in the same way.

import { invalidArgument } from "../../../service/static/js/api.js";
import { TRANSLATIONS } from "../../generated/tables.js";
import { readEntries } from "./po-files.js";

/**
 * @typedef {object} Language
 * @property {Record<string, string>} entries Keyed by the English template, or by "case|template".
 * @property {string[]} forms The plural forms that whole numbers take, in the CLDR's order.
 * @property {Intl.PluralRules} plurals
 */

export const CASES = ["nom", "gen", "dat", "acc", "prep"];
const PLURAL_CATEGORIES = ["zero", "one", "two", "few", "many", "other"];
const FIELD = /\{([^{}:]*)(?::([^{}]*))?\}|[{}]/g;
const OUR_FIELD = /\{[a-z_]+(?::[^{}]*)?\}/g;
const VARIANT = /-[a-z]{5,}$/;

export const ENGLISH = languageOf("en", {});

/**
 * Every language by its name. A variant such as ru-informal is read on top of its base language.
 * @param {Record<string, unknown>} files The text of a .po file for each added language.
 * @returns {Map<string, Language>}
 */
export function readLanguages(files) {
  /** @type {Map<string, Record<string, string>>} */
  const entries = new Map(Object.entries({ en: {}, ...TRANSLATIONS }));
  for (const [name, text] of Object.entries(files)) {
    entries.set(name, { ...entries.get(name), ...readFile(name, text) });
  }
  return new Map(
    [...entries].map(([name, own]) => [
      name,
      languageOf(name, { ...entries.get(codeOf(name)), ...own }),
    ]),
  );
}

/**
 * The best of `names` for a tag such as `pt-BR` or `zh_CN`. Of those with its language and script,
 * it is the most specific name that has its region, if any does, and otherwise the least specific.
 * @param {string} tag @param {string[]} names
 */
export function bestLanguage(tag, names) {
  if (names.includes(tag)) return tag;
  const whole = tag.replaceAll("_", "-").toLowerCase();
  const [language, script, region] = likelySubtags(whole);
  /** @param {string} name */
  const rank = (name) => (likelySubtags(name)[2] === region ? -name.length : name.length);
  const [closest] = names
    .filter((name) => `${likelySubtags(name).slice(0, 2)}` === `${[language, script]}`)
    .filter((name) => !(VARIANT.test(name) && names.includes(codeOf(name))))
    .sort((a, b) => rank(a) - rank(b) || (a < b ? -1 : 1));
  const exact = names.find((name) => name.replaceAll("_", "-").toLowerCase() === whole);
  return exact ?? closest ?? names.find((name) => name === codeOf(whole));
}

/** The language, script and region that a tag most likely means. @param {string} tag */
function likelySubtags(tag) {
  try {
    const locale = new Intl.Locale(tag.replaceAll("_", "-").replace(VARIANT, "")).maximize();
    return [locale.language, locale.script, locale.region];
  } catch {
    return [];
  }
}

/** @param {string} name */
function codeOf(name) {
  return name.split(/[-_]/)[0];
}

/** @param {string} name @param {Record<string, string>} entries @returns {Language} */
function languageOf(name, entries) {
  const [language = codeOf(name), , region] = likelySubtags(name);
  const plurals = new Intl.PluralRules([`${language}-${region ?? "001"}`, "en"]);
  /** @type {string[]} Larger numbers repeat these forms, up to a million. */
  const used = Array.from({ length: 200 }, (_, number) => plurals.select(number));
  return { entries, plurals, forms: PLURAL_CATEGORIES.filter((form) => used.includes(form)) };
}

/**
 * Reads and checks a .po file. As in gettext, empty and fuzzy entries are left out.
 * @param {string} name @param {unknown} text
 */
function readFile(name, text) {
  const field = `translations.${name}`;
  if (typeof text !== "string") throw invalidArgument(field, "the text of a .po file");
  if (!likelySubtags(name)[1]) {
    throw invalidArgument(field, "named by a language code, such as tr");
  }
  /** @param {number} line @param {string} cause */
  const fault = (line, cause) => invalidArgument(field, `a valid .po file. Line ${line}: ${cause}`);
  const { forms } = languageOf(name, {});
  /** @type {Record<string, string>} */
  const entries = {};
  for (const entry of readEntries(text, fault)) {
    const { msgctxt, msgid, msgstr, line, isFuzzy } = entry;
    if (!msgid || !msgstr || isFuzzy) continue;
    // A game may keep its own sentences in the same file, in forms that ours never have.
    const foreign = foreignForm(entry);
    if (foreign && msgid.match(OUR_FIELD)) throw fault(line, foreign);
    if (foreign || /[{}]/.test(msgid.replace(OUR_FIELD, ""))) continue;
    const cause = faultIn(msgid, msgstr, forms);
    if (cause) throw fault(line, cause);
    entries[msgctxt ? `${msgctxt}|${msgid}` : msgid] = msgstr;
  }
  return entries;
}

/** Why one of our sentences cannot have this entry's form. @param {Record<string, any>} entry */
function foreignForm({ msgctxt = CASES[0], msgid_plural }) {
  if (msgid_plural !== undefined) {
    return "write plural forms inside the field, and not as msgid_plural";
  }
  return CASES.includes(msgctxt) ? "" : `a msgctxt must be one of ${CASES.join(", ")}`;
}

/**
 * What is wrong with a translation, unless it has exactly the fields of `english` in valid formats.
 * @param {string} english @param {string} text @param {string[]} forms
 */
function faultIn(english, text, forms) {
  const expected = new Map([...english.matchAll(FIELD)].map(([, name, format]) => [name, format]));
  const fields = [...text.matchAll(FIELD)];
  for (const [whole, name, format = ""] of fields) {
    if (!expected.has(name)) return `${whole} is not a placeholder of this sentence`;
    if (format.includes("#") || (format && expected.get(name)?.includes("|"))) {
      const fits = format.split("|").length === forms.length;
      if (!fits) return `{${name}} needs these plural forms: ${forms.join("|")}`;
    } else if (!["", "or", ...CASES].includes(format)) {
      return `{${name}} cannot have the format ${format}`;
    }
  }
  const missing = [...expected.keys()].find((name) => !fields.some((field) => field[1] === name));
  return missing && `the placeholder {${missing}} is missing`;
}
