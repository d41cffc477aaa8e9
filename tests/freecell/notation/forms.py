"""Boards as programs and people write them, and the ways in which copying damages a text."""

import io
import random
import re
from itertools import zip_longest

from freecell import (
    FreeCellError,
    Game,
    Limit,
    Position,
    Rules,
    deal,
    read_board,
    solve,
    write_board,
)
from freecell.cli.screen import Screen
from tests.freecell.notation.writers import HEADERS, LAYOUTS, top_cards, write
from tests.support.positions import random_walk


def _rows(position, spacing=3):
    rows = zip_longest(*position.columns, fillvalue="")
    return ["".join(card.ljust(spacing) for card in row).rstrip() for row in rows]


def _bare_top_line(position):
    top = "".join((card or "").ljust(3) for card in (*position.cells, *top_cards(position)))
    return "\n".join([top.rstrip(), *_rows(position)]) + "\n"


def _home_first(position):
    top = "".join((card or "").ljust(4) for card in (*top_cards(position), *position.cells))
    return "".join(f" {line}\n" for line in [top.rstrip(), *_rows(position, 4)])


def _picture(position, lang="en"):
    screen = Screen(lang)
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
    head = [
        "".join(map(card, position.cells)) + " " * 8 + tops,
        "--- " * 4,
        "",
        "",
        " -- " * len(position.columns),
    ]
    return "\n".join([*head, *rows]) + "\n"


def _patsolve(position):
    lines = [*position.columns, position.cells, top_cards(position)]
    return "".join("".join(f"{card or '':3}" for card in line) + "\n" for line in lines) + "---\n"


PRINTED = {
    "ours": write_board,
    "our picture": _picture,
    "our picture in Russian": lambda position: _picture(position, "ru"),
    "Freecell Solver -p": _solver_state,
    "Freecell Solver's picture": _solver_picture,
    "PySolFC": lambda position: write(position, header="pysol", layout="plain"),
    "patsolve": _patsolve,
}
FORMS = {
    **PRINTED,
    "bare top line": _bare_top_line,
    "top line with home first": _home_first,
    "top line with gaps marked": lambda position: "\n".join(
        [
            " ".join(card or "--" for card in (*position.cells, *top_cards(position))),
            "",
            *_rows(position),
            "",
        ]
    ),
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


def _with_cursor(text, before, after):
    """Mark one card, as a game in a terminal does. The marks take the place of any spaces."""
    cards = list(re.finditer(r"(?<!\S)(?:10|[2-9ATJQK])[CDHS♣♦♥♠](?!\S)", text))
    if not cards:
        return text
    card = random.Random(text).choice(cards)
    left, right = text[: card.start()].removesuffix(" "), text[card.end() :].removeprefix(" ")
    return f"{left}{before}{card[0]}{after}{right}"


DAMAGES = {
    "intact": str,
    "trimmed": _each_line(lambda line: line.strip(" ")),
    "tabs": _each_line(lambda line: line if "\t" in line else _tabbed(line)),
    "cursor": lambda text: _with_cursor(text, ">", "|"),
    "brackets": lambda text: _with_cursor(text, "[", "]"),
    "remarks": lambda text: with_remarks(random.Random(text), text.removesuffix("\n") + "\n"),
    "stripped": str.strip,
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


GAMES = [*map(Rules, Game), *(Rules(columns=width) for width in (4, 5, 6, 7, 9, 10))]


def played_positions(rules, count, seed):
    """Fresh deals, and positions from every stage of a game, most often from its start.

    A narrow game is played with more cells, and its positions are kept if theirs would do.
    """
    rng, found = random.Random(seed), []
    while len(found) < count:
        own = rules.replace(autoplay=rng.choice(["safe", "off"]))
        start = deal(rng.randrange(1, 10**6), own if own.columns > 7 else own.replace(cells=8))
        won = solve(start, "fast", Limit(positions=20_000)).turns
        stages = [turn.after for turn in won[:-1]] or [random_walk(rng, start, 6)]
        for position in (start, rng.choice(stages[:5]), *rng.choices(stages, k=4)):
            held = position.cells if own.columns > 7 else list(filter(None, position.cells))
            if len(held) <= own.cells:
                found.append(Position(position.columns, held, position.foundations, own))
    return found[:count]


def outcome(text, position, layout=None):
    """Read `text`, and say how the result compares with `position`.

    The order of the cells is ignored, because several forms do not show which cells are free.
    """
    try:
        read = read_board(text, position.rules, layout=layout).position
    except FreeCellError:
        return "refused"
    return "right" if read.columns == position.columns and read.key == position.key else "wrong"


def outcomes(form, positions, rng, damages):
    """Yield (damage, outcome, text) for each position, intact and with some kinds of damage."""
    for position in positions:
        intact = FORMS[form](position)
        for damage in ("intact", *rng.sample(list(DAMAGES)[1:], damages)):
            text = DAMAGES[damage](intact)
            if damage == "intact" or text != intact:
                yield damage, outcome(text, position), text
