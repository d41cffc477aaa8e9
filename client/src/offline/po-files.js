// Reads gettext's .po format, as freecell/words/po_files.py does.

const TOKEN = new RegExp(
  [
    /(?<space>\s+|\\\n|domain\s*"[^"]*")/,
    /(?<comment>#.*)/,
    /(?<keyword>msgctxt|msgid_plural|msgid|msgstr)(?:\s*\[\s*\d+\s*\])?/,
    /"(?<string>(?:[^"\\\n]|\\[abfnrtv"\\0-7\n]|\\x[0-9a-fA-F])*)"/,
    /[\s\S]/,
  ]
    .map((part) => part.source)
    .join("|"),
  "g",
);
const BYTE = /\\([0-7]{1,3})|\\x([0-9a-fA-F]{2})/g;
const ESCAPE = new RegExp(`(?:${BYTE.source})+|\\\\[^x]`, "g");

/** @type {Record<string, string>} */
const ESCAPED = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v", "\n": "" };

/** @type {Record<string, string[]>} */
const MAY_FOLLOW = {
  msgctxt: ["", "msgstr"],
  msgid: ["", "msgstr", "msgctxt"],
  msgid_plural: ["msgid"],
  msgstr: ["msgid", "msgid_plural", "msgstr"],
};

/**
 * The entries that are not obsolete. Each has its `line`, `isFuzzy` and a text for each keyword.
 * @param {string} text @param {(line: number, cause: string) => Error} fault
 */
export function readEntries(text, fault) {
  /** @type {Record<string, any>[]} */
  const entries = [];
  let [last, isFuzzy, line] = ["", false, 1];
  for (const token of text.replace(/\r\n?/g, "\n").matchAll(TOKEN)) {
    const { space, comment, keyword, string } = token.groups ?? {};
    if (keyword && MAY_FOLLOW[keyword].includes(last)) {
      if (["", "msgstr"].includes(last) && keyword !== "msgstr") {
        entries.push({ line, isFuzzy });
        isFuzzy = false;
      }
      last = keyword;
    } else if (string !== undefined && last) {
      const entry = entries[entries.length - 1];
      entry[last] = (entry[last] ?? "") + string.replace(ESCAPE, unescaped);
    } else if (comment) {
      // A flag above an obsolete entry, whose lines start with #~, belongs to that entry.
      isFuzzy = (isFuzzy || /^#,.*fuzzy/.test(comment)) && !comment.startsWith("#~");
    } else if (!space) {
      throw fault(line, "not a line of a .po file");
    }
    line += token[0].split("\n").length - 1;
  }
  if (!["", "msgstr"].includes(last)) {
    throw fault(entries[entries.length - 1].line, "not a line of a .po file");
  }
  return entries;
}

/** Escapes are those of C. Numbers stand for bytes of UTF-8. @param {string} escapes */
function unescaped(escapes) {
  if (!/^\\[0-7x]/.test(escapes)) return ESCAPED[escapes[1]] ?? escapes[1];
  const bytes = Uint8Array.from(escapes.matchAll(BYTE), ([, octal, hex]) =>
    Number(octal ? `0o${octal}` : `0x${hex}`),
  );
  return new TextDecoder().decode(bytes);
}
