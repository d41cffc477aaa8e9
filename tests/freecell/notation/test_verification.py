"""Verifying solutions in the forms in which they are published."""

import random
import re
import subprocess

import pytest
from click.testing import CliRunner

from freecell import Rules, UnreadableError, deal, read_board, replay, solve, verify, write_board
from freecell.cli.app import main
from freecell.notation import write_moves
from freecell.notation.move_lists import split_moves
from freecell.wire.canonical import read_canonical, write_canonical
from freecell.wire.games import read_game
from freecell.wire.lookups import verification_json
from tests.support.positions import DATA
from tests.support.processes import program


def published(name):
    [file] = (DATA / "published").glob(f"{name}*")
    return file.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "number", "read_as", "won", "length"),
    [
        ("01", 41001, ("windows", "omitted"), True, 36),
        ("02", 41024, ("windows", "omitted"), True, 23),
        ("10", 7301, ("standard", "listed"), False, 4),
        ("11", 7301, ("standard", "omitted"), False, 6),
        ("12", 7301, ("standard", "listed"), True, 97),
        ("17", 7301, ("standard", "listed"), True, 97),
    ],
)
def test_a_published_text_needs_no_flag(name, number, read_as, won, length):
    checked = verify(deal(number), published(name))
    assert checked.read_as == read_as
    assert checked.won == won
    assert checked.warnings == ()
    assert len(checked.history.entries) == length


@pytest.mark.parametrize("flags", ["-m", "-m -sn", "-m -snx", "-p -t -sam", "-p -t -sam -sn"])
def test_all_that_freecell_solver_prints_is_accepted(flags):
    command = [program("fc-solve", "freecell-solver-bin"), "-l", "lg", *flags.split(), "-"]
    for number in range(1, 21):
        board = write_board(deal(number))
        printed = subprocess.run(command, input=board, capture_output=True, text=True, check=True)
        checked = verify(deal(number), printed.stdout)
        assert checked.won is True, number
        assert checked.read_as.auto_moves == "listed", number


def test_a_win_with_no_lengths_is_found_and_one_that_is_cut_short_is_not():
    for number in range(1, 31):
        bare = re.sub(r"v\w", "", write_moves(solve(deal(number)).turns)).split()
        assert verify(deal(number), " ".join(bare)).won
        wrong = verify(deal(number), " ".join(bare[:-1]))
        assert wrong.won is False
        assert wrong.read_as == ("standard", "omitted")


def test_a_wrong_solution_fails_as_usual_and_points_to_the_reading_that_gets_furthest():
    checked = verify(deal(41024), published("02").replace("1d 1h", "1d 1d"))
    assert checked.read_as == ("standard", "omitted")
    assert checked.history is None
    [suggestion] = checked.warnings
    assert suggestion.params == {"dialect": "windows", "auto_moves": "omitted", "legal": 22}


@pytest.mark.parametrize("chosen", [{"dialect": "standard"}, {"auto_moves": "omitted"}], ids=str)
def test_options_that_the_caller_chose_are_not_overridden(chosen):
    checked = verify(deal(41001), published("01"), **chosen)
    assert not checked.won
    assert "windows and auto_moves omitted, these moves win" in checked.warnings[0].detail()


def test_move_objects_are_read_in_one_way_only():
    moves = [entry.turn.move for entry in verify(deal(7301), published("12")).history.entries]
    checked = verify(deal(7301), moves)
    assert checked.read_as == ("standard", "omitted")
    assert checked.warnings == ()


@pytest.mark.parametrize(
    "heading",
    [
        "Game #7301\n",
        "Solution for deal 12, in 3 moves:\n\n",
        "Решение: ",
        "7301\n",
        "17: ",
        "7301, 3, ",
        "12, 3,\n",
        "3\n",
        "Deal 7301: 3 moves\nby somebody\n",
        "#7301 Attempt: 1\n",
    ],
)
def test_a_heading_is_skipped(heading):
    assert split_moves(heading + "64 61 8a") == ["64", "61", "8a"]


@pytest.mark.parametrize(
    "text", ["oops 64 61 8a", "64 oops 8a\n86", "64\noops\n61", "oops", "97 64"]
)
def test_a_typo_is_not_taken_for_a_heading(text):
    with pytest.raises(UnreadableError):
        verify(deal(7301), text)


def test_the_first_two_moves_between_commas_are_not_taken_for_a_heading():
    assert split_moves("12, 13, 8a") == ["12", "13", "8a"]


def test_r_is_any_cell():
    assert write_moves(entry.turn for entry in replay(deal(7301), published("11")).entries) == (
        "64 61 8a 86 62 6b"
    )
    assert replay(deal(7301), "6r 6r r4 r1").position == replay(deal(7301), "64 61").position
    assert verify(deal(7301), "6r r2").error.code == "which_cell"


def test_the_error_for_f_as_a_foundation_suggests_h():
    assert verify(deal(7301), published("16")).error.detail().endswith("a foundation is h")
    assert verify(deal(7301, Rules(cells=6)), "6F").error is None


def test_an_ambiguous_history_gets_a_warning_and_is_not_reinterpreted():
    body = {"deal": 41001, "history": published("03-history")}
    meant = read_board(published("03-right")).position
    unsure, standard, windows = (
        read_game(body | {"dialect": dialect}) for dialect in (None, "standard", "windows")
    )
    assert unsure.position == standard.position != windows.position == meant
    assert [warning.code for warning in unsure.warnings] == ["dialect_matters"]
    assert standard.warnings == windows.warnings == ()


@pytest.mark.parametrize(("number", "name"), [(41001, "01"), (41024, "02")])
def test_a_job_keeps_what_a_history_meant(number, name):
    moves = split_moves(published(name))
    game = read_game({"deal": number, "history": moves[:-1], "dialect": "windows"})
    assert (
        read_canonical(write_canonical(game, with_past=True)).past.history() == game.past.history()
    )


def test_a_job_keeps_the_warnings():
    game = read_game({"deal": 41001, "history": published("03-history")})
    [warning] = read_canonical(write_canonical(game, with_past=False)).warnings
    assert warning.code == "dialect_matters"


def test_whatever_wins_in_a_reading_wins_when_that_reading_is_named():
    rng = random.Random(1)
    for _ in range(30):
        number = rng.randrange(1, 10**6)
        moves = write_moves(solve(deal(number, Rules(autoplay=rng.choice(["off", "safe"])))).turns)
        body = {"deal": number, "moves": re.sub(r"v\w", "", moves)}
        found = verification_json(body)
        assert found["won"]
        assert verification_json(body | found["read_as"]) == found


@pytest.mark.parametrize(
    ("moves", "code", "warned"),
    [("# Nothing\n", 0, "holds no moves"), ("64", 0, ""), ("62", 1, "")],
)
def test_the_command_warns_of_no_moves_and_can_require_a_win(moves, code, warned):
    def run(text, *flags):
        return CliRunner().invoke(main, ["verify", "7301", "--lang", "en", *flags], text)

    result = run(moves)
    assert bool(result.stderr) == bool(warned)
    assert result.exit_code == code
    assert warned in result.stderr
    assert [run(text, "--must-win").exit_code for text in (moves, published("12"))] == [1, 0]
