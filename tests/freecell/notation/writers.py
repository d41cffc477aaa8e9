"""Writes a position in the many ways that people and programs do. The parts combine freely."""

from itertools import zip_longest

from freecell import Card, Suit

_RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
_RUSSIAN_RANKS = ["Т", *map(str, range(2, 11)), "В", "Д", "К"]
_WORDS = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_WORDS += ["jack", "queen", "king"]


def _spelling(ranks, suits, form="{rank}{suit}"):
    return lambda card: form.format(rank=ranks[card.rank - 1], suit=suits[card.suit_index])


SPELLINGS = {
    "codes": str,
    "lower": str.lower,
    "ten": _spelling(_RANKS, "CDHS"),
    "signs": _spelling(_RANKS, "♣♦♥♠"),
    "hollow signs": _spelling("A23456789TJQK", "♧♢♡♤"),
    "emoji": _spelling(_RANKS, [sign + "\ufe0f" for sign in "♣♦♥♠"]),
    "sign first": _spelling(_RANKS, "♣♦♥♠", "{suit}{rank}"),
    "letter first": _spelling(_RANKS, "CDHS", "{suit}{rank}"),
    "trefy": _spelling(_RUSSIAN_RANKS, "тбчп"),
    "kresti": lambda card: _spelling(_RUSSIAN_RANKS, "кбчп")(card).lower(),
    "russian signs": _spelling(_RUSSIAN_RANKS, "♣♦♥♠"),
    "russian suit first": _spelling(_RUSSIAN_RANKS, "кбчп", "{suit}{rank}"),
    "lookalikes": _spelling(["А", *_RANKS[1:12], "К"], "СDНS"),
    "numbers": _spelling(range(1, 14), "CDHS"),
    "bracketed": _spelling(_RANKS, "CDHS", "[{rank}{suit}]"),
    "glyphs": lambda card: chr(0x1F0D0 - 16 * card.suit_index + card.rank + (card.rank > 11)),
    "words": _spelling(_WORDS, ["clubs", "diamonds", "hearts", "spades"], "{rank} of {suit}"),
}


def top_cards(position):
    pairs = zip(position.foundations, Suit, strict=True)
    return [Card.of(rank, suit) if rank else None for rank, suit in pairs]


def _listed(cards, spell, gap="-", between=" "):
    return between.join(spell(card) if card else gap for card in cards)


def _by_suit(position, form, names="CDHS", ranks="0A23456789TJQK"):
    pairs = zip(names, position.foundations, strict=True)
    return [form.format(name, ranks[rank]) for name, rank in pairs]


def _solver_header(position, spell):
    spell = spell if spell is SPELLINGS["numbers"] else str
    cells = "".join(f"{spell(card) if card else '':>4}" for card in position.cells)
    return ["Foundations: " + " ".join(_by_suit(position, "{}-{}")), "Freecells:" + cells]


def _pysol_header(position, spell):
    home = [item for item in _by_suit(position, "{}-{}") if not item.endswith("0")]
    return ["Founds: " + " ".join(home)] * bool(home) + ["FC: " + _listed(position.cells, spell)]


HEADERS = {
    "solver": _solver_header,
    "pysol": _pysol_header,
    "top cards": lambda position, spell: [
        "Free cells: " + _listed(position.cells, spell, "--"),
        "Home: " + _listed(top_cards(position), spell, "--"),
    ],
    "russian": lambda position, spell: [
        "Ячейки: " + _listed(position.cells, spell, "—"),
        "Дом: " + (_listed(filter(None, top_cards(position)), spell, between=", ") or "пусто"),
    ],
    "counts": lambda position, spell: [
        "cells = " + _listed(position.cells, spell, "_", ", "),
        "foundations = " + ", ".join(_by_suit(position, "{}: {}", "♣♦♥♠", range(14))),
    ],
    "one line": lambda position, spell: [
        f"Cells: {_listed(position.cells, spell, '..')}   "
        f"Foundations: {_listed(top_cards(position), spell, '..')}"
    ],
    "under labels": lambda position, spell: [
        *("Cells", _listed(position.cells, spell)),
        *("Foundations", _listed(top_cards(position), spell)),
        "Tableau",
    ],
    "inferred": lambda position, spell: ["Freecells: " + _listed(position.cells, spell)],
}


def _columns(form, between=" ", empty=""):
    return lambda position, spell: [
        form.format(number=number, cards=_listed(column, spell, between=between) or empty).rstrip()
        for number, column in enumerate(position.columns, start=1)
    ]


def _one_line(between_columns, between=" "):
    return lambda position, spell: [
        between_columns.join(_listed(column, spell, between=between) for column in position.columns)
    ]


def names(position):
    return [str(number) for number in range(1, len(position.columns) + 1)]


def _marked_rows(gap, between, form="{}", above=lambda _: ()):
    return lambda position, spell: [
        *above(names(position)),
        *(form.format(_listed(row, spell, gap, between)) for row in zip_longest(*position.columns)),
    ]


def _aligned_rows(align, *, ruler=False, numbered=False):
    def write(position, spell):
        rows = [[card and spell(card) for card in row] for row in zip_longest(*position.columns)]
        width = max((len(card) for row in rows for card in row if card), default=1) + 1 + ruler
        lines = ["".join(align(card or "", width) for card in row).rstrip() for row in rows]
        if numbered:
            lines = [f"{number:2}: {line}" for number, line in enumerate(lines, start=1)]
        return ["".join(align(name, width) for name in names(position))] * ruler + lines

    return write


# These layouts are never ambiguous.
MARKED_LAYOUTS = {
    "colons": _columns(": {cards}"),
    "named": _columns("Column {number}: {cards}", ", ", "(empty)"),
    "named in russian": _columns("Столбец {number}: {cards}", empty="пусто"),
    "colons in one line": lambda position, spell: [
        " ".join(_columns(": {cards}")(position, spell))
    ],
}
# In the other layouts, a few positions are ambiguous.
LAYOUTS = {
    **MARKED_LAYOUTS,
    "plain": _columns("{cards}"),
    "dashes for empty": _columns("{cards}", empty="-"),
    "numbered": _columns("{number}) {cards}"),
    "bare numbers": _columns("{number}\t{cards}", "\t"),
    "bullets": _columns("* {cards}", ", "),
    "tabs": _columns("{cards}", "\t"),
    "slashes": _one_line(" / "),
    "semicolons": _one_line(";", ","),
    "rows left": _aligned_rows(str.ljust),
    "rows right": _aligned_rows(str.rjust),
    "rows under a ruler": _aligned_rows(str.rjust, ruler=True),
    "rows numbered": _aligned_rows(str.ljust, numbered=True),
    "rows with dashes": _marked_rows("--", " "),
    "rows with dots": _marked_rows(".", " "),
    "rows csv": _marked_rows("", ","),
    "rows tsv": _marked_rows("", "\t"),
    "rows csv with names": _marked_rows(
        "", ";", above=lambda heads: [";".join(f"Col {n}" for n in heads)]
    ),
    "rows markdown": _marked_rows(
        "", " | ", "| {} |", lambda heads: [f"|{'|'.join(heads)}|", "|---" * len(heads) + "|"]
    ),
}

WRAPPERS = {
    "bare": "\n".join,
    "final newline": lambda lines: "".join(line + "\n" for line in lines),
    "windows": lambda lines: "\ufeff" + "".join(line + "\r\n" for line in lines),
    "old mac": lambda lines: "".join(line + "\r" for line in lines),
    "titled": lambda lines: "\n".join(["FreeCell Game #617", "", *lines, "Can I win as it is?"]),
    "fenced": lambda lines: "\n".join(["Застрял, помогите!", "```text", *lines, "```"]),
    "no-break spaces": lambda lines: "\n".join(lines).replace(" ", "\xa0") + "\n",
    "quoted": lambda lines: "".join(f"> {line}\n" for line in lines),
    "utf-8": lambda lines: ("\n".join(lines) + "\n").encode("utf-8-sig"),
    "utf-16": lambda lines: ("\r\n".join(lines) + "\r\n").encode("utf-16"),
    "utf-32": lambda lines: ("\n".join(lines) + "\n").encode("utf-32"),
}


def write(position, spelling="codes", header="solver", layout="colons", wrapper="final newline"):
    spell = SPELLINGS[spelling]
    return WRAPPERS[wrapper](HEADERS[header](position, spell) + LAYOUTS[layout](position, spell))
