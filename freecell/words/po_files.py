"""Reads gettext's .po format. Babel's reader refuses or misreads files that `msgfmt` accepts."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Final

_TOKEN: Final = re.compile(
    r"""(?P<space>\s+|\\\n|domain\s*"[^"]*")
    |(?P<comment>\#.*)
    |(?P<keyword>msgctxt|msgid_plural|msgid|msgstr)(?:\s*\[\s*\d+\s*\])?
    |"(?P<string>(?:[^"\\\n]|\\[abfnrtv"\\0-7\n]|\\x[0-9a-fA-F])*)"
    |(?P<other>.)""",
    re.VERBOSE,
)
_ESCAPES: Final = re.compile(r"(?:\\(?:[0-7]{1,3}|x[0-9a-fA-F]{2}|[^x]))+")
_MAY_FOLLOW: Final = {
    "msgctxt": ("", "msgstr"),
    "msgid": ("", "msgstr", "msgctxt"),
    "msgid_plural": ("msgid",),
    "msgstr": ("msgid", "msgid_plural", "msgstr"),
}


class PoSyntaxError(ValueError):
    def __init__(self, line: int) -> None:
        super().__init__(f"line {line}: not a line of a .po file")


@dataclass
class Entry:
    line: int
    is_fuzzy: bool
    texts: dict[str, str] = field(default_factory=dict)  # By keyword, such as "msgid".


def read_entries(data: bytes) -> Iterator[Entry]:
    """The entries that are not obsolete. Raises `ValueError` or `LookupError`."""
    declared = re.search(rb"charset=(?!CHARSET)([\w-]+)", data)
    charset = declared[1].decode() if declared else "utf-8"
    text = re.sub(r"\r\n?", "\n", data.removeprefix(codecs.BOM_UTF8).decode(charset))
    entry, keyword, is_fuzzy, line = Entry(0, is_fuzzy=False), "", False, 1
    for token in _TOKEN.finditer(text):
        if token["keyword"] and keyword in _MAY_FOLLOW[token["keyword"]]:
            if keyword in ("", "msgstr") and token["keyword"] != "msgstr":
                yield entry
                entry, is_fuzzy = Entry(line, is_fuzzy), False
            keyword = token["keyword"]
            entry.texts.setdefault(keyword, "")
        elif token["string"] is not None and keyword:
            entry.texts[keyword] += _unescape(token["string"], charset)
        elif comment := token["comment"]:
            # A flag above an obsolete entry, whose lines start with #~, belongs to that entry.
            is_flag = comment.startswith("#,") and "fuzzy" in comment
            is_fuzzy = (is_fuzzy or is_flag) and not comment.startswith("#~")
        elif not token["space"]:
            raise PoSyntaxError(line)
        line += token[0].count("\n")
    if keyword not in ("", "msgstr"):
        raise PoSyntaxError(entry.line)
    yield entry


def _unescape(string: str, charset: str) -> str:
    """Escapes are those of C, and stand for bytes in the file's charset."""
    return _ESCAPES.sub(
        lambda run: codecs.decode(run[0], "unicode_escape").encode("latin-1").decode(charset),
        string,
    )
