"""Sentences that have no language until somebody reads them."""

from collections.abc import Mapping
from typing import NamedTuple


def N_(template: str) -> str:  # noqa: N802 - the name that gettext's tools look for
    """Mark an English template for the catalogues without translating it yet."""
    return template


class Message(NamedTuple):
    """A `str.format` template and its values; `freecell.language` puts it into words."""

    template: str
    params: Mapping[str, object]
