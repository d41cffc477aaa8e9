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

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from string import Formatter
from typing import Final, NamedTuple

from freecell.words.catalogues import CASES, Translations, languages, read_translations
from freecell.words.messages import N_, Message, Noun
from freecell.words.tags import Plurals, plurals_of

_PLURAL_TEMPLATES: Final = {N_("column {number}"): N_("columns {numbers}")}
"""Lets a list say "columns 2 and 7" in place of "column 2 and column 7"."""


class _Language(NamedTuple):
    """One language's translations and plural rule, and the formatting that uses them."""

    translations: Translations
    plurals: Plurals

    def say(self, message: Message) -> str:
        """A sentence that is not translated is all in English, including its parts."""
        has_words = any(literal.strip() for literal, _, _ in _parse(message.template))
        if has_words and self.translations and not self._translate(message.template):
            return _ENGLISH.say(message)
        words = self._fill(message.template, message.params)
        return words[:1].upper() + words[1:] if self._starts_with_phrase(message) else words

    def _starts_with_phrase(self, message: Message) -> bool:
        """Whether the text starts with a noun or a nested message, which needs a capital letter."""
        parts = _parse(self._translate(message.template) or message.template)
        if not parts or parts[0][0]:
            return False
        value = message.params[parts[0][1]]
        is_phrases = isinstance(value, list) and any(isinstance(part, Message) for part in value)
        return is_phrases or isinstance(value, Noun | Message)

    def _translate(self, template: str, case: str = "") -> str | None:
        return self.translations.get((case, template)) or self.translations.get((None, template))

    def _fill(self, template: str, params: Mapping[str, object], case: str = "") -> str:
        translated = self._translate(template, case)
        plurals = self.plurals if translated else _ENGLISH.plurals
        words = []
        for literal, name, spec in _parse(translated or template):
            words.append(literal)
            if name and spec and isinstance(count := params[name], int) and spec not in CASES:
                words.append(_plural(count, spec, plurals))
            elif name:
                words.append(self._format_value(params[name], spec))
        return "".join(words)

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
        return str(value)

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
        first = words[0]
        for word in words[1:-1]:
            first = self._fill(N_("{items}, {next}"), {"items": first, "next": word})
        template = N_("{items} or {last}") if spec == "or" else N_("{items} and {last}")
        return self._fill(template, {"items": first, "last": words[-1]})


_ENGLISH: Final = _Language({}, Plurals(["one", "other"], lambda n: "one" if n == 1 else "other"))


def _plural(count: int, spec: str, plurals: Plurals) -> str:
    forms = dict(zip(plurals.forms, spec.split("|"), strict=False))
    return forms.get(plurals.form_of(count), spec.rpartition("|")[2]).replace("#", str(count))


class Catalogue:
    """The library's translations, plus those in `directory`/LANG/LC_MESSAGES/messages.po.

    The .po files are read on first use, so there are no compiled .mo files to go stale.
    """

    def __init__(self, directory: Path) -> None:
        self._directories = list(dict.fromkeys([Path(__file__).parent / "locale", directory]))
        self._languages: dict[str, _Language] = {}

    def say(self, message: Message, lang: str = "en") -> str:
        """The text of `message` in `lang`, which is one of `languages()`."""
        if lang not in self._languages:
            self._languages[lang] = self._load(lang)
        return self._languages[lang].say(message)

    def _load(self, lang: str) -> _Language:
        if lang not in languages():
            raise ValueError(f"lang must be one of {', '.join(languages())}, not {lang!r}")
        translations = read_translations(self._directories, lang)
        return _Language(translations, plurals_of(lang)) if translations else _ENGLISH


@lru_cache(maxsize=2048)
def _parse(template: str) -> tuple[tuple[str, str, str], ...]:
    """Split a template into (literal text, field name, format spec) parts."""
    parts = Formatter().parse(template)
    return tuple((literal, name or "", spec or "") for literal, name, spec, _ in parts)


say: Final = Catalogue(Path(__file__).parent / "locale").say
