"""Chooses the caller's language, and translates the service's own messages."""

from functools import lru_cache
from pathlib import Path
from typing import Final

from werkzeug.http import parse_accept_header

from freecell.words.catalogues import best_language
from freecell.words.language import Catalogue

DEFAULT_LANGUAGE: Final = "en"

say: Final = Catalogue(Path(__file__).parent / "locale").say


@lru_cache(maxsize=256)
def accepted_language(header: str) -> str | None:
    """The most preferred language that we have in an Accept-Language header. `ru-RU` is `ru`."""
    for tag, quality in sorted(parse_accept_header(header), key=lambda choice: -choice[1]):
        if quality > 0 and (language := best_language(tag)):
            return language
    return None
