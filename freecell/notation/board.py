"""Reads and writes a board as text."""

from freecell.cards import RANK_LETTERS, SUITS
from freecell.notation.piles import Layout, Reading
from freecell.notation.spelling import read_card
from freecell.position import Position
from freecell.rules import CLASSIC, Rules


def read_board(
    text: str | bytes, rules: Rules = CLASSIC, *, layout: Layout | str | None = None
) -> Reading:
    if isinstance(text, bytes):
        text = text.decode(errors="replace")
    columns, cells, home = [], [], [0, 0, 0, 0]
    for line in filter(str.strip, text.splitlines()):
        label, _, rest = line.rpartition(":")
        if label in ("Foundations", "Founds"):
            for word in rest.split():
                if not word.endswith("-0"):
                    card = read_card(word[2:] + word[0])
                    home[card.suit_index] = card.rank
        elif label in ("Freecells", "FC"):
            cells = [None if word == "-" else read_card(word) for word in rest.split()]
        else:
            columns.append([read_card(word) for word in rest.split()])
    return Reading(Position(columns, cells, home, rules))


def write_board(position: Position) -> str:
    """`position` in Freecell Solver's format."""
    ranks = dict(zip(SUITS, position.foundations, strict=True))
    home = (
        f"{suit}-{('0' + RANK_LETTERS)[ranks[suit]]}" for suit in sorted(SUITS, key="HCDS".find)
    )
    lines = [
        ["Foundations:", *home],
        ["Freecells:", *(card or "-" for card in position.cells)],
        *([":", *column] for column in position.columns),
    ]
    return "".join(" ".join(line) + "\n" for line in lines)
