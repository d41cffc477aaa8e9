"""Opens a request or an answer that was pasted as the text of `position`."""

from collections.abc import Mapping
from contextlib import suppress

from freecell.game.errors import UnreadableError
from freecell.game.fields import read_object
from freecell.game.rules import OPTIONS, Rules, stable_options
from freecell.notation.board import MAX_TEXT_LENGTH
from freecell.notation.decoding import clean_text
from freecell.notation.json_text import as_request, find_json
from freecell.wire import Json


def with_pasted(fields: Mapping[str, object], max_length: int = MAX_TEXT_LENGTH) -> Json:
    """Replace such a `position` by its fields. The other `fields` override those."""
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
    return as_request(document)
