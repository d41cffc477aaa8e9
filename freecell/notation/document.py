"""Reads a position from parsed JSON, as another program or a person may write it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Final

from freecell.game.cards import DECK, KING, SUITS, Card, Suit
from freecell.game.errors import UnreadableError
from freecell.game.fields import invalid, read_choice, read_list, read_object, require
from freecell.game.position import Position
from freecell.game.rules import Rules
from freecell.notation import bad_boards
from freecell.notation.decoding import clean_text
from freecell.notation.piles import DeckCount, Reading, foundations_from
from freecell.notation.sheet import MAX_TOKENS
from freecell.notation.spelling import SpelledCard, find_rank, find_suit, read_spelled
from freecell.notation.tokens import GAP, Role, tokenize
from freecell.words.messages import N_, excerpt

_FIELD_NAMES: Final = {
    "columns": ("columns", "tableau", "tableaupiles", "cascades", "stacks", "piles", "столбцы"),
    "cells": ("cells", "freecells", "reserve", "reserves", "ячейки"),
    "foundations": ("foundations", "foundation", "foundationpiles", "home", "homecells", "дом"),
}
_FIELDS: Final = {alias: name for name, aliases in _FIELD_NAMES.items() for alias in aliases}
_CODES: Final[Mapping[str, Card]] = {card: card for card in DECK}


def read_document(value: object, rules: Rules) -> Reading:
    if _size(value, MAX_TOKENS) > MAX_TOKENS:
        raise bad_boards.too_many_tokens(MAX_TOKENS)
    document = _with_standard_names(read_object(value, "position"))
    piles = read_list(require(document, "columns", "position"), "position.columns")
    columns = [_pile(pile, f"position.columns[{index}]") for index, pile in enumerate(piles)]
    cells = read_places(document.get("cells", []), "position.cells")
    given = _foundations(document["foundations"]) if "foundations" in document else None
    deck = DeckCount([*chain(*columns), *filter(None, cells)], given)
    position = Position(
        [[spelled.card for spelled in pile] for pile in columns],
        [spelled.card if spelled else None for spelled in cells],
        deck.foundations(may_infer=False),
        rules,
    )
    return Reading(position)


def _size(value: object, limit: int) -> int:
    """Roughly how many tokens `value` holds. Counting stops once it is over `limit`."""
    size, stack = 0, [value]
    while stack and size <= limit:
        item = stack.pop()
        if isinstance(item, str):
            size += len(item) // 3
        elif isinstance(item, list | tuple | Mapping):
            size += len(item)
            stack += (item.values() if isinstance(item, Mapping) else item) if size <= limit else ()
    return size


def read_json_card(value: object, field: str) -> Card:
    return _card(value, field).card


def read_json_suit(value: object, field: str) -> Suit:
    found = find_suit(value) if isinstance(value, str) else None
    return found or read_choice(Suit, value, field)


def _standard_name(key: object) -> str | None:
    return _FIELDS.get(re.sub("[ _-]", "", str(key).lower()))


def _with_standard_names(document: Mapping[str, object]) -> dict[str, object]:
    """Rename other programs' fields, such as `cascades`, to ours. Other fields are refused."""
    fields: dict[str, object] = {}
    for key, value in document.items():
        name = _standard_name(key)
        if name is None or name in fields:
            field = f"position.{excerpt(str(key))}"
            raise UnreadableError("unknown_field", N_("Unknown field: {field}"), field=field)
        fields[name] = value
    return fields


def _card(value: object, field: str) -> SpelledCard:
    if isinstance(value, str):
        if card := _CODES.get(value):
            return SpelledCard(card, value, value[0].lower(), field)
        if not (value.isascii() and value.isdigit()):
            return read_spelled(value, field)
    if isinstance(value, Mapping):
        rank = _rank(value.get("rank", value.get("value")))
        suit = read_json_suit(value.get("suit"), f"{field}.suit")
        if rank:
            return SpelledCard(Card.of(rank, suit), "", "", field)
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
    """Whether `value` stands for an empty place, as null, `[]` and "--" do."""
    if isinstance(value, str) and value not in _CODES:
        return re.fullmatch(f"{GAP}?", clean_text(value).strip(), re.IGNORECASE) is not None
    return value is None or value == []


def read_places(value: object, field: str) -> list[SpelledCard | None]:
    """Read a list of cards and gaps, or a string of them. A gap becomes None."""
    if isinstance(value, str):
        tokens = [
            token for token in tokenize(clean_text(value), 0) if token.role is not Role.SEPARATOR
        ]
        value = [None if token.role is Role.GAP else token.text for token in tokens]
    places = read_list(value, field)
    _check_suits(places)
    return [
        None if _is_gap(item) else _card(_unwrapped(item), f"{field}[{index}]")
        for index, item in enumerate(places)
    ]


def _unwrapped(item: object) -> object:
    """The card in a list of one card, which is how some programs write a cell."""
    return item[0] if isinstance(item, list) and len(item) == 1 else item


def _check_suits(places: Sequence[object]) -> None:
    """Refuse cards such as "K?", whose suit symbols were lost when the file was saved."""
    lost = [text for text in places if isinstance(text, str) and text[-1:] in ("?", "\ufffd")]
    if len(lost) > 1:
        raise bad_boards.suits_lost(lost[0])


def _pile(value: object, field: str) -> list[SpelledCard]:
    """Read a column or a foundation's pile. Gaps are allowed only at its end."""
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
    return foundations_from(_listed_foundation_cards(value, field))


def _listed_foundation_cards(entries: Sequence[object], field: str) -> Iterator[Card]:
    for index, entry in enumerate(entries):
        if isinstance(entry, list):
            yield from (spelled.card for spelled in _pile(entry, f"{field}[{index}]"))
        elif type(entry) in (int, float) and entry:
            # A bare list of ranks is ambiguous, because programs order the suits differently.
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
