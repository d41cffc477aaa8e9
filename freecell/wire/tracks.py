"""Tracks: the series of daily deals that run side by side, such as an easy and a hard one."""

import re
from typing import Final, NamedTuple

import orjson

from freecell.coach.daily import read_pattern
from freecell.game.errors import FreeCellError
from freecell.game.fields import read_list, read_object
from freecell.game.rules import Rules
from freecell.wire.parts import read_rules

MAIN_TRACK: Final = "main"
EXAMPLE_TRACK: Final = "example"
"""Always there, with deal 1 on every day, so that a trial disturbs no real track."""

MAX_TRACKS: Final = 32
_NAME: Final = "[a-z][a-z0-9_-]{0,31}"


class Track(NamedTuple):
    """What a track's new days are made from."""

    name: str
    rules: Rules
    pattern: tuple[str, ...] | None = None

    def seed(self, daily_seed: str) -> str:
        """Each track has its own seed, so that none depends on which others there are."""
        return daily_seed if self.name == MAIN_TRACK else f"{self.name}/{daily_seed}"


def read_tracks(text: str, usual_rules: Rules) -> dict[str, Track]:
    """Read FREECELL_DAILY_TRACKS. Raises `ValueError` with the cause."""
    try:
        document = orjson.loads(text)
    except orjson.JSONDecodeError:
        document = None
    if not isinstance(document, dict) or len(document) > MAX_TRACKS:
        example = '{"small": {"rules": {"cells": 3}}}'
        raise ValueError(f"must be a JSON object of up to {MAX_TRACKS} tracks, such as {example}")
    if taken := document.keys() & {MAIN_TRACK, EXAMPLE_TRACK}:
        raise ValueError(f"the track {min(taken)} is built in")
    return {name: _read_track(name, fields, usual_rules) for name, fields in document.items()}


def check_track_name(name: object) -> str:
    if not (isinstance(name, str) and re.fullmatch(_NAME, name)):
        raise ValueError(
            "a track's name is up to 32 of a-z, 0-9, _ and -, and starts with a letter"
        )
    return name


def _read_track(name: str, value: object, usual_rules: Rules) -> Track:
    try:
        fields = read_object(value, check_track_name(name), ("rules", "pattern"))
        rules = read_rules(fields["rules"]) if "rules" in fields else usual_rules
        if "pattern" not in fields:
            return Track(name, rules)
        pattern = list(map(str, read_list(fields["pattern"], "pattern")))
        return Track(name, rules, tuple(read_pattern(pattern, rules)))
    except FreeCellError as error:
        raise ValueError(f"in the track {name}: {error}") from None
