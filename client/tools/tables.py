"""Exports the library's data for the offline coach, so that JavaScript needs no second copy."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Final

from babel.messages.extract import extract_from_dir

from client.tools.programs import CLIENT, ROOT
from client.tools.wasm import FIRST_BYTES
from freecell.coach import daily, phrases, rating, scores
from freecell.game.deals import LAST_DEAL, LAST_DRAWN_DEAL
from freecell.game.options import PRESETS, Runs
from freecell.game.rules import DEFAULTS, OPTIONS, Rules, choices_of
from freecell.kernel import weights
from freecell.search.limits import Limit
from freecell.search.solver import beam_width
from freecell.wire import Json
from freecell.wire.limits import MAX_EARLIER, MAX_MOVES
from freecell.wire.questions import RescueQuestion
from freecell.words.catalogues import SHIPPED_LANGUAGES, read_translations

OFFLINE_ROUTES: Final = ("solve", "hint", "rescue", "verify")
LOCALES: Final = [ROOT / "freecell/words/locale", ROOT / "service/http/locale", CLIENT / "locale"]


def tables(document: Json) -> Json:
    """The constants of client/generated/tables.js. `document` is the OpenAPI document."""
    for source in ("freecell/kernel/rules.pxd", "freecell/referee/piles.pxd"):
        if ["game", *_struct_fields(source, "Rules")] != list(OPTIONS):  # They are set by index.
            raise LookupError(f"The struct Rules in {source} must list the options in their order")
    return {
        "OPTIONS": {name: list(choices_of(name)) for name in OPTIONS},
        "PRESETS": DEFAULTS,
        "FILLED_CELLS": {game: preset.filled_cells for game, preset in PRESETS.items()},
        "MOVE_ERRORS": _move_errors(),
        "FIRST_WIN": _weights_table(weights.FIRST_WIN),
        "SHORT_WIN": _weights_table(weights.SHORT_WIN),
        "BEAM_WIDTHS": {runs: beam_width(Rules(runs=runs)) for runs in Runs},
        "FIELDS": {
            **{route: _body_fields(document, route) for route in OFFLINE_ROUTES},
            "randomDeal": _query_fields(document, "deals/random"),
        },
        "DEFAULTS": {option.name: option.default for option in RescueQuestion.options()},
        "LIMITS": {
            "deal": LAST_DEAL,
            "moves": MAX_MOVES,
            "earlier": MAX_EARLIER,
            "usualMemoryMb": Limit().memory_mb,
            "firstBytes": FIRST_BYTES,
        },
        "DRAWING": {
            "maxDeal": LAST_DRAWN_DEAL,
            "seconds": daily.DRAW_LIMIT.seconds,
            "candidates": daily.MAX_CANDIDATES,
            "narrowCandidates": daily.MAX_NARROW_CANDIDATES,
            "screeningPositions": daily.SCREENING_POSITIONS,
        },
        "RATING": {
            "verdictPositions": rating.VERDICT_POSITIONS,
            "fewerCellsPositions": rating.FEWER_CELLS_POSITIONS,
            "gradedByScore": sorted(rating.GRADED_BY_SCORE),
            "fixedByScale": scores.FIXED_BY_SCALE,
            "scales": json.loads(scores.SCALES.read_bytes()),
        },
        "SENTENCES": {
            "goals": {kind: sentences._asdict() for kind, sentences in phrases.GOALS.items()},
            "when": phrases.WHEN,
            "gains": phrases.GAINS,
        },
        "TRANSLATIONS": _translations(),
    }


def templates() -> set[str]:
    """The message templates that the JavaScript source marks with `N_`, or takes from Python."""
    marked = extract_from_dir(CLIENT / "src", [("**.js", "javascript")], keywords={"N_": None})
    shared = chain(*phrases.GOALS.values(), phrases.WHEN, phrases.GAINS)
    return {*shared, *(str(message[2]) for message in marked)}


def _declaration_body(source: str, head: str) -> str:
    """The body of a struct or an enum in a .pxd file, without its comments."""
    text = re.sub(r"#.*", "", (ROOT / source).read_text("utf-8"))
    return re.findall(rf"^cdef {head}:(.*?)(?=^\S|\Z)", text, re.MULTILINE | re.DOTALL)[0]  # type: ignore[no-any-return]


def _move_errors() -> list[str]:
    """The names in the referee's `MoveError` enum, in the order of their values."""
    return re.findall(r"\w+", _declaration_body("freecell/referee/piles.pxd", "enum MoveError"))


def _struct_fields(source: str, name: str) -> list[str]:
    return re.findall(r"^ +\w+ (\w+)", _declaration_body(source, f"struct {name}"), re.MULTILINE)


def _in_struct_order(values: weights.Weights) -> Iterator[int]:
    """Yield the weights in the order of the fields of the kernel's `Weights` struct."""
    for name in _struct_fields("freecell/kernel/terms.pxd", "Weights"):
        value = values[name]
        yield from value if isinstance(value, list) else [value]


def _weights_table(table: weights.Table) -> list[Json]:
    return [
        {"conditions": conditions, "weights": list(_in_struct_order(weights.load(name)))}
        for name, conditions in table
    ]


def _body_fields(document: Json, route: str) -> Json:
    body = document["paths"][f"/v1/{route}"]["post"]["requestBody"]["content"]["application/json"]
    fields = _resolved(document, body["schema"])["properties"]
    return {name: _checks(document, schema) for name, schema in fields.items()}


def _query_fields(document: Json, route: str) -> Json:
    parameters = document["paths"][f"/v1/{route}"]["get"]["parameters"]
    in_query = (parameter for parameter in parameters if parameter.get("in") == "query")
    return {parameter["name"]: _checks(document, parameter["schema"]) for parameter in in_query}


def _checks(document: Json, schema: Json) -> Json:
    """Any type, choices and bounds that a field has."""
    kept = ("type", "enum", "minimum", "exclusiveMinimum", "maximum")
    return {word: value for word, value in _resolved(document, schema).items() if word in kept}


def _resolved(document: Json, schema: Json) -> Json:
    name = schema.get("$ref", "").rpartition("/")[2]
    return document["components"]["schemas"].get(name, schema)  # type: ignore[no-any-return]


def _translations() -> Json:
    """The translations of the JavaScript's templates, by language and then by key.

    A key is the template, or "case|template" for a grammatical case. A variant of a language holds
    only the entries that differ from the base language.
    """
    wanted = templates()
    found: dict[str, dict[str, str]] = {}
    for lang in SHIPPED_LANGUAGES[1:]:
        entries = read_translations(LOCALES, lang)
        missing = wanted - {template for _, template in entries}
        if missing and lang == "ru":  # The others translate only what players see.
            raise LookupError(f"{lang} lacks: {sorted(missing)}")
        base = found.get(lang.partition("-")[0], {})
        keyed = {
            f"{case}|{template}" if case else template: text
            for (case, template), text in entries.items()
            if template in wanted
        }
        found[lang] = {key: text for key, text in keyed.items() if base.get(key) != text}
    return found
