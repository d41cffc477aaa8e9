// The languages of a coach: the shipped ones, and those that its caller gives as .po files.
// freecell/words/catalogues.py reads and checks such files for the server in the same way.

import { invalidArgument } from "../../../service/static/js/api.js";
import { TRANSLATIONS } from "../../generated/tables.js";

/**
 * @typedef {object} Language
 * @property {Record<string, string>} entries Keyed by the English template, or by "case|template".
 * @property {string[]} forms The plural forms that whole numbers take, in the CLDR's order.
 * @property {Intl.PluralRules} plurals
 */

export const CASES = ["nom", "gen", "dat", "acc", "prep"];
const PLURAL_CATEGORIES = ["zero", "one", "two", "few", "many", "other"];
const LINE = /^(?:(msgctxt|msgid|msgstr)\s*)?("(?:[^"\\]|\\["\\nt])*")$/;
const FIELD = /\{([^{}:]*)(?::([^{}]*))?\}|[{}]/g;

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
      languageOf(name, { ...entries.get(name.split("-")[0]), ...own }),
    ]),
  );
}

/** @param {string} name @param {Record<string, string>} entries @returns {Language} */
function languageOf(name, entries) {
  const plurals = new Intl.PluralRules(name.split("-")[0]);
  /** @type {string[]} Larger numbers repeat these forms, up to a million. */
  const used = Array.from({ length: 200 }, (_, number) => plurals.select(number));
  return { entries, plurals, forms: PLURAL_CATEGORIES.filter((form) => used.includes(form)) };
}

/**
 * Reads and checks a .po file. As in gettext, empty and fuzzy entries are left out.
 * @param {string} name @param {unknown} text
 */
function readFile(name, text) {
  const [field, [code]] = [`translations.${name}`, name.split("-")];
  if (typeof text !== "string") throw invalidArgument(field, "the text of a .po file");
  if (!/^[a-z]{2,3}$/.test(code) || Intl.PluralRules.supportedLocalesOf(code).length === 0) {
    throw invalidArgument(field, "named by a language code, such as tr");
  }
  /** @param {number} line @param {string} cause */
  const fault = (line, cause) => invalidArgument(field, `a valid .po file. Line ${line}: ${cause}`);
  const { forms } = languageOf(name, {});
  /** @type {Record<string, string>} */
  const entries = {};
  for (const { msgctxt, msgid, msgstr, line, isFuzzy } of parse(text, fault)) {
    if (!msgid || !msgstr || isFuzzy) continue;
    const cause = faultIn(msgid, msgstr, forms);
    if (cause) throw fault(line, cause);
    entries[msgctxt ? `${msgctxt}|${msgid}` : msgid] = msgstr;
  }
  return entries;
}

/** @param {string} text @param {(line: number, cause: string) => Error} fault */
function parse(text, fault) {
  /** @type {Record<string, any>[]} */
  const entries = [{}];
  let keyword = "";
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  for (const [index, line] of lines.entries()) {
    if (keyword === "msgstr" && /^(#|msgctxt|msgid)/.test(line)) {
      entries.push({});
      keyword = "";
    }
    const entry = entries[entries.length - 1];
    if (/^#,.*fuzzy/.test(line)) entry.isFuzzy = true;
    if (line.startsWith("#~")) entry.isFuzzy = false; // The flag belonged to this obsolete entry.
    if (!line || line.startsWith("#")) continue;
    const [, starts, quoted] = line.match(LINE) ?? [];
    keyword = starts ?? keyword;
    if (!quoted || !keyword) throw fault(index + 1, "not a line of a .po file");
    if (starts === "msgid") entry.line = index + 1;
    entry[keyword] = (entry[keyword] ?? "") + JSON.parse(quoted.replaceAll("\t", " "));
  }
  return entries;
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
