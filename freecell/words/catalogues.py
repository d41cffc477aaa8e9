"""Finds, reads and checks the gettext files that translate messages.

The shipped files are in locale/LANG/LC_MESSAGES/messages.po. A user adds a language by putting one
file, such as tr.po, in the folder that FREECELL_LOCALE_DIR names.
"""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Final, NamedTuple, TypeAlias

SHIPPED_LANGUAGES: Final = ("en", "ru", "ru-informal", "es", "de")
"""A name with a hyphen is a variant. Its file needs only the entries that differ."""

CASES: Final = ("nom", "gen", "dat", "acc", "prep")
"""The grammatical cases. In a file, a noun's form in a case has the case as its msgctxt."""

Translations: TypeAlias = dict[tuple[str | None, str], str]
"""Keyed by (msgctxt, English template)."""

_LINE: Final = r'|#.*|(?:msg[\w\[\]]+\s*)?"(?:[^"\\]|\\["\\nt])*"'
_PLURAL_CATEGORIES: Final = ("zero", "one", "two", "few", "many", "other")


class TranslationError(ValueError):
    """A translation cannot be used. The message names the file, and the line if there is one."""


class Plurals(NamedTuple):
    """A language's plural forms for whole numbers, as the Unicode CLDR names and orders them."""

    forms: list[str]
    form_of: Callable[[int], str]


def languages() -> tuple[str, ...]:
    """Every value of `lang`: the shipped languages, and those in FREECELL_LOCALE_DIR."""
    return _languages_with(os.environ.get("FREECELL_LOCALE_DIR", "").strip())


def best_language(tag: str) -> str | None:
    """Our language for a tag such as `pt-BR` or `ru_RU`, or None if we have none."""
    known = {name.lower(): name for name in languages()}
    whole = tag.replace("_", "-").lower()
    return known.get(whole) or known.get(whole.partition("-")[0])


def check_added_languages() -> None:
    """Read every file in FREECELL_LOCALE_DIR. Raises `TranslationError` at the first fault."""
    folder = os.environ.get("FREECELL_LOCALE_DIR", "").strip()
    if folder and not _added_files(folder):
        raise TranslationError(f"{folder} is not a folder with files such as tr.po")
    for lang, path in _added_files(folder).items():
        read_file(path, lang)


def read_translations(directories: Iterable[Path], lang: str) -> Translations:
    """Read the shipped files for `lang` from `directories`, and then any that a user added.

    A variant such as ru-informal is read on top of its base language.
    """
    added = _added_files(os.environ.get("FREECELL_LOCALE_DIR", "").strip())
    translations: Translations = {}
    for name in dict.fromkeys([lang.partition("-")[0], lang]):
        shipped = (folder / name / "LC_MESSAGES" / "messages.po" for folder in directories)
        for path in (*filter(Path.exists, shipped), added.get(name)):
            translations |= read_file(path, lang) if path else {}
    return translations


def read_file(path: Path, lang: str) -> Translations:
    """Read and check one .po file. As in gettext, empty and fuzzy entries are left out."""
    # Babel is imported here because English does not need it, and it slows the command's start.
    from babel import UnknownLocaleError  # noqa: PLC0415
    from babel.messages.catalog import Catalog  # noqa: PLC0415
    from babel.messages.pofile import PoFileError, read_po  # noqa: PLC0415

    try:
        forms = plurals_of(lang).forms
    except (UnknownLocaleError, ValueError):
        raise TranslationError(f"{path}: the name must be a language code, as in tr.po") from None
    try:
        lines = path.read_text("utf-8-sig").split("\n")
        for number, line in enumerate(lines):  # Babel would drop text around a stray quote.
            if not re.fullmatch(_LINE, line.strip()):
                raise PoFileError("", Catalog(), line, number)
        entries = read_po(lines, abort_invalid=True)
    except UnicodeDecodeError:
        raise TranslationError(f"{path}: the file must be saved as UTF-8") from None
    except PoFileError as error:
        raise TranslationError(
            f"{path}, line {error.lineno + 1}: not a line of a .po file"
        ) from None
    except (OSError, ValueError) as error:
        raise TranslationError(f"{path}: {error}") from None
    translations: Translations = {}
    for entry in entries:
        if entry.id and entry.string and not entry.fuzzy:
            try:
                _check_entry(entry.context, entry.id, entry.string, forms)
            except ValueError as error:
                raise TranslationError(f"{path}, line {entry.lineno}: {error}") from None
            translations[entry.context, str(entry.id)] = str(entry.string)
    return translations


@cache
def plurals_of(lang: str) -> Plurals:
    from babel import Locale  # noqa: PLC0415

    form_of = Locale(lang.partition("-")[0]).plural_form
    used = set(map(form_of, range(200)))  # Larger numbers repeat these, up to a million.
    return Plurals([form for form in _PLURAL_CATEGORIES if form in used], form_of)


@cache
def _languages_with(folder: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*SHIPPED_LANGUAGES, *_added_files(folder)]))


def _added_files(folder: str) -> Mapping[str, Path]:
    paths = sorted(Path(os.path.expanduser(folder)).glob("[!.]*.po")) if folder else []  # noqa: PTH111
    return {path.stem.replace("_", "-"): path for path in paths}


def _check_entry(context: str | None, english: object, text: object, forms: list[str]) -> None:
    """Raise `ValueError` unless `text` has exactly the fields of `english`, in allowed formats."""
    if not (isinstance(english, str) and isinstance(text, str)):
        raise ValueError("write plural forms inside the field, and not as msgid_plural")
    if context not in (None, *CASES):
        raise ValueError(f"a msgctxt must be one of {', '.join(CASES)}")
    expected = {name: spec for _, name, spec, _ in Formatter().parse(english) if name}
    fields = [part[1:] for part in Formatter().parse(text) if part[1] is not None]
    for name, spec, conversion in fields:
        if name not in expected or conversion:
            allowed = ", ".join(f"{{{name}}}" for name in expected) or "none"
            raise ValueError(f"{{{name}}} is not a placeholder of this sentence; it has {allowed}")
        if spec and ("#" in spec or "|" in (expected[name] or "")):
            if len(spec.split("|")) != len(forms) or "{" in spec:
                raise ValueError(f"{{{name}}} needs these plural forms: {'|'.join(forms)}")
        elif spec not in ("", "or", *CASES):
            raise ValueError(f"{{{name}}} cannot have the format {spec}")
    if missing := expected.keys() - {name for name, _, _ in fields}:
        raise ValueError(f"the placeholder {{{min(missing)}}} is missing")
