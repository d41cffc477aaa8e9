"""Faulty .po entries, which the library and the JavaScript package must both refuse."""

PUT = 'msgid "Put {cards} on {onto}"\n'
LATER = 'msgid "{count:# move|# moves} later"\n'

# Each entry starts on line 3 of a Turkish file. Then the line to report, and words of the cause.
BAD_ENTRIES = [
    (PUT + 'msgstr "{kart} {onto}"', 3, "{kart} is not a placeholder"),
    (PUT + 'msgstr "{cards}"', 3, "{onto} is missing"),
    (PUT + 'msgstr "{cards.__class__} {onto}"', 3, "is not a placeholder"),
    (PUT + 'msgstr "{cards[0]} {onto}"', 3, "is not a placeholder"),
    (PUT + 'msgstr "{cards!r} {onto}"', 3, "is not a placeholder"),
    (PUT + 'msgstr "{} {cards} {onto}"', 3, "is not a placeholder"),
    (PUT + 'msgstr "{cards:>999999999} {onto}"', 3, "cannot have the format"),
    (PUT + 'msgstr "{cards:a|b} {onto}"', 3, "cannot have the format"),
    (PUT + 'msgstr "{cards} {onto"', 3, ""),
    (LATER + 'msgstr "{count:# a|# b|# c}"', 3, "plural forms: one|other"),
    (LATER + 'msgstr "{count:# hamle}"', 3, "plural forms: one|other"),
    (PUT + 'msgstr "{cards} {onto}', 4, "not a line of a .po file"),
    (PUT + 'msgstr "{cards} "x" {onto}"', 4, "not a line of a .po file"),
    (PUT + "{cards} {onto}", 4, "not a line of a .po file"),
]
BAD_FILES = [(f"# Turkish\n\n{entry}\n", line, cause) for entry, line, cause in BAD_ENTRIES]
