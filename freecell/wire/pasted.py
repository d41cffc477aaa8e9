"""Opens a request or an answer that was pasted as the text of `position`."""

import difflib
from collections.abc import Mapping
from contextlib import suppress
from typing import Final

from freecell.game.errors import UnreadableError
from freecell.game.fields import read_object
from freecell.game.rules import OPTIONS, Rules, stable_options
from freecell.notation.board import MAX_TEXT_LENGTH
from freecell.notation.decoding import clean_text
from freecell.notation.json_text import find_json
from freecell.wire import Json
from freecell.words.messages import N_, excerpt

_GAME_FIELDS: Final = ["rules", "history", "layout", "dialect", "auto_moves"]


def with_pasted(fields: Mapping[str, object], max_length: int = MAX_TEXT_LENGTH) -> Json:
    """If `position` is the text of a request or an answer, open it. `fields` override its own."""
    sent: Json = dict(fields)
    while pasted := _request_in(sent.get("position"), max_length):
        rules = override_rules(pasted.get("rules"), sent.get("rules"))
        del sent["position"]
        sent = pasted | sent | ({"rules": rules} if rules else {})
    return sent


def override_rules(saved: object, chosen: object) -> Json:
    """The `rules` of a saved request or answer, overridden by those that were `chosen`.

    An answer lists every option. With a new `game`, those at their default take the new game's.
    """
    options: Json = dict(read_object(saved or {}, "rules"))
    changes = read_object(chosen or {}, "rules")
    if "game" in changes and options.keys() == OPTIONS.keys():
        options = stable_options(Rules(**options))
    return {**options, **changes}


def _request_in(text: object, max_length: int) -> Json | None:
    if not isinstance(text, str) or "{" not in text or len(text) > max_length:
        return None
    document = None
    for clean in (str, clean_text):  # Cleaning would break a string that has «quotes» in it.
        with suppress(UnreadableError):  # The board reader reports it.
            document = document or find_json(clean(text))
    return _as_request(document)


def _as_request(document: object) -> Json | None:
    """The fields of pasted JSON that is one of our requests or answers. None for other JSON."""
    if not isinstance(document, dict) or not document.keys() & {"deal", "position"}:
        return None
    fields = {name: value for name, value in document.items() if value is not None}
    for name in fields.keys() - _GAME_FIELDS:
        # An answer has many other fields. They are ignored, unless they seem meant to be ours.
        if name in OPTIONS or difflib.get_close_matches(
            name.lower()[:20], _GAME_FIELDS, cutoff=0.85
        ):
            raise UnreadableError(
                "unknown_field", N_("Unknown field: {field}"), field=excerpt(name)
            )
    if "position" in fields:  # An answer has the deal's number too.
        fields.pop("deal", None)
    return fields
