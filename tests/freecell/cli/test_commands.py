"""What each command prints, and its exit code."""

import csv
import json

import pytest
from click.testing import CliRunner

from freecell import Position, Rules, answers, deal, read_board
from freecell.cli import main
from freecell.coach.lines import MemoryLines
from freecell.notation import replay, write_board
from freecell.wire.deals import deal_json
from freecell.wire.encoding import encode
from freecell.wire.games import read_game
from freecell.wire.parts import read_position
from freecell.wire.questions import QUESTIONS, Kind
from tests.support.positions import DATA, mid_game_rows, position_of

LOST = next(row for row in mid_game_rows() if row["verdict"] == "unsolvable" and row["undo"] > 1)
GAME_COMMANDS = ["solve", "hint", "rescue", "analyze", "rate", "inspect"]


def run(*arguments, stdin=None, **environment):
    environment = {"LC_ALL": "C", "FREECELL_DAILY_SEED": None, "FORCE_COLOR": None} | environment
    arguments = list(map(str, arguments))
    return CliRunner().invoke(main, arguments, stdin, env=environment, catch_exceptions=False)


def body_of(*arguments, **options):
    return json.loads(run(*arguments, "--json", **options).stdout)


@pytest.mark.parametrize("kind", Kind)
def test_json_is_the_http_body(kind):
    [asked] = [each for each in QUESTIONS if each.kind is kind]
    question = asked(read_game({"deal": 617, "history": "83"}))
    expected = json.loads(encode(answers.answer(question, MemoryLines()), "ru"))
    printed = body_of(kind, 617, "--history", "83", "--lang", "ru")
    assert printed.pop("search").keys() == expected.pop("search").keys()
    assert printed == expected


def test_solve_shows_the_board_and_numbered_moves():
    body, result = body_of("solve", 617), run("solve", 617)
    picture, moves = result.stdout.split("\n\n")
    assert read_board(picture).position == deal(617)
    for number, move in enumerate(body["moves"], start=1):
        words = f"{move['text']}. {move['goal_text']}"
        assert f"{number}. {move['notation']:5}{words}\n" in moves
    assert moves.endswith(f"Solved in {body['length']} moves.\n")
    assert result.stderr == ""
    assert result.exit_code == 0


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize(
    "rules", [Rules(), Rules("eight_off", autoplay="off"), Rules(cells=6)], ids=lambda r: r.key
)
def test_the_board_after_each_move_reads_back(rules, lang):
    flags = ["--game", rules.game, "--cells", rules.cells, "--autoplay", rules.autoplay]
    entries = replay(deal(968, rules), run("solve", 968, *flags, "--notation").stdout).entries
    pictures = run("solve", 968, *flags, "--boards", "--lang", lang).stdout.split("\n\n")[2::2]
    shown = [read_board(picture, rules).position for picture in pictures]
    assert shown == [entry.turn.after for entry in entries]
    assert shown[-1].won


@pytest.mark.parametrize("form", ["--notation", "--json"])
def test_verify_takes_what_solve_prints(form, tmp_path):
    solution = run("solve", 617, form).stdout
    (tmp_path / "moves").write_text(solution, "utf-16")
    assert "won in" in run("verify", 617, stdin=solution).stdout
    assert body_of("verify", 617, tmp_path / "moves")["won"]


def test_single_cards_moves_one_card_at_a_time():
    moves = body_of("solve", 617, "--single-cards")["moves"]
    assert {len(move["cards"]) for move in moves} == {1}


def test_verify_explains_an_illegal_move():
    result = run("verify", 1, "6a", "1a")
    assert result.exit_code == 1
    assert "Move 2 is illegal" in result.stdout
    assert "3♦" in result.stdout
    assert body_of("verify", 1, "6a 1a")["code"] == "cell_taken"


def test_verify_reads_listed_automatic_moves():
    assert run("verify", 1, "6a 6b 6h", "--auto-moves", "listed").exit_code == 0
    assert run("verify", 1, "6a 6b 6h").exit_code == 1


def test_rescue_gives_as_many_moves_as_asked():
    assert len(run("rescue", 1, "--notation").stdout.split()) == 5
    assert len(run("rescue", 1, "--notation", "--count", 2).stdout.split()) == 2


@pytest.mark.parametrize("command", ["hint", "rescue"])
def test_a_lost_game_says_how_far_to_go_back(command):
    result = run(command, LOST["deal"], "--history", json.dumps(LOST["history"]))
    assert result.exit_code == 1
    assert f"Take back {LOST['undo']} moves" in result.stdout


def test_review_names_the_losing_move():
    request = json.dumps({key: LOST[key] for key in ("deal", "history")})
    number = len(LOST["history"]) - LOST["undo"] + 1
    assert f"lost at move {number}." in run("review", "-", stdin=request).stdout


def test_analyze_and_inspect_list_every_move():
    for command, field in [("analyze", "moves"), ("inspect", "legal_moves")]:
        printed = run(command, 1).stdout
        assert all(move["text"] in printed for move in body_of(command, 1)[field])


@pytest.mark.parametrize("command", GAME_COMMANDS)
def test_a_won_game(command):
    result = run(command, write_board(Position([[]] * 8, foundations=[13] * 4)))
    assert result.exit_code == 0
    assert result.stdout.splitlines()[-1] == "The game is won."


def test_a_game_that_finishes_itself_needs_no_rescue():
    board = "FC:\n: KS QS\n" + ":\n" * 7
    printed = run("rescue", board, "--autoplay", "off").stdout
    assert "taken to be on the foundations" in printed
    assert "No rescue is needed" in printed


def test_exit_code_follows_the_verdict():
    board = DATA / "won-only-by-take-back.txt"
    assert run("solve", board).exit_code == 1
    assert run("solve", board, "--take-back").exit_code == 0
    assert run("solve", 11982, "--time-limit", 1e-9).exit_code == 3


@pytest.mark.parametrize(
    ("lang", "causes"),
    [("en", "time or memory"), ("ru", "времени или памяти"), ("ru-informal", "времени или памяти")],
)
def test_an_unknown_verdict_names_both_limits(lang, causes):
    assert causes in run("solve", 11982, "--time-limit", 1e-9, "--lang", lang).stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_file_or_standard_input_in_any_encoding(encoding, tmp_path):
    saved = (DATA / "forms/ok-09-russian-trefy.txt").read_text("utf-8").encode(encoding)
    (tmp_path / "board").write_bytes(saved)
    for body in body_of("inspect", tmp_path / "board"), body_of("inspect", "-", stdin=saved):
        assert read_position(body["position"]).position == deal(1)


def test_a_saved_answer_keeps_its_rules_unless_a_flag_overrides_them():
    saved = run("deal", 1, "--game", "bakers_game", "--json").stdout
    assert json.loads(saved) == json.loads(encode(deal_json(1, Rules("bakers_game"))))
    rules = body_of("inspect", "-", "--cells", 5, stdin=saved)["rules"]
    assert rules["game"] == "bakers_game"
    assert rules["cells"] == 5


def test_another_game_for_a_saved_answer_brings_that_games_defaults():
    saved = run("deal", 1, "--take-back", "--json").stdout
    rules = body_of("inspect", "-", "--game", "bakers_game", stdin=saved)["rules"]
    assert Rules(**rules) == Rules("bakers_game", take_back=True)


def test_deal_writes_the_standard_format_to_a_pipe():
    assert run("deal", 617).stdout == write_board(deal(617))


def test_language_follows_the_locale_unless_told():
    assert "Решено за" in run("solve", 1, LC_ALL="ru_RU.UTF-8").stdout
    assert "Solved in" in run("solve", 1, "--lang", "en", LC_ALL="ru_RU.UTF-8").stdout
    assert "Файл" in run("solve", "absent.txt", "--lang", "ru").stderr


def test_scan():
    rows = list(csv.reader(run("scan", 11981, 11983, "--jobs", 1).stdout.splitlines()))
    assert rows[0] == ["deal", "verdict", "length"]
    assert rows[2] == ["11982", "unsolvable", ""]
    assert [(row[0], row[1], row[2].isdigit()) for row in rows[1::2]] == [
        ("11981", "solvable", True),
        ("11983", "solvable", True),
    ]


def test_daily_is_the_same_from_the_same_seed():
    span = ["daily", "--from", "2028-02-28", "--days", 3, "--pattern", ",".join(["medium"] * 7)]
    first = run(*span)
    days = json.loads(first.stdout)["days"]
    again = run(*span, "--format", "csv", FREECELL_DAILY_SEED=first.stderr.split()[-1])
    assert [day["date"] for day in days] == ["2028-02-28", "2028-02-29", "2028-03-01"]
    assert [(row["deal"], row["difficulty"]) for row in csv.DictReader(again.stdout.split())] == [
        (str(day["deal"]), "medium") for day in days
    ]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["solve", "absent.txt"], "There is no file absent.txt"),
        (["solve", DATA], "Cannot read"),
        (["solve", ""], "no cards"),
        (["solve", 0], "8589934591"),
        (["solve", "9" * 5000], "no cards"),
        (["solve", DATA / "forms/bad-06-rows-or-columns.txt"], "--layout"),
        (["solve", DATA / "forms/bad-08-five-cells.txt"], "--cells"),
        (["solve", 1, "--time-limit", "nan"], "--time-limit"),
        (["solve", 1, "--game", "eight_off", "--cells", 2], "from 4 to 8"),
        (["solve", 1, "--json", "--boards"], "Choose one"),
        (["hint", 1, "--history", "6a 99"], "Move 2"),
        (["hint", 1, "--history", "[{"], "JSON"),
        (["hint", "-", "--history", "-"], "not both"),
        (["hint", '{"deal": 1, "rules": 5}'], "rules"),
        (["review", 1], "--history"),
        (["verify", 1, "zz"], "zz"),
        (["deal", 2**33], "8589934591"),
        (["scan", 5, 1], "LAST"),
        (["scan", 0, 1], "8589934591"),
        (["daily", "--from", "9999-12-31"], "9999"),
        (["daily", "--pattern", "easy"], "7"),
        (["daily", "--seed", ""], "seed"),
    ],
)
def test_bad_input_names_its_cause(arguments, named):
    result = run(*arguments)
    assert result.exit_code == 2
    assert result.stdout == ""
    assert named in result.stderr


def test_an_error_has_a_json_body_too():
    body = body_of("solve", DATA / "forms/bad-01-duplicate-and-missing.txt")
    assert body["code"] == "duplicate_card"
    assert body["duplicates"] == ["8C"]
    assert body["missing"] == ["8S"]


def test_mid_game_pictures_read_back():
    for position in map(position_of, mid_game_rows()[::5]):
        picture = run("inspect", write_board(position)).stdout.split("\n\n")[0]
        assert read_board(picture).position == position
