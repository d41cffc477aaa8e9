"""The `earlier` field of a hint or a rescue: a game's own undo stack."""

from collections.abc import Mapping, Sequence
from typing import Annotated, TypedDict

from freecell.coach.advice import UndoStack
from freecell.game.cards import KING, SUITS, Card
from freecell.game.errors import FreeCellError, UnreadableError
from freecell.game.fields import invalid, read_list
from freecell.game.position import Position
from freecell.game.rules import Rules
from freecell.notation.document import read_document
from freecell.wire import Length
from freecell.wire.limits import MAX_EARLIER
from freecell.words.messages import N_


class EarlierRequest(TypedDict, total=False):
    earlier: Annotated[
        list[Position],
        "For a hint or a rescue, in place of `history`: the game's undo stack, oldest first",
        Length(0, MAX_EARLIER),
    ]


def read_earlier(fields: Mapping[str, object], rules: Rules) -> UndoStack:
    """Read `earlier` from a request's fields. An error in an entry has that entry's `index`."""
    if "earlier" not in fields:
        return ()
    if "history" in fields:
        raise UnreadableError("history_or_earlier", N_("Send either history or earlier, not both"))
    entries = read_list(fields["earlier"], "earlier")
    if len(entries) > MAX_EARLIER:
        raise UnreadableError(
            "too_many_positions",
            N_("earlier has {found:# position|# positions}; send only the last {limit}"),
            field="earlier",
            found=len(entries),
            limit=MAX_EARLIER,
        )
    return [_read_entry(entry, index, rules) for index, entry in enumerate(entries)]


def _read_entry(entry: object, index: int, rules: Rules) -> Position:
    try:
        if not isinstance(entry, Mapping):
            raise invalid("position", N_("{field} must be an object"))
        return read_document(entry, rules).position
    except FreeCellError as error:
        raise error.in_earlier(index) from None


def pack_earlier(stack: UndoStack) -> list[str]:
    """A short form for a job's payload: each entry's cells and then its columns, with slashes."""
    return [
        "/".join("".join(card or "--" for card in pile) for pile in (it.cells, *it.columns))
        for it in stack
    ]


def unpack_earlier(packed: Sequence[str], rules: Rules) -> UndoStack:
    return [_unpack_entry(text, rules) for text in packed]


def _unpack_entry(text: str, rules: Rules) -> Position:
    cells, *columns = (
        [pile[at : at + 2] for at in range(0, len(pile), 2)] for pile in text.split("/")
    )
    return Position(
        columns,
        [None if code == "--" else Card(code) for code in cells],
        [KING - text.count(suit) for suit in SUITS],  # No rank is written with a suit's letter.
        rules,
    )
