"""Turns a file's bytes into text, and removes the formatting that pasted text picks up."""

import html
import re
from typing import Final

# `unicodedata.normalize` would do part of this, but takes quadratic time on hostile text.
_CHARACTER_REPLACEMENTS: Final[dict[int, str | int | None]] = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # Full-width letters.
    **dict.fromkeys(range(0x2000, 0x200B), " "),
    **dict.fromkeys(range(0x2500, 0x2580), "-"),  # Box drawing.
    **dict.fromkeys(map(ord, "│┃║┆┊¦"), "|"),
    **dict.fromkeys(map(ord, "\xa0\u202f\u205f\u2800\u3000"), " "),
    **dict.fromkeys(map(ord, "‐‑‒–—―−"), "-"),
    **dict.fromkeys(map(ord, "“”„«»"), '"'),
    **dict.fromkeys(map(ord, "‘’"), "'"),
    **dict.fromkeys(map(ord, "→⇒"), ">"),
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\x1a\0"), None),
    **dict.fromkeys(map(ord, "\u202a\u202b\u202c\u2066\u2067\u2068\u2069\u0308"), None),
    **str.maketrans("\x03\x04\x05\x06", "♥♦♣♠"),  # DOS programs print suits as these codes.
    **str.maketrans("ёЁ№\ufe0e", "еЕ#\ufe0f"),
}
_SEQUENCE_REPLACEMENTS: Final = {
    "\r\r\n": "\n",
    "и\u0306": "й",
    ":clubs:": "♣",
    ":diamonds:": "♦",
    ":hearts:": "♥",
    ":spades:": "♠",
}
_TERMINAL_COLOUR: Final = r"\x1b\[[0-9;]{0,40}m"
_MARKUP: Final = (
    r"(?i)</?(?:pre|code|p|div|span|font|b|tt|table|tbody|thead|tr)(?: [^<>\n]{0,200})?>"
    r"|<t[dh](?: [^<>\n]{0,200})?>|\[/?(?:code|pre|quote|color|b)(?:=[^\[\]\n]{0,40})?\]"
)
_LINE_BREAK: Final = r"(?i)(?:<br ?/?>|</tr>)(?:\r?\n)?"
_ENTITY: Final = r"&#?\w{2,8};"


def decode(data: bytes) -> str:
    """The text of a file in UTF-8 or Windows-1251, or in UTF-16 or UTF-32 with its mark."""
    from bs4 import UnicodeDammit  # noqa: PLC0415 - a command that reads no file starts faster

    return UnicodeDammit(data, user_encodings=["utf-8", "cp1251"]).unicode_markup or ""


def clean_text(text: str) -> str:
    """Remove terminal colours, markup and invisible characters, and unify spaces and dashes."""
    if "<" in text or "[" in text:
        text = re.sub(_TERMINAL_COLOUR, "", text)
        text = re.sub(_LINE_BREAK, "\n", text)
        text = re.sub(_MARKUP, "", text).replace("</td>", "\t").replace("</th>", "\t")
    if "&" in text:
        text = re.sub(_ENTITY, lambda entity: html.unescape(entity[0]), text)
    for sequence, replacement in _SEQUENCE_REPLACEMENTS.items():
        text = text.replace(sequence, replacement)
    return text.translate(_CHARACTER_REPLACEMENTS)
