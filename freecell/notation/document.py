"""Reads a position from parsed JSON: ours, or what other programs write."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Final

from freecell.game.cards import DECK, KING, SUITS, Card, Suit
from freecell.game.errors import FreeCellError, UnreadableError
from freecell.game.position import Position
from freecell.game.rules import COLUMN_COUNT, Rules
from freecell.notation import bad_boards
from freecell.notation.decoding import tidy
from freecell.notation.fields import invalid, read_choice, read_list, read_object, require
from freecell.notation.piles import DeckCount, Reading, foundations_from
from freecell.notation.sheet import MOST_PARTS
from freecell.notation.spelling import Spelled, find_rank, find_suit, read_spelled
from freecell.notation.tokens import GAP, Role, tokenize
from freecell.words.messages import N_
from freecell.words.quoting import excerpt

_FIELD_NAMES: Final = {
    "columns": ("columns", "tableau", "tableaupiles", "cascades", "stacks", "piles", "столбцы"),
    "cells": ("cells", "freecells", "reserve", "reserves", "ячейки"),
    "foundations": ("foundations", "foundation", "foundationpiles", "home", "homecells", "дом"),
}
_FIELDS: Final = {alias: name for name, aliases in _FIELD_NAMES.items() for alias in aliases}
_CODES: Final[Mapping[str, Card]] = {card: card for card in DECK}
_AS_DEALT: Final[dict[str, object]] = {"cells": [], "foundations": dict.fromkeys(SUITS, 0)}


def read_document(value: object, rules: Rules) -> Reading:
    return Reading(_as_we_write_it(value, rules) or _as_anyone_writes_it(value, rules))


def _as_we_write_it(value: object, rules: Rules) -> Position | None:
    """A shortcut for nearly every request. It leaves every refusal to the full reader."""
    if not isinstance(value, dict) or len(value) > len(_FIELD_NAMES):
        return None
    match _AS_DEALT | value:
        case {
            "columns": list(columns),
            "cells": list(cells),
            "foundations": dict(home),
            **more,
        } if not more and len(home) == len(SUITS) and _has_our_shape(columns, cells):
            with suppress(KeyError, TypeError, FreeCellError):
                return Position(
                    [[_CODES[code] for code in column] for column in columns],
                    [None if code is None else _CODES[code] for code in cells],
                    [home[suit] for suit in SUITS],
                    rules,
                )
    return None


def _has_our_shape(columns: list[object], cells: list[object]) -> bool:
    piles = [*columns[: COLUMN_COUNT + 1], cells]
    return len(columns) == COLUMN_COUNT and all(
        type(it) is list and len(it) <= len(DECK) for it in piles
    )


def _as_anyone_writes_it(value: object, rules: Rules) -> Position:
    if _size(value, MOST_PARTS) > MOST_PARTS:
        raise bad_boards.too_many_parts(MOST_PARTS)
    document = _by_our_names(read_object(value, "position"))
    piles = read_list(require(document, "columns", "position"), "position.columns")
    columns = [_pile(pile, f"position.columns[{index}]") for index, pile in enumerate(piles)]
    cells = read_places(document.get("cells", []), "position.cells")
    given = _foundations(document["foundations"]) if "foundations" in document else None
    deck = DeckCount([*chain(*columns), *filter(None, cells)], given)
    return Position(
        [[spelled.card for spelled in pile] for pile in columns],
        [spelled.card if spelled else None for spelled in cells],
        deck.foundations(may_infer=False),
        rules,
    )


def _size(value: object, enough: int) -> int:
    """Its values and characters, counted only until there are more than `enough`."""
    size, waiting = 0, [value]
    while waiting and size <= enough:
        item = waiting.pop()
        if isinstance(item, str):
            size += len(item) // 3
        elif isinstance(item, list | tuple | Mapping):
            size += len(item)
            waiting += (
                (item.values() if isinstance(item, Mapping) else item) if size <= enough else ()
            )
    return size


def read_json_card(value: object, field: str) -> Card:
    return _card(value, field).card


def read_json_suit(value: object, field: str) -> Suit:
    found = find_suit(value) if isinstance(value, str) else None
    return found or read_choice(Suit, value, field)


def _our_name(key: object) -> str | None:
    return _FIELDS.get(re.sub("[ _-]", "", str(key).lower()))


def _by_our_names(document: Mapping[str, object]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in document.items():
        name = _our_name(key)
        if name is None or name in fields:
            field = f"position.{excerpt(str(key))}"
            raise UnreadableError("unknown_field", N_("Unknown field: {field}"), field=field)
        fields[name] = value
    return fields


def _card(value: object, field: str) -> Spelled:
    if isinstance(value, str):
        if card := _CODES.get(value):
            return Spelled(card, value, value[0].lower(), field)
        if not (value.isascii() and value.isdigit()):
            return read_spelled(value, field)
    if isinstance(value, Mapping):
        rank = _rank(value.get("rank", value.get("value")))
        suit = read_json_suit(value.get("suit"), f"{field}.suit")
        if rank:
            return Spelled(Card.of(rank, suit), "", "", field)
    if isinstance(value, str) or (type(value) is int and abs(value) < 10**9):
        raise bad_boards.bare_numbers(str(value))
    raise invalid(field, N_("{field} must be a card, such as QS or 10♦"))


def _rank(value: object) -> int | None:
    if isinstance(value, str):
        return find_rank(value.strip())
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return int(value) if value in range(KING + 1) else None


def _is_gap(value: object) -> bool:
    if isinstance(value, str) and value not in _CODES:
        return re.fullmatch(f"{GAP}?", tidy(value).strip(), re.IGNORECASE) is not None
    return value is None or value == []


def read_places(value: object, field: str) -> list[Spelled | None]:
    """A list of cards and gaps, or the same as one text."""
    if isinstance(value, str):
        tokens = [token for token in tokenize(tidy(value), 0) if token.role is not Role.SEPARATOR]
        value = [None if token.role is Role.GAP else token.text for token in tokens]
    places = read_list(value, field)
    _check_suits(places)
    return [
        None if _is_gap(item) else _card(_unwrapped(item), f"{field}[{index}]")
        for index, item in enumerate(places)
    ]


def _unwrapped(item: object) -> object:
    """Some programs keep a cell as a pile of one card."""
    return item[0] if isinstance(item, list) and len(item) == 1 else item


def _check_suits(places: Sequence[object]) -> None:
    lost = [text for text in places if isinstance(text, str) and text[-1:] in ("?", "\ufffd")]
    if len(lost) > 1:
        raise bad_boards.suits_lost(lost[0])


def _pile(value: object, field: str) -> list[Spelled]:
    places = read_places(value, field)
    while places and places[-1] is None:
        places.pop()
    if None in places:
        gap = f"{field}[{places.index(None)}]"
        raise invalid(gap, N_("{field} must be a card, such as QS or 10♦"))
    return [spelled for spelled in places if spelled]


def _foundations(value: object) -> list[int]:
    field = "position.foundations"
    if isinstance(value, Mapping):
        return _foundations_by_suit(read_object(value, field), field)
    if isinstance(value, str):
        return foundations_from(spelled.card for spelled in read_places(value, field) if spelled)
    if not isinstance(value, list | tuple):
        raise invalid(field, N_("{field} must be an object"))
    return foundations_from(_listed_home(value, field))


def _listed_home(entries: Sequence[object], field: str) -> Iterator[Card]:
    for index, entry in enumerate(entries):
        if isinstance(entry, list):
            yield from (spelled.card for spelled in _pile(entry, f"{field}[{index}]"))
        elif type(entry) in (int, float) and entry:
            # Programs list the four suits in many orders.
            raise invalid(field, N_("{field} must name the suit of each number"))
        elif entry != 0 and not _is_gap(entry):
            yield read_json_card(entry, f"{field}[{index}]")


def _foundations_by_suit(tops: Mapping[str, object], field: str) -> list[int]:
    ranks: dict[Suit, int] = {}
    for key, top in tops.items():
        place = f"{field}.{excerpt(str(key))}"
        suit = find_suit(str(key))
        if suit is None or suit in ranks:
            raise UnreadableError("unknown_field", N_("Unknown field: {field}"), field=place)
        rank = 0 if _is_gap(top) else _rank(top)
        if rank is None and isinstance(top, str | list | Mapping):
            pile = _pile(top if isinstance(top, list) else [top], place)
            if all(spelled.card.suit is suit for spelled in pile):
                rank = max(foundations_from(spelled.card for spelled in pile))
        if rank is None:
            template = N_("{field} must be a whole number from {minimum} to {maximum}")
            raise invalid(place, template, minimum=0, maximum=KING)
        ranks[suit] = rank
    return [ranks.get(suit, 0) for suit in SUITS]
