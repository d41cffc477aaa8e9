"""Turns a `Message` into text, in English or translated through a gettext catalogue.

A template is a `str.format` string with these fields:

| Field | Value | Text |
|---|---|---|
| `{card}`, `{cards}` | A `Noun`, such as a card; a tuple of them | 10♦; 9♥ 8♠ |
| `{place}` | A column, cell or foundation | column 3, counting from 1 |
| `{card:acc}`, `{place:gen}` | The same, in one of `CASES` | даму ♥; столбца 3 |
| `{items}`, `{items:or}` | A list of any of these | a, b and c; a, b or c |
| `{count:# move|# moves}` | A number | The plural form for it, with the number in place of `#` |
| `{part}` | Another `Message` | The text of that message |

Any other value, such as a user's text, goes in as it is and is never read as a template.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from pathlib import Path
from string import Formatter
from typing import Final, NamedTuple

from freecell.words.messages import N_, Message, Noun

LANGUAGES: Final = ("en", "ru", "ru-informal")
"""A name with a hyphen is a variant. Its catalogue holds only the entries that differ."""
CASES: Final = ("nom", "gen", "acc", "prep")
"""The grammatical cases. In a catalogue, a noun's form in a case has the case as its msgctxt."""

_PLURAL_TEMPLATES: Final = {N_("column {number}"): N_("columns {numbers}")}
"""Lets a list say "columns 2 and 7" in place of "column 2 and column 7"."""


class _Language(NamedTuple):
    """One language's translations and plural rule, and the formatting that uses them."""

    translations: Mapping[tuple[str | None, str], str]  # Keyed by (msgctxt, English template).
    plural_form: Callable[[int], int]

    def say(self, message: Message) -> str:
        words = self._fill(message.template, message.params)
        return words[:1].upper() + words[1:] if self._starts_with_noun(message) else words

    def _starts_with_noun(self, message: Message) -> bool:
        """Whether the text starts with a noun's name, which then needs a capital letter."""
        parts = _parse(self._translate(message.template))
        if not parts or parts[0][0]:
            return False
        return isinstance(message.params[parts[0][1]], Noun)

    def _translate(self, template: str, case: str = "") -> str:
        declined = self.translations.get((case, template))
        return declined or self.translations.get((None, template), template)

    def _fill(self, template: str, params: Mapping[str, object], case: str = "") -> str:
        return "".join(
            literal + self._format_value(params[name], spec) if name else literal
            for literal, name, spec in _parse(self._translate(template, case))
        )

    def _format_value(self, value: object, spec: str) -> str:
        if isinstance(value, Noun):
            value = value.__words__(declined=spec in CASES)
        if isinstance(value, Message):
            return self._fill(value.template, value.params, spec)
        if isinstance(value, tuple):
            # A run of cards is written "9♥ 8♠", unless a card's name has several words.
            words = [self._format_value(item, spec) for item in value]
            return self._format_list(value, spec) if " " in "".join(words) else " ".join(words)
        if isinstance(value, list):
            return self._format_list(value, spec)
        if isinstance(value, int) and "|" in spec:
            return spec.split("|")[self.plural_form(value)].replace("#", str(value))
        return str(value) if isinstance(value, str) else format(value, spec)

    def _format_list(self, items: Sequence[object], spec: str) -> str:
        case = spec if spec in CASES else ""
        nouns = [item.__words__(declined=False) for item in items if isinstance(item, Noun)]
        with_plural = [
            noun
            for noun in nouns
            if isinstance(noun, Message) and noun.template in _PLURAL_TEMPLATES
        ]
        if len(with_plural) == len(items) > 1:
            numbers = [noun.params["number"] for noun in with_plural]
            return self._fill(
                _PLURAL_TEMPLATES[with_plural[0].template], {"numbers": numbers}, case
            )
        words = [self._format_value(item, case) for item in items]
        if len(words) < 2:
            return "".join(words)
        template = N_("{items} or {last}") if spec == "or" else N_("{items} and {last}")
        return self._fill(template, {"items": ", ".join(words[:-1]), "last": words[-1]})


_ENGLISH: Final = _Language({}, lambda count: count != 1)


class Catalogue:
    """The library's translations, plus those in `directory`/LANG/LC_MESSAGES/messages.po.

    The .po files are read on first use, so there are no compiled .mo files to go stale.
    """

    def __init__(self, directory: Path) -> None:
        self._directories = dict.fromkeys([Path(__file__).parent / "locale", directory])
        self._languages = {"en": _ENGLISH}

    def say(self, message: Message, lang: str = "en") -> str:
        """The text of `message` in `lang`, which is one of `LANGUAGES`."""
        if lang not in self._languages:
            self._languages[lang] = self._load(lang)
        return self._languages[lang].say(message)

    def _load(self, lang: str) -> _Language:
        if lang not in LANGUAGES:
            raise ValueError(f"lang must be one of {', '.join(LANGUAGES)}, not {lang!r}")
        # Imported here because English does not need them, and they slow the command's start.
        from gettext import c2py  # noqa: PLC0415

        from babel.messages.plurals import get_plural  # noqa: PLC0415

        plural_form = c2py(get_plural(lang.partition("-")[0]).plural_expr)
        return _Language(read_translations(self._directories, lang), plural_form)


def read_translations(directories: Iterable[Path], lang: str) -> dict[tuple[str | None, str], str]:
    """Read the .po files for `lang`, into a dict keyed by (msgctxt, English template).

    A variant such as ru-informal is read on top of its base language.
    """
    from babel.messages.pofile import read_po  # noqa: PLC0415

    translations = {}
    for directory, name in product(directories, dict.fromkeys([lang.partition("-")[0], lang])):
        with (directory / name / "LC_MESSAGES" / "messages.po").open("rb") as source:
            for entry in read_po(source, abort_invalid=True):
                if entry.id and entry.string:
                    translations[entry.context, str(entry.id)] = str(entry.string)
    return translations


@lru_cache(maxsize=2048)
def _parse(template: str) -> tuple[tuple[str, str, str], ...]:
    """Split a template into (literal text, field name, format spec) parts."""
    parts = Formatter().parse(template)
    return tuple((literal, name or "", spec or "") for literal, name, spec, _ in parts)


say: Final = Catalogue(Path(__file__).parent / "locale").say
