"""Files and language tags that the library and the JavaScript package must read alike."""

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
    (PUT, 3, "not a line of a .po file"),
    (PUT + 'msgid_plural "a"\nmsgstr[0] "b"', 3, "not as msgid_plural"),
    ('msgctxt "akk"\n' + PUT + 'msgstr "{cards} {onto}"', 3, "a msgctxt must be"),
    (PUT + "{cards} {onto}", 4, "not a line of a .po file"),
]
BAD_FILES = [(f"# Turkish\n\n{entry}\n", line, cause) for entry, line, cause in BAD_ENTRIES]

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n'
TO_CELL = 'msgid "Move {cards} to a free cell"\n'
ENTRY = TO_CELL + 'msgstr "{cards} hücreye"\n'
TRANSLATED = "4♥ hücreye"  # The hint for deal 617.

GOOD_FILES = [
    HEADER + ENTRY + '#, fuzzy\n#~| msgid "Park"\n#~ msgid "Park now"\n#~ msgstr "a"\n',
    HEADER + '#, fuzzy\n#~ msgid "Park"\n#~ msgstr "a"\n\n' + ENTRY,
    HEADER + '"PO-Revision-Date: 2026-11-03 09:15+CET\\n"\n"Language: no such\\n"\n' + ENTRY,
    HEADER + '"POT-Creation-Date: 2026-11-03 09:15:30+0100\\n"\n"Plural-Forms: \\n"\n' + ENTRY,
    HEADER + 'msgid "Move {cards} " "to a free cell" msgstr "{cards} hücreye" # Checked\n',
    HEADER + TO_CELL + 'msgstr\n"{cards}\\040h\\303\\274c\\\nrey\\x65"\n',
    HEADER + ENTRY + 'msgid "a\\r\\a\\b\\f\\v\\\\"\nmsgstr "b"\n',
    HEADER + 'msgid "%d game"\nmsgid_plural "%d games"\nmsgstr[0] "a"\nmsgstr[1] "b"\n' + ENTRY,
    HEADER + 'msgctxt "menu"\nmsgid "New"\nmsgstr "Yeni"\nmsgid "{} of {0"\nmsgstr "{}"\n' + ENTRY,
    (HEADER + ENTRY).replace("\n", "\r\n"),
]

# The added languages, a tag, and the language that it finds.
TAGS = [
    ("zh-Hans zh-Hant", "zh-CN", "zh-Hans"),
    ("zh-Hans zh-Hant", "zh", "zh-Hans"),
    ("zh-Hans zh-Hant", "zh_TW", "zh-Hant"),
    ("zh-CN zh-TW", "zh-Hant-HK", "zh-TW"),
    ("zh-CN zh-HK zh-TW", "zh-Hant", "zh-TW"),
    ("zh", "zh-TW", "zh"),
    ("pt-BR", "pt", "pt-BR"),
    ("pt-BR pt-PT", "pt", "pt-BR"),
    ("pt pt-BR", "pt-PT", "pt"),
    ("pt pt-BR", "pt-Latn-BR", "pt-BR"),
    ("nb-NO", "nb", "nb-NO"),
    ("sr sr-Latn", "sr-ME", "sr-Latn"),
    ("he", "iw-IL", "he"),
    ("es-AR", "es-MX", "es"),
    ("tr", "ru-RU", "ru"),
]


def file_for(name):
    """A file whose one sentence names its language."""
    return TO_CELL + f'msgstr "{{cards}} {name}"\n'
