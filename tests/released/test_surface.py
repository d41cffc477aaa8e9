"""A change to the public names shows in surface.txt, where a reviewer sees it.

A name that goes is a break, and needs its upgrade step in CHANGELOG.md.
"""

from pathlib import Path

import freecell
from tests.released.surface import reachable, surface


def test_the_public_names_are_the_saved_ones():
    saved = Path(__file__).with_name("surface.txt").read_text(encoding="utf-8")
    assert surface() == saved.splitlines()


def test_the_library_exports_every_type_that_it_hands_out():
    assert sorted(reachable().keys() - set(freecell.__all__)) == []
