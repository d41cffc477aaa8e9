"""Finds, reads and checks the gettext files that translate messages.

The shipped files are in locale/LANG/LC_MESSAGES/messages.po. A user adds a language by putting one
file, such as tr.po, in the folder that FREECELL_LOCALE_DIR names.
"""

import os
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Final, TypeAlias

from freecell.words.po_files import Entry, PoSyntaxError, read_entries
from freecell.words.tags import VARIANT, as_tag, likely_subtags, plurals_of

SHIPPED_LANGUAGES: Final = ("en", "ru", "ru-informal", "es", "de")
"""A name with a hyphen is a variant. Its file needs only the entries that differ."""

CASES: Final = ("nom", "gen", "dat", "acc", "prep")
"""The grammatical cases. In a file, a noun's form in a case has the case as its msgctxt."""

Translations: TypeAlias = dict[tuple[str | None, str], str]
"""Keyed by (msgctxt, English template)."""

_FIELD: Final = re.compile(r"\{[a-z_]+(?::[^{}]*)?\}")


class TranslationError(ValueError):
    """A translation cannot be used. The message names the file, and the line if there is one."""


def _added_folder() -> str:
    return os.environ.get("FREECELL_LOCALE_DIR", "").strip()


def languages() -> tuple[str, ...]:
    """Every value of `lang`: the shipped languages, and those in FREECELL_LOCALE_DIR."""
    return _languages_with(_added_folder())


def best_language(tag: str) -> str | None:
    """Our language for a browser's or a system's tag, such as `pt-BR` or `zh_CN.UTF-8`, if any."""
    known = {name.lower(): name for name in languages()}
    whole = as_tag(re.sub(r"\.[^@]*", "", tag)).lower()
    if whole in known:
        return known[whole]
    plain = known.get(whole.partition("-")[0])
    if languages() == SHIPPED_LANGUAGES or not (wanted := likely_subtags(whole)):
        return plain
    # Of the same language and script: the most specific name that has the region, if any does,
    # and otherwise the least specific one.
    ranked = [
        (-len(name) if found[2] == wanted[2] else len(name), name)
        for name in languages()
        if (found := likely_subtags(name))[:2] == wanted[:2]
        and not (VARIANT.search(name) and name.partition("-")[0] in known)
    ]
    return min(ranked)[1] if ranked else plain


def check_added_languages() -> None:
    """Read every file in FREECELL_LOCALE_DIR. Raises `TranslationError` at the first fault."""
    folder = _added_folder()
    if folder and not _added_files(folder):
        raise TranslationError(f"{folder} is not a folder with files such as tr.po")
    for lang, path in _added_files(folder).items():
        read_file(path, lang)


def read_translations(directories: Iterable[Path], lang: str) -> Translations:
    """Read the shipped files for `lang` from `directories`, and then any that a user added.

    A variant such as ru-informal is read on top of its base language.
    """
    added = _added_files(_added_folder())
    translations: Translations = {}
    for name in dict.fromkeys([lang.partition("-")[0], lang]):
        shipped = (folder / name / "LC_MESSAGES" / "messages.po" for folder in directories)
        for path in (*filter(Path.exists, shipped), added.get(name)):
            translations |= read_file(path, lang) if path else {}
    return translations


def read_file(path: Path, lang: str) -> Translations:
    """Read and check one .po file. As in gettext, empty and fuzzy entries are left out."""
    if not likely_subtags(lang):
        raise TranslationError(f"{path}: the name must be a language code, as in tr.po")
    try:
        entries = list(read_entries(path.read_bytes()))
    except UnicodeError:
        raise TranslationError(f"{path}: the file must be saved as UTF-8") from None
    except PoSyntaxError as error:
        raise TranslationError(f"{path}, {error}") from None
    except (OSError, LookupError) as error:
        raise TranslationError(f"{path}: {error}") from None
    translations: Translations = {}
    for entry in entries:
        context, english, text = map(entry.texts.get, ("msgctxt", "msgid", "msgstr"))
        if english and text and not entry.is_fuzzy:
            try:
                if _is_ours(entry):
                    _check_fields(english, text, plurals_of(lang).forms)
                    translations[context, english] = text
            except ValueError as error:
                raise TranslationError(f"{path}, line {entry.line}: {error}") from None
    return translations


@cache
def _languages_with(folder: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*SHIPPED_LANGUAGES, *_added_files(folder)]))


def _added_files(folder: str) -> Mapping[str, Path]:
    paths = sorted(Path(os.path.expanduser(folder)).glob("[!.]*.po")) if folder else []  # noqa: PTH111
    return {as_tag(path.stem): path for path in paths}


def _is_ours(entry: Entry) -> bool:
    """False for a game's own sentence in a form that ours never have. Raises for one of ours."""
    if "msgid_plural" in entry.texts:
        fault = "write plural forms inside the field, and not as msgid_plural"
    elif entry.texts.get("msgctxt") not in (None, *CASES):
        fault = f"a msgctxt must be one of {', '.join(CASES)}"
    else:
        return not re.search(r"[{}]", _FIELD.sub("", entry.texts["msgid"]))
    if _FIELD.search(entry.texts["msgid"]):
        raise ValueError(fault)
    return False


def _check_fields(english: str, text: str, forms: list[str]) -> None:
    """Raise `ValueError` unless `text` has exactly the fields of `english`, in allowed formats."""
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
