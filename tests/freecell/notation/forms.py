"""Boards as programs and people write them, and the ways in which copying damages a text."""

import io
import random
import re
from collections import Counter
from itertools import zip_longest

from freecell import FreeCellError, Rules, deal, read_board, solve, write_board
from freecell.cli.screen import Screen
from tests.freecell.notation.writers import HEADERS, LAYOUTS, top_cards, write


def _rows(position, spacing=3):
    rows = zip_longest(*position.columns, fillvalue="")
    return ["".join(card.ljust(spacing) for card in row).rstrip() for row in rows]


def _bare_top_line(position):
    top = "".join((card or "").ljust(3) for card in (*position.cells, *top_cards(position)))
    return "\n".join([top.rstrip(), *_rows(position)]) + "\n"


def _picture(position):
    screen = Screen("en")
    screen._console.file = io.StringIO()
    screen.board(position)
    return screen._console.file.getvalue()


def _solver_state(position):
    return "".join(line + " \n" for line in write(position).splitlines())


def _solver_picture(position):
    def card(code):
        return f"{(code or '').replace('T', '10'):>3} "

    home = dict(zip("CDHS", position.foundations, strict=True))
    tops = " ".join(
        f"{suit}-{['0', 'A', *range(2, 11), 'J', 'Q', 'K'][home[suit]]}" for suit in "HCDS"
    )
    rows = ("".join(map(card, row)) for row in zip_longest(*position.columns))
    head = ["".join(map(card, position.cells)) + " " * 8 + tops, "--- " * 4, "", "", " -- " * 8]
    return "\n".join([*head, *rows]) + "\n"


def _patsolve(position):
    lines = [*position.columns, position.cells, top_cards(position)]
    return "".join("".join(f"{card or '':3}" for card in line) + "\n" for line in lines) + "---\n"


PRINTED = {
    "ours": write_board,
    "our picture": _picture,
    "Freecell Solver -p": _solver_state,
    "Freecell Solver's picture": _solver_picture,
    "PySolFC": lambda position: write(position, header="pysol", layout="plain"),
    "patsolve": _patsolve,
}
FORMS = {
    **PRINTED,
    "bare top line": _bare_top_line,
    "wide rows": lambda position: "\n".join(
        [*HEADERS["top cards"](position, str), *_rows(position, 6)]
    ),
    "colon rows": lambda position: "\n".join(
        [*HEADERS["top cards"](position, str), *(f": {row}" for row in _rows(position)), ""]
    ),
    **{
        layout: lambda position, layout=layout: write(position, header="top cards", layout=layout)
        for layout in LAYOUTS
    },
}


def _tabbed(line):
    """Replace spaces with tabs, as an editor or `unexpand` does, with a stop every 8 characters."""
    parts = re.findall(r".{8}|.+", line.expandtabs())
    return "".join(re.sub(r"  +$", "\t", part) if len(part) == 8 else part for part in parts)


def _each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


DAMAGES = {
    "intact": str,
    "trimmed": _each_line(lambda line: line.strip(" ")),
    "tabs": _each_line(lambda line: line if "\t" in line else _tabbed(line)),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "blank lines between": lambda text: text.replace("\n", "\n\n"),
    "blank lines around": lambda text: f"\n{text}\n\n",
}

REMARKS = [
    *("Stuck here", "What now?", "Game #617", "FreeCell 11982:", "Tableau:", "OK", "Is it lost?"),
    *("Help: can I free the 6S?", "A or K? Q or J, or a 2?", "# my game", "```", "2027-03-01"),
    *("Не могу решить, помогите", "My cells are full\tagain  here", "=========", "Level 12"),
]


def with_remarks(rng, text):
    """`text` with a random remark above it, below it, or both."""
    above, below = (rng.choice(REMARKS) + "\n" for _ in range(2))
    return rng.choice([above + text, text + below, above + text + below])


def positions_of_whole_games(count, seed):
    """Positions from every stage of solved games, with and without autoplay."""
    rng, found = random.Random(seed), []
    while len(found) < count:
        rules = Rules(autoplay=rng.choice(["safe", "off"]))
        turns = solve(deal(rng.randrange(1, 10**6), rules), rng.choice(["fast", "normal"])).turns
        found += [turn.before for turn in rng.sample(turns, min(len(turns), 10))]
    return found[:count]


def outcome(text, position):
    """Read `text`, and say how the result compares with `position`.

    The order of the cells is ignored, because several forms do not show which cells are free.
    """
    try:
        reading = read_board(text, position.rules)
    except FreeCellError:
        return "refused"
    read = reading.position
    right = read.columns == position.columns and read.key == position.key
    if reading.warnings:
        return "right, warned" if right else "wrong, warned"
    return "right" if right else "misread"


def count_outcomes(form, positions):
    """For each kind of damage, how many of `positions` have each outcome when written in `form`."""
    counts = {damage: Counter() for damage in DAMAGES}
    for position in positions:
        intact = FORMS[form](position)
        texts = {damage: apply(intact) for damage, apply in DAMAGES.items()}
        # Some damage leaves a text unchanged, so each distinct text is read only once.
        outcomes = {text: outcome(text, position) for text in set(texts.values())}
        for damage, text in texts.items():
            counts[damage][outcomes[text]] += 1
    return counts
