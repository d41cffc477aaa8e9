"""Languages that are added as one .po file, and the shipped ones that cover only players' words."""

import io
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from click.testing import CliRunner

import freecell.words
from freecell import Card, Coach, Column, deal, replay
from freecell.cli import main
from freecell.coach.phrases import undo_message
from freecell.words.catalogues import TranslationError, best_language, read_file
from freecell.words.language import Catalogue
from freecell.words.messages import Message
from tests.support.deployment import Deployment
from tests.support.positions import DATA
from tests.support.processes import environment, program
from tests.support.translations import BAD_FILES, GOOD_FILES, TAGS, TRANSLATED, file_for

SHIPPED = Path(freecell.words.__file__).parent / "locale"
PUT = Message("Put {cards} on {onto}", {"cards": (Card("9H"), Card("8S")), "onto": Card("TC")})
TO_CELL = Message("Move {cards} to a free cell", {"cards": (Card("4H"),)})


def gettext(tool, *arguments):
    return subprocess.check_output([program(tool, "gettext"), *arguments])


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FREECELL_LOCALE_DIR", str(tmp_path / "locale"))
    return shutil.copytree(DATA / "locale", tmp_path / "locale")


def say(message, lang):
    return Catalogue(SHIPPED).say(message, lang)


def template():
    return CliRunner().invoke(main, ["messages"]).stdout


@pytest.mark.parametrize("lang", ["es", "de"])
def test_a_shipped_language_has_exactly_the_templates_sentences(lang):
    path = SHIPPED / lang / "LC_MESSAGES" / "messages.po"
    wanted = {entry.id for entry in read_po(io.StringIO(template())) if entry.id}
    assert {english for _, english in read_file(path, lang)} == wanted
    assert "Model-translated" in path.read_text("utf-8")


def test_the_template_covers_all_that_a_game_shows(folder):
    marked = read_po(io.StringIO(template()))
    entries = (
        f'msgid "{message.id}"\nmsgstr "«{message.id}»"\n' for message in marked if message.id
    )
    (folder / "fi.po").write_text("\n".join(entries), "utf-8")
    coach, texts = Coach(), []
    for number in range(1, 6):
        texts.append(coach.rescue(deal(number)).summary("fi"))
        for move in coach.solve(deal(number)).moves():
            texts += [move.text("fi"), move.reason_text("fi"), move.goal_text("fi") or "«"]
    for moves in ("12", "1h", "a1", "1a 2a", "1e", "hC1"):
        with pytest.raises(freecell.IllegalMoveError) as refusal:
            replay(deal(1), moves)
        texts.append(refusal.value.detail("fi").partition(": ")[2])
    assert [text for text in texts if not text.startswith("«")] == []


@pytest.mark.usefixtures("folder")
def test_word_order_and_a_single_plural_form():
    assert say(PUT, "ja") == "10♣の上に9♥ 8♠を置きます"
    undos = [say(undo_message(count, proved=True), "ja") for count in (1, 12)]
    assert undos == ["1手戻すと勝てます", "12手戻すと勝てます"]


@pytest.mark.usefixtures("folder")
def test_a_missing_empty_or_fuzzy_sentence_is_all_in_english():
    for message in (
        Message("There is no card in {place}", {"place": Column(2)}),
        Message("Move {cards} to the foundation", PUT.params),
        Message("Move {cards} to an empty column", PUT.params),
        undo_message(1, proved=False),
        undo_message(2, proved=False),
    ):
        assert say(message, "ja") == say(message, "en")


@pytest.mark.usefixtures("folder")
def test_a_missing_part_has_english_plurals():
    gain = Message("{count:a cell is|# cells are} freed", {"count": 1})
    summary = Message("In {count:# move|# moves}, {gains}", {"count": 5, "gains": [gain]})
    assert say(summary, "ja") == "5手で、a cell is freed"


def test_a_file_can_reword_a_shipped_language_or_add_a_variant_of_it(folder):
    entry = 'msgid "Put {cards} on {onto}"\r\nmsgstr "Poné {cards} en {onto}"\r\n'
    for name in ("es_AR", "en"):
        (folder / f"{name}.po").write_bytes(entry.encode("utf-8-sig"))
    assert say(PUT, "es-AR") == say(PUT, "en") == "Poné 9♥ 8♠ en 10♣"
    assert say(undo_message(2, proved=True), "es-AR").startswith("Deshaz 2 movimientos")
    assert [best_language(tag) for tag in ("es-ar", "es-MX", "fr")] == ["es-AR", "es", None]


@pytest.mark.parametrize("text", GOOD_FILES)
def test_a_file_that_msgfmt_accepts_loads(folder, text):
    (folder / "tr.po").write_bytes(text.encode())
    gettext("msgfmt", folder / "tr.po", "-o", "-")
    assert say(TO_CELL, "tr") == TRANSLATED


@pytest.mark.parametrize(
    "command",
    [
        "msgcat --indent --width=20",
        "msgcat --strict --sort-output",
        "msgconv --to-code=ISO-8859-9 --escape",
        "msgconv --to-code=CP1254",
    ],
)
def test_the_files_that_gettexts_tools_write_load(folder, tmp_path, command):
    old, new = tmp_path / "old.po", tmp_path / "new.pot"
    old.write_text(GOOD_FILES[0] + '\nmsgid "Put {cards} onto {card}"\nmsgstr "{card}"\n', "utf-8")
    new.write_text(template(), "utf-8")
    old.write_bytes(gettext("msgmerge", "--previous", old, new))
    (folder / "tr.po").write_bytes(gettext(*command.split(), old))
    assert say(TO_CELL, "tr") == TRANSLATED


@pytest.mark.parametrize(
    ("added", "tag", "found"),
    [
        *TAGS,
        ("zh_Hans", "zh_CN.UTF-8", "zh-Hans"),
        ("zh_Hans", "zh-TW", None),
        ("sr sr@latin", "sr_RS.UTF-8@latin", "sr-Latn"),
        ("ca ca@valencia", "ca-ES", "ca"),
        ("tr", "de_DE@euro", "de"),
        *(("tr", tag, None) for tag in ("*", "C", "", "-", "x-y-z", "und", "tr1")),
    ],
)
def test_a_tag_finds_the_language_that_a_person_expects(folder, added, tag, found):
    for name in added.split():
        (folder / f"{name}.po").write_text(file_for(name))
    assert best_language(tag) == found


def test_a_regions_own_plural_rule_applies(folder):
    later = Message("{count:# move|# moves} later", {"count": 0})
    for name in ("pt_BR", "pt_PT"):
        (folder / f"{name}.po").write_text(f'msgid "{later.template}"\nmsgstr "{{count:one|many}}"')
    assert say(later, "pt-BR") == "one"
    assert say(later, "pt-PT") == "many"


@pytest.mark.parametrize(("text", "line", "cause"), BAD_FILES)
def test_a_faulty_entry_is_refused_with_its_line(tmp_path, text, line, cause):
    (tmp_path / "tr.po").write_text(text)
    with pytest.raises(TranslationError) as refusal:
        read_file(tmp_path / "tr.po", "tr")
    assert f"tr.po, line {line}: " in str(refusal.value)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("tr.po", BAD_FILES[0][0].encode(), "tr.po, line 3"),
        ("tr.po", "# Türkçe".encode("cp1254"), "UTF-8"),
        ("turkish.po", b"", "language code"),
        ("tr.txt", b"", "not a folder with files such as tr.po"),
    ],
)
def test_a_faulty_file_stops_the_start_of_each_program(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    env = environment(locale_dir=tmp_path, data_dir=tmp_path)
    for arguments in (["freecell", "deal", "1"], ["service.main"]):
        result = subprocess.run(
            [sys.executable, "-m", *arguments], env=env, capture_output=True, text=True, check=False
        )
        [message] = result.stderr.splitlines()
        assert result.returncode != 0, message
        assert cause in message, message


def test_the_command_and_the_service_speak_an_added_language(folder, tmp_path):
    expected = "4♥をフリーセルに移動します"
    command = [sys.executable, "-m", "freecell", "hint", "617", "--lang", "ja_JP", "--no-cache"]
    assert expected in subprocess.check_output(command, env=environment(locale_dir=folder)).decode()
    with Deployment(tmp_path, "embedded", locale_dir=folder) as service:
        by_field = service.post("/v1/hint", {"deal": 617, "lang": "ja"})
        by_header = service.post("/v1/hint", {"deal": 617}, headers={"Accept-Language": "ja-JP"})
        document = service.get("/openapi.json").json()
    assert by_field.json()["move"]["text"] == by_header.json()["move"]["text"] == expected
    assert "ja" in document["components"]["schemas"]["Language"]["enum"]
