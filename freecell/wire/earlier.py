"""The `earlier` field of a hint or a rescue: a game's own undo stack."""

from collections.abc import Mapping
from typing import Annotated, TypedDict

from freecell.coach.advice import UndoStack
from freecell.game.errors import FreeCellError, UnreadableError
from freecell.game.fields import invalid, read_list
from freecell.game.position import Position
from freecell.game.rules import Rules
from freecell.wire import Length
from freecell.wire.limits import MAX_EARLIER
from freecell.wire.parts import read_position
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
        return read_position(entry, rules).position
    except FreeCellError as error:
        raise error.in_earlier(index) from None
