"""Checks a package's translations against the templates in its source."""

import re
from string import Formatter

from babel.messages.extract import extract_from_dir
from babel.messages.plurals import get_plural
from babel.messages.pofile import read_po

from freecell.words.catalogues import CASES

# The formal "you" and its verb endings, which informal Russian must not use.
FORMAL = re.compile(r"\b(?:вы|ва[смш]\w*|(?!валете)\w+[иьйеё]те(?:сь)?)\b", re.IGNORECASE)


def catalogue_faults(package, subpackage=""):
    """One line for each missing, unused or mismatched entry in `package`/`subpackage`/locale."""
    templates = {found[2] for found in extract_from_dir(package, keywords={"N_": None})}
    faults = [fault for template in sorted(templates) for fault in _bad_formats(template, "en")]
    russian = _entries(package / subpackage, "ru")
    translated = {entry.id for entry in russian if entry.string and not entry.context}
    faults += [f"ru lacks: {template}" for template in sorted(templates - translated)]
    informal = _entries(package / subpackage, "ru-informal")
    informal_texts = {entry.id: entry.string for entry in (*russian, *informal)}
    faults += [
        f"ru-informal says «вы»: {text}" for text in informal_texts.values() if FORMAL.search(text)
    ]
    for lang, entries in (("ru", russian), ("ru-informal", informal)):
        for entry in entries:
            if entry.id not in templates or entry.context not in (None, *CASES):
                faults.append(f"{lang} has no use for: {entry.id}")
            elif entry.string and _fields(entry.string).keys() != _fields(entry.id).keys():
                faults.append(f"{lang} has other placeholders for: {entry.id}")
            faults += _bad_formats(entry.string, lang, _fields(entry.id).values())
    return faults


def _entries(folder, lang):
    path = folder / "locale" / lang / "LC_MESSAGES" / "messages.po"
    lines = path.read_bytes().splitlines(keepends=True) if path.exists() else []
    return [entry for entry in read_po(lines, abort_invalid=True) if entry.id]


def _fields(template):
    return {name: spec for _, name, spec, _ in Formatter().parse(template) if name}


def _bad_formats(template, lang, also_allowed=None):
    """Yield a fault for each wrong number of plural forms, and each unknown format spec."""
    for _, name, spec, _ in Formatter().parse(template):
        if spec and "|" in spec:
            if len(spec.split("|")) != get_plural(lang[:2]).num_plurals:
                yield f"{lang} has the wrong number of plural forms for {name}: {template}"
        elif spec and also_allowed is not None and spec not in ("or", *CASES, *also_allowed):
            yield f"{lang} has an unknown format for {name}: {template}"
