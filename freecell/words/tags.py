"""What a language tag means, by the Unicode CLDR's data in Babel.

Babel is imported late because English does not need it, and it slows the command's start.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Final, NamedTuple

VARIANT: Final = re.compile(r"-[a-z]{5,}$")
"""The end of a tag such as ru-informal."""

_PLURAL_CATEGORIES: Final = ("zero", "one", "two", "few", "many", "other")


class Plurals(NamedTuple):
    """A language's plural forms for whole numbers, as the Unicode CLDR names and orders them."""

    forms: list[str]
    form_of: Callable[[int], str]


def likely_subtags(tag: str) -> tuple[str, ...]:
    """The language, script and region that a tag most likely means. Empty if it names none."""
    from babel.core import get_global, parse_locale  # noqa: PLC0415

    try:
        code, region, script, *_ = parse_locale(VARIANT.sub("", tag), sep="-")
    except ValueError:
        return ()
    code = get_global("language_aliases").get(code, code).partition("_")[0]
    keys = f"{code}_{script}", f"{code}_{region}", code
    likely = next(filter(None, map(get_global("likely_subtags").get, keys)), None)
    if not likely:
        return ()
    _, likely_script, likely_region = likely.split("_")
    return code, script or likely_script, region or likely_region


def as_tag(name: str) -> str:
    """gettext's `pt_BR`, `sr_RS@latin` and `ca@valencia` are pt-BR, sr-Latn-RS and ca-valencia."""
    locale, _, modifier = name.replace("_", "-").partition("@")
    if not modifier:
        return locale
    from babel import Locale  # noqa: PLC0415

    scripts = {script.lower(): code for code, script in Locale("en").scripts.items()}
    language, dash, region = locale.partition("-")
    script = scripts.get(modifier)
    return f"{language}-{script}{dash}{region}" if script else f"{locale}-{modifier}"


@cache
def plurals_of(lang: str) -> Plurals:
    """For a language whose rule the CLDR lacks, that of English, as in gettext."""
    from babel import Locale, localedata  # noqa: PLC0415

    language, script, region = likely_subtags(lang)
    names = f"{language}_{region}", f"{language}_{script}", language, "en"
    form_of = Locale.parse(next(filter(localedata.exists, names))).plural_form
    used = set(map(form_of, range(200)))  # Larger numbers repeat these, up to a million.
    return Plurals([form for form in _PLURAL_CATEGORIES if form in used], form_of)
