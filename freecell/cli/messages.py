"""The `messages` command, which prints a gettext template of the sentences that players see."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Final

import click
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from freecell.words.messages import N_

_PACKAGE: Final = Path(__file__).parent.parent
_SOURCES: Final = {
    "coach/phrases.py": "A move, its reason or goal, a rescue's summary, or the way back",
    "search/limits.py": "Why a game is lost",
    "game/illegal_moves.py": "A refused move",
    "game/history.py": "A refused move",
    "game/errors.py": "A refused move in a list of moves",
    "game/moves.py": "The name of a place",
    "game/cards.py": "About a card. Its name is used only where a placeholder has a case",
    "words/language.py": "Part of a list",
}
_OFFLINE_ONLY: Final = N_("A run of {length} cards is too long: the limit here is {limit}")
_HEADER: Final = """\
# The sentences that players see. Fill in each msgstr, and save the file as UTF-8 under the
# language's code, such as tr.po, in the folder that FREECELL_LOCALE_DIR names.
#
# Keep every {placeholder}, in any order. In {count:# move|# moves}, # is the number, and |
# separates the plural forms. Give the forms that your language has for whole numbers, in the
# order zero, one, two, few, many, other. An empty msgstr leaves that sentence in English.
#"""


@click.command()
def messages() -> None:
    """Print a gettext template, to translate into a new language.

    \b
    Example:
      freecell messages > locale/tr.po
      FREECELL_LOCALE_DIR=locale freecell hint 617 --lang tr
    """
    template = Catalog(header_comment=_HEADER, project="freecell-service", fuzzy=False)
    for sentence, about in player_sentences():
        template.add(sentence, auto_comments=[about]).flags.clear()  # gettext cannot check plurals.
    write_po(sys.stdout.buffer, template, width=0, no_location=True)


def player_sentences() -> Iterator[tuple[str, str]]:
    """Each English template that a player can see, with a note for the translator."""
    for source, about in _SOURCES.items():
        for _, sentence, _, _ in extract_from_file("python", _PACKAGE / source, {"N_": None}):
            yield str(sentence), about
    yield _OFFLINE_ONLY, "A refused move, in the offline package"
