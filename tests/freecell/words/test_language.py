import subprocess
import sys
from pathlib import Path

import pytest

import freecell
from freecell import Card, Cell, Column, Foundation, IllegalMoveError, Suit
from freecell.words.language import Catalogue, say
from freecell.words.messages import Message
from tests.support.catalogues import catalogue_faults

CARDS = tuple(map(Card, ["QH", "JS", "TD"]))


def write_catalogue(package, entries):
    directory = package / "locale" / "ru" / "LC_MESSAGES"
    directory.mkdir(parents=True)
    text = "".join(f'msgid "{english}"\nmsgstr "{russian}"\n\n' for english, russian in entries)
    (directory / "messages.po").write_text(text, encoding="utf-8")


def test_every_message_is_translated():
    assert catalogue_faults(Path(freecell.__file__).parent, "words") == []


def test_the_catalogue_check_finds_each_kind_of_fault(tmp_path):
    (tmp_path / "code.py").write_text('N_("new"); N_("{a} b"); N_("{n:# c|# cs}"); N_("{d}")')
    write_catalogue(
        tmp_path,
        [("old", "возьмите"), ("{a} b", "{b}"), ("{n:# c|# cs}", "{n:а|б}"), ("{d}", "{d:abl}")],
    )
    faults = " ".join(catalogue_faults(tmp_path))
    for fault in [
        "lacks: new",
        "no use for: old",
        "other placeholders",
        "plural",
        "unknown format",
        "says «вы»",
    ]:
        assert fault in faults


@pytest.mark.parametrize(
    ("template", "value", "lang", "words"),
    [
        ("{x}", Card("TD"), "en", "10♦"),
        ("{x}", CARDS, "en", "Q♥ J♠ 10♦"),
        ("{x}", list(CARDS), "en", "Q♥, J♠ and 10♦"),
        ("{x:or}", ["a", "b"], "ru", "a или b"),
        ("{x}", [], "en", ""),
        ("in {x}", Column(0), "en", "in column 1"),
        ("{x} is full", Cell(3), "en", "Cell 4 is full"),
        ("{x}", [Column(1), Column(6)], "ru", "столбцы 2 и 7"),
        ("в {x:prep}", [Column(1), Cell(0)], "ru", "в столбце 2 и ячейке 1"),
        ("из {x:gen}", Foundation(Suit.CLUBS), "ru", "из базовой стопки ♣"),
        ("на {x:acc}", Card("KS"), "ru", "на короля ♠"),
        ("на {x:acc}", Card("9S"), "ru", "на 9♠"),
        ("{x:acc} нельзя", Card("QH"), "ru", "Даму ♥ нельзя"),
        ("взять {x:acc}", CARDS, "ru", "взять даму ♥, валета ♠ и 10♦"),
        ("взять {x:acc}", (Card("9H"), Card("8S")), "ru", "взять 9♥ 8♠"),
        ("({x})", Message("column {number}", {"number": 2}), "ru", "(столбец 2)"),
        ("{x:>9} s", 1.25, "en", "1.25 s"),  # Python's own formats are not applied.
    ],
)
def test_each_kind_of_value_is_formatted(tmp_path, template, value, lang, words):
    write_catalogue(tmp_path, [(template, template)])
    assert Catalogue(tmp_path / "locale").say(Message(template, {"x": value}), lang) == words


@pytest.mark.parametrize(
    ("count", "english", "russian"),
    [
        (1, "1 move,", "1 ход "),
        (2, "2 moves", "2 хода"),
        (5, "5 moves", "5 ходов"),
        (11, "11 moves", "11 ходов"),
        (21, "21 moves", "21 ход "),
        (112, "112 moves", "112 ходов"),
    ],
)
def test_plurals(count, english, russian):
    message = Message("Take back {count:# move|# moves}, and the game can be won", {"count": count})
    assert english in say(message, "en")
    assert russian in say(message, "ru")


@pytest.mark.parametrize("text", ["{text}", "{0.__class__}", "%s # |", "column {number}", "td"])
def test_a_users_text_is_never_read_as_a_template(text):
    assert say(Message("{text} is not a card", {"text": text})) == f"{text} is not a card"
    assert text in say(Message("{text} is not a card", {"text": text}), "ru")


def test_an_error_in_a_list_of_moves_counts_from_one():
    error = IllegalMoveError("no_room", "There is no free place for {card}", card=Card("AS"))
    assert str(error.at_move(2)) == "Move 3: There is no free place for A♠"
    assert error.detail("ru") == "Ход 3. Для туза ♠ нет свободного места"


def test_another_package_adds_its_own_catalogue(tmp_path):
    write_catalogue(tmp_path, [("Look at {place}", "Посмотрите на {place:acc}")])
    message = Message("Look at {place}", {"place": Cell(0)})
    assert Catalogue(tmp_path / "locale").say(message, "ru") == "Посмотрите на ячейку 1"


def test_informal_russian_differs_only_in_how_it_addresses_the_player():
    put = Message("Put {cards} on {onto}", {"cards": CARDS[:1], "onto": Card("KS")})
    assert say(put, "ru-informal") == "Положи даму ♥ на короля ♠"
    wins = Message("This wins the game", {})
    assert say(wins, "ru-informal") == say(wins, "ru") != say(wins)


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="en, ru"):
        say(Message("text", {}), "../de")


def test_english_does_not_import_babel():
    script = (
        "import sys; from freecell.wire import encoding, games, lookups;"
        "encoding.encode(lookups.inspection_json(games.read_game({'deal': 1})), 'en');"
        "print('babel' in sys.modules)"
    )
    root = Path(freecell.__file__).parent.parent
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root).strip() == b"False"
