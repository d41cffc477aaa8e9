"""Boards as people and programs write them, and the refusal of wrong or ambiguous ones."""

import json
import re
from itertools import zip_longest

import pytest

from freecell import FreeCellError, Position, Rules, deal, read_board, write_board
from freecell.wire.deals import deal_json
from freecell.wire.encoding import encode
from freecell.words.catalogues import SHIPPED_LANGUAGES
from tests.support.positions import DATA

FORMS = DATA / "forms"
COLUMNS = [" ".join(column) for column in deal(1).columns]
ROWS = [" ".join(filter(None, row)) for row in zip_longest(*deal(1).columns)]
PLAIN = "\n".join(COLUMNS) + "\n"
LISTS = [column.split() for column in COLUMNS]

ENDGAME = Position(
    [["KS", "QH", "JS"], [], ["KH"], ["KD", "QS"], [], [], ["QC", "KC"], ["JH"]],
    [None, "QD", None, "TH"],
    [11, 11, 9, 10],
)
ENDGAME_ROWS = "KS    KH KD       QC JH\nQH       QS       KC\nJS\n"
ENDGAME_COLUMNS = ": KS QH JS\n:\n: KH\n: KD QS\n:\n:\n: QC KC\n: JH\n"
ENDGAME_HEADER = "Founds: C-J D-J H-9 S-T\nFC: - QD - TH\n"


def form(prefix):
    return next(FORMS.glob(prefix + "*")).read_text("utf-8")


def refusal(text, rules=Rules(), **options):  # noqa: B008
    with pytest.raises(FreeCellError) as caught:
        read_board(text, rules, **options)
    return caught.value


@pytest.mark.parametrize("path", sorted(FORMS.glob("ok-*")), ids=lambda path: path.stem)
@pytest.mark.parametrize("ending", [b"", b"\n\n", b"\r\n\x1a"])
def test_sample_reads_as_deal_1(path, ending):
    assert read_board(path.read_bytes() + ending)[:2] == (deal(1), False)


@pytest.mark.parametrize("ending", ["", "\n", "\n\n\n"])
@pytest.mark.parametrize(
    ("sample", "code", "named"),
    [
        ("bad-01", "duplicate_card", ["8♣", "2", "7", "8♠"]),
        ("bad-03", "unknown_card", ["2", "1OD"]),
        ("bad-04", "ace_or_ten", ["Т", "10♦"]),
        ("bad-05", "gaps_lost", ["2♥", "6♥", "8"]),
        ("bad-06", "rows_or_columns", ["layout", "rows", "columns"]),
        ("bad-08", "too_many_cells", ["5", "4", "rules.cells"]),
        ("bad-09", "bare_numbers", ["41"]),
        ("bad-10", "suits_lost", ["J?"]),
    ],
)
def test_sample_is_refused_with_its_cause(sample, code, named, ending):
    error = refusal(form(sample) + ending)
    assert error.code == code
    for lang in SHIPPED_LANGUAGES:
        assert [part for part in named if part not in error.detail(lang)] == []


FRESH = {
    "glued": PLAIN.replace(" ", ""),
    "glued signs": form("ok-07").replace(" ", ""),
    "glued glyphs": form("ok-16").replace(" ", ""),
    "hyphens": PLAIN.replace(" ", "-"),
    "spaced signs": re.sub("([♣♦♥♠])", r" \1", form("ok-05")),
    "double spaced": PLAIN.replace("\n", "\n\n"),
    "double spaced rows": "\n\n".join(ROWS) + "\n\n",
    "doubled returns": PLAIN.replace("\n", "\r\r\n"),
    "indented but for the first": "\n      ".join(COLUMNS),
    "indented under a header": "FC:\n   " + "\n   ".join(COLUMNS),
    "uneven spaces": PLAIN.replace("S ", "S    "),
    "lettered": "\n".join(f"{a}: {b}" for a, b in zip("ABCDEFGH", COLUMNS, strict=True)),
    "numbered from 0": "\n".join(f"[{n}] {cards}" for n, cards in enumerate(COLUMNS)),
    "numbered backwards": "\n".join(f"{n}. {COLUMNS[n - 1]}" for n in range(8, 0, -1)),
    "numbered all alike": "\n".join(f"1. {cards}" for cards in COLUMNS),
    "numbered in one line": " ".join(f"{n}: {cards}" for n, cards in enumerate(COLUMNS, 1)),
    "headings above": "\n".join(f"Column {n}\n{cards}" for n, cards in enumerate(COLUMNS, 1)),
    "numbered rows": "\n".join(f"Row {n}: {cards}" for n, cards in enumerate(ROWS, 1)),
    "ruler": "1  2  3  4  5  6  7  8\n-----------------------\n" + "\n".join(ROWS),
    "lettered ruler below": "\n".join(ROWS) + "\nA  B  C  D  E  F  G  H",
    "ruler like cards": "C1 C2 C3 C4 C5 C6 C7 C8\n" + "\n".join(ROWS),
    "underlined title": "Deal 1\n======\n2026-03-01 12:30\n" + PLAIN,
    "title that names the cells": "Game 1 (4 cells)\n" + PLAIN,
    "wide spaces between columns": "   ".join(COLUMNS),
    "wide spaces between rows": "  ".join(ROWS),
    "bare suits at home": "Foundations (top cards): ♠ ♥ ♦ ♣\n" + PLAIN,
    "labels over nothing": "Cells   Foundations\n" + "\n".join(ROWS),
    "arrows": PLAIN.replace(" ", " → "),
    "comments": "# as saved\n" + PLAIN.replace("\n", "  # a note\n"),
    "number sign title": "#1\n" + "\n".join(ROWS),
    "title in the line": "Game #1: " + ", ".join(" ".join(ROWS).split()),
    "a card a line": "\n".join(" ".join(ROWS).split()),
    "a card a line in groups": PLAIN.replace("\n", "\n\n").replace(" ", "\n"),
    "rows in one line": " | ".join(ROWS),
    "commas between columns": ", ".join(COLUMNS),
    "slashes all round": "/" + "/".join(COLUMNS) + "/",
    "escaped line breaks": json.dumps(PLAIN),
    "quoted csv": "sep=;\n" + re.sub(r"(\w\w)", r'"\1"', "\n".join(ROWS)).replace(" ", ";"),
    "csv with a margin": ",,,\n" + "\n".join("," + row.replace(" ", ",") + ",," for row in ROWS),
    "csv with endless empty rows": "\n".join(ROWS).replace(" ", ",") + "\n,,,,,,," * 5000,
    "csv with its columns out of order": "Col 8,Col 7,Col 6,Col 5,Col 4,Col 3,Col 2,Col 1\n"
    + "\n".join(",".join([*row.split(), *[""] * 4][7::-1]) for row in ROWS),
    "zero at the end": PLAIN.encode() + b"\0",
    "csv with spacers": "\n".join(ROWS).replace(" ", ",,"),
    "box": "┌──┬──┐\n" + "".join(f"│{row.replace(' ', '│')}│\n" for row in ROWS) + "└──┴──┘",
    "colours": re.sub(r"(\w[DH])", "\x1b[31m\\1\x1b[0m", PLAIN),
    "html": "<pre>" + PLAIN.replace("H", "&hearts;").replace("\n", "<br>\n") + "</pre>",
    "html table": "".join(f"<tr><td>{row.replace(' ', '</td><td>')}</td></tr>" for row in ROWS),
    "forum": f"[code]{PLAIN}[/code]",
    "chat emoji": PLAIN.replace("S", ":spades:"),
    "dos suits": PLAIN.translate(str.maketrans("HDCS", "\x03\x04\x05\x06")),
    "full width": PLAIN.translate({code: code + 0xFEE0 for code in range(0x30, 0x5B)}),
    "zero for ten": PLAIN.replace("T", "0"),
    "russian words": form("ok-09").replace("Тп", "туз пик").replace("Дч", "Дама червей"),
    "lists": json.dumps(LISTS),
    "lists of rows": json.dumps([row.split() for row in ROWS], indent=2),
    "flat list": json.dumps(" ".join(ROWS).split(), indent=2),
    "lists with no quotes": json.dumps(LISTS).replace('"', ""),
    "python": f"board = { ({'columns': LISTS, 'cells': [None] * 4})!r}",
    "javascript": f"const board = {{cascades: {LISTS!r},}};",
    "yaml": "cells: [null, null]\ncolumns:\n" + "".join(f"  - {column}\n" for column in COLUMNS),
    "fenced json": "My game:\n```json\n" + json.dumps({"tableau": COLUMNS}) + "\n```",
    "our own answer": encode(deal_json(1, Rules())).decode(),
    "bare top line": "[  ] [  ] [  ] [  ]   [  ] [  ] [  ] [  ]\n\n" + "\n".join(ROWS),
}


@pytest.mark.parametrize("text", FRESH.values(), ids=list(FRESH))
def test_fresh_deal(text):
    assert read_board(text)[:2] == (deal(1), False)


MID_GAME = {
    "solver": "Foundations: H-9 C-J D-J S-T \nFreecells:      QD      TH\n" + ENDGAME_COLUMNS,
    "solver's picture": "     QD      TH         H-9 C-J D-J S-10\n    ---     --- \n\n\n"
    " --  --  --  --  --  --  --  -- \n"
    " KS      KH  KD          QC  JH \n QH          QS          KC     \n JS\n",
    "pysol": ENDGAME_HEADER + "KS QH JS\n\nKH\nKD QS\n\n\nQC KC\nJH\n",
    "numbers left out": ENDGAME_HEADER + "1: KS QH JS\n3: KH\n4: KD QS\n7: QC KC\n8: JH",
    "header below": ENDGAME_ROWS + "\n" + ENDGAME_HEADER,
    "indented": "".join(f"    {line}\n" for line in (ENDGAME_HEADER + ENDGAME_ROWS).splitlines()),
    "all in one line": (ENDGAME_HEADER + ENDGAME_COLUMNS).replace("\n", " "),
    "slashes": "Home: JC JD 9H 10S / Cells: - QD - TH / KS QH JS //KH/KD QS/-/-/QC KC/JH",
    "as on a screen": "-- QD -- TH   JC JD 9H TS\n\n" + ENDGAME_ROWS,
    "home on the left": "JC JD 9H TS | -- QD -- TH\n-------------\n" + ENDGAME_ROWS,
    "labels over the top line": "Free cells    Foundations\n-- QD -- TH   JC JD 9H TS\n"
    + ENDGAME_ROWS,
    "a suit a line": "FC: - QD - TH\nFoundations\nclubs: J\ndiamonds: 11\nhearts: 9\nspades: 10\n"
    + ENDGAME_COLUMNS,
    "named cells": "Cells: a=- b=QD c=- d=TH\nДом: трефы В, бубны В, червы 9, пики 10\n"
    + ENDGAME_COLUMNS,
    "a cell a line": "Cell 1:\nCell 2: QD\nCell 3: -\nCell 4: TH\nСобрано: Вт Вб 9ч 10п\n"
    + ENDGAME_COLUMNS,
    "a list that starts with a gap": "Cells: ,QD,,TH\nGoal: JC,JD,9H,TS\n" + ENDGAME_COLUMNS,
    "spreadsheet": "Cells,,QD,,TH,,,\nHome,JC,JD,9H,TS,,,\n,,,,,,,\n"
    "KS,,KH,KD,,,QC,JH\nQH,,,QS,,,KC,\nJS,,,,,,,\n",
    "spreadsheet of columns": "Cells;;QD;;TH\nHome;JC;JD;9H;TS\n"
    "KS;QH;JS;;\n;;;;\nKH;;;;\nKD;QS;;;\n;;;;\n;;;;\nQC;KC;;;\nJH;;;;\n;;;;\n",
}


@pytest.mark.parametrize("text", MID_GAME.values(), ids=list(MID_GAME))
def test_mid_game(text):
    has_no_indent = ENDGAME_ROWS.partition("\n")[0] in text
    assert read_board(text, layout="rows" if has_no_indent else None)[:2] == (ENDGAME, False)


def test_a_single_row_under_an_empty_label_is_not_its_cells():
    position = read_board("Foundations: C-K D-K H-Q S-Q\nFreecells:\n,,KS,KH,,,,").position
    assert position.columns[2:4] == (("KS",), ("KH",))


@pytest.mark.parametrize(
    "text", ["11982", "#11982", "ms11982", "MS 11,982", "FreeCell Game #11982", "Расклад № 11 982"]
)
def test_deal_number(text):
    rules = Rules("eight_off")
    assert read_board(text, rules).position == deal(11982, rules)


def test_foundations_are_inferred_only_beside_a_cells_line():
    assert read_board("FC: - QD - TH\n" + ENDGAME_COLUMNS)[:2] == (ENDGAME, True)
    error = refusal(ENDGAME_COLUMNS.replace("JH", "JH QD TH"))
    assert error.code == "missing_card"
    assert len(error.params["missing"]) == 41


@pytest.mark.parametrize(
    "remark", ["```csv", "sep=;", "v2", "Hi", "2nd try", "Is it lost as it is?"]
)
def test_a_remark_is_not_taken_for_a_missing_card(remark):
    assert read_board(f"{remark}\nFC: - QD - TH\n{ENDGAME_COLUMNS}")[:2] == (ENDGAME, True)


def test_a_won_position_needs_its_foundations():
    won = Position([[]] * 8, foundations=[13] * 4)
    assert read_board(write_board(won)).position == won
    assert refusal("Freecells:\n" + ":\n" * 8).code == "no_board"


def test_layout_settles_rows_or_columns():
    lines = [tuple(line.split()) for line in form("bad-06").splitlines()]
    assert read_board(form("bad-06"), layout="columns").position.columns == tuple(lines)
    as_rows = read_board(form("bad-06"), layout="rows").position
    assert as_rows.columns[0] == tuple(line[0] for line in lines)


def test_layout_settles_the_order_of_a_deck_on_one_line():
    assert read_board(" ".join(COLUMNS), layout="columns").position == deal(1)


def test_layout_takes_rows_as_they_are_written_if_they_line_up():
    assert read_board(form("bad-05"), layout="rows").position.columns[1][-1] == "6H"
    crooked = ENDGAME_HEADER + ENDGAME_ROWS.replace("QH    ", "QH")
    assert refusal(crooked, layout="rows").code == "gaps_lost"
    assert refusal(PLAIN, layout="sideways").params["field"] == "layout"


WRONG = {
    "nothing": ("", "no_board", {}),
    "prose": ("Please help me with this game", "no_board", {}),
    "endless": (PLAIN * 200, "board_too_long", {"limit": 20_000}),
    "deal 0": ("0", "invalid_deal", {}),
    "cut-off columns": ("\n".join(COLUMNS[:7]), "missing_card", {}),
    "cut-off rows": ("\n".join(ROWS)[:-3], "missing_card", {"missing": ["6H"]}),
    "cut-off deck": (" ".join(ROWS)[:-3], "missing_card", {"missing": ["6H"]}),
    "cut in a card": (PLAIN[:-2], "unknown_card", {"line": 8, "text": "T"}),
    "cut-off json": (json.dumps({"columns": LISTS})[:-9], "unreadable_json", {"line": 1}),
    "a card too many": ("\n".join(ROWS) + " 9H", "duplicate_card", {"line": 1, "again": 7}),
    "contradiction": ("Founds: H-A\n" + PLAIN, "duplicate_card", {"duplicates": ["AH"]}),
    "a suit twice": ("Founds: H-3 H-5\n" + PLAIN, "invalid_foundations", {}),
    "counts with no suits": ("Home: 1 0 2 0\n" + PLAIN, "bare_numbers", {"text": "1"}),
    "one for ten": (PLAIN.replace("TD", "1D"), "unknown_card", {"line": 2, "text": "1D"}),
    "a typo on its own": (ENDGAME_HEADER + "KS\nQH JS\n1OH", "unknown_card", {"line": 5}),
    "a typo where the card could be home": (
        "FC: - QD - -\n" + ENDGAME_COLUMNS.replace(":\n", ": 1OH\n", 1),
        "unknown_card",
        {"text": "1OH"},
    ),
    "a knight": (form("ok-16").replace("🃋", "🃌"), "unknown_card", {"line": 1}),
    "latin t for aces": (PLAIN.replace("A", "T"), "ace_or_ten", {"text": "T"}),
    "suits dropped": (re.sub("[CDHS]", "", PLAIN), "suits_lost", {}),
    "suits replaced": (re.sub("[CDHS]", "\ufffd", PLAIN), "suits_lost", {}),
    "numbers": (" ".join(map(str, range(52))), "bare_numbers", {}),
    "lists of numbers": ("[[1, 2], [3]]", "bare_numbers", {}),
    "two boards": (write_board(deal(1)) * 2, "more_than_one_board", {"line": 11}),
    "nine columns": (PLAIN.replace(" 6S", "\n6S"), "wrong_column_count", {"found": 9}),
    "empty columns left out": (
        ENDGAME_HEADER + ENDGAME_COLUMNS.replace(":\n", ""),
        "wrong_column_count",
        {"found": 5},
    ),
    "line breaks lost": ("FC: TC\n" + " ".join(COLUMNS)[:-3], "line_breaks_lost", {"line": 2}),
    "a card under a gap": (
        ENDGAME_HEADER + "KS,,KH,KD,,,QC,JH\nQH,QS,,,,,KC\nJS",
        "floating_card",
        {"line": 4, "card": "QS"},
    ),
    "rows out of line": (
        ENDGAME_HEADER + ENDGAME_ROWS.replace("QH    ", "QH"),
        "gaps_lost",
        {"line": 3},
    ),
    "indents trimmed": (
        "FC: - - - -\nKS QS    JS\n" + "\n".join(f"{rank}S" for rank in "T9876543"),
        "gaps_lost",
        {"line": 2},
    ),
    "an ace in a cell or at home": (
        "AD -- -- --  -- -- -- --\n\n" + PLAIN.replace("AD ", ""),
        "cells_or_foundations",
        {"line": 1},
    ),
}


@pytest.mark.parametrize(("text", "code", "params"), WRONG.values(), ids=list(WRONG))
def test_refusal_names_the_cause_and_the_place(text, code, params):
    error = refusal(text)
    assert error.code == code
    assert {name: error.params.get(name) for name in params} == params


def test_a_quoted_word_is_short_and_printable():
    error = refusal(PLAIN.replace("TD", "\x1b\ud800" + "z1" * 500).replace("z", "%"))
    assert error.params["text"].isprintable()
    assert len(error.params["text"]) <= 25
