"""The name under which a position's line is stored."""

from hashlib import blake2b

from freecell.coach import LINE_FORMAT


def short_key(key: str) -> bytes:
    """A position's key is longer than its line. A line is replayed, so a clash does no harm."""
    return blake2b(f"{LINE_FORMAT}|{key}".encode(), digest_size=16).digest()
