"""Following the command's advice wins across separate runs, whatever state its cache is in."""

import json
import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from freecell import Rules, deal, replay, solve, write_board
from freecell.cli import main
from freecell.cli.line_cache import LineCache, cache_path, continuations
from freecell.coach.lines import StoredLine
from freecell.wire.moves import read_moves
from tests.freecell.coach.support import shuffled

LOOPING_RULES = Rules(cells=3, runs="single")  # Separate searches of deal 109 go in a circle.
LOOPING_FLAGS = ["--cells", 3, "--runs", "single"]


def run(*arguments):
    arguments = [*map(str, arguments), "--lang", "en"]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def body_of(*arguments):
    result = run(*arguments, "--json")
    assert result.stderr == ""
    return json.loads(result.stdout)


def test_hints_fed_back_as_history_win_after_one_search():
    history, answers = [], []
    while not answers or answers[-1]["moves_left"]:
        assert len(answers) < 150
        answers.append(body_of("hint", 109, *LOOPING_FLAGS, "--history", " ".join(history)))
        history.append(answers[-1]["move"]["notation"])
    assert replay(deal(109, LOOPING_RULES), " ".join(history)).position.won
    assert [answer["search"]["cached"] for answer in answers].count(False) == 1


@pytest.mark.parametrize(
    ("rules", "flags"), [(LOOPING_RULES, LOOPING_FLAGS), (Rules(), [])], ids=["single", "standard"]
)
def test_mixed_commands_win_after_one_search_when_the_player_sends_only_the_board(rules, flags):
    rng, position, cached = random.Random(1), deal(109, rules), []
    commands = [["hint"], ["rescue"], ["solve"], ["solve", "--single-cards"]]
    while not (position.won or position.can_finish):
        assert len(cached) < 150
        position = shuffled(position, rng)
        body = body_of(*rng.choice(commands), write_board(position), *flags)
        moves = body.get("moves") or [body["move"]]
        position = replay(position, read_moves(moves[: rng.randint(1, 3)])).position
        cached.append(body["search"]["cached"])
    assert cached == [False] + [True] * (len(cached) - 1)


def test_a_hint_continues_from_the_middle_of_a_supermove_that_was_split_up():
    whole = body_of("solve", 617, "--no-cache")["moves"]
    first_run = next(index for index, move in enumerate(whole) if len(move["cards"]) > 1)
    singles = body_of("solve", 617, "--single-cards")["notation"].split()
    hint = body_of("hint", 617, "--history", " ".join(singles[: first_run + 1]))
    assert hint["search"]["cached"] is True
    assert hint["move"]["notation"] == singles[first_run + 1]


@pytest.mark.parametrize("command", ["hint", "rescue"])
def test_a_hint_continues_the_win_that_an_undo_began(command):
    history = ["57", "3a", "3b", "75", "26"]
    undo = body_of(command, 904015, "--history", " ".join(history))["undo"]
    moves = undo["rescue"]["moves"] if undo["rescue"] else [undo["better_move"]]
    history[-undo["count"] :] = [move["notation"] for move in moves]
    hint = body_of("hint", 904015, "--history", " ".join(history))
    assert hint["search"]["cached"] is True
    assert hint["moves_left"] == undo["moves_left"] - len(moves)


def test_a_position_that_no_advice_led_to_is_answered_as_without_a_cache():
    before = run("solve", 617, "--effort", "fast").stdout
    assert run("solve", 617).stdout != before
    assert run("solve", 617, "--effort", "fast").stdout == before
    assert not body_of("hint", 617)["search"]["cached"]


def test_no_cache_neither_writes_nor_reads():
    first = body_of("hint", 617, "--no-cache")["move"]["notation"]
    assert not cache_path().parent.exists()
    run("hint", 617)
    assert not body_of("hint", 617, "--history", first, "--no-cache")["search"]["cached"]


def overwrite_with_junk(path):
    path.write_bytes(b"junk" * 2000)


def cut_in_half(path):
    path.write_bytes(path.read_bytes()[:5000])


def replace_the_folder_with_a_file(path):
    path.unlink()
    path.parent.rmdir()
    path.parent.touch()


def replace_with_a_folder(path):
    path.unlink()
    path.mkdir()


@pytest.mark.parametrize(
    ("damage", "heals"),
    [
        (overwrite_with_junk, True),
        (cut_in_half, True),
        (replace_the_folder_with_a_file, False),
        (replace_with_a_folder, False),
    ],
)
def test_an_unusable_cache_gives_the_same_answer_and_one_warning(damage, heals):
    expected = run("hint", 617).stdout
    damage(cache_path())
    result = run("hint", 617)
    assert result.exit_code == 0
    assert result.stdout == expected
    [warning] = result.stderr.splitlines()
    assert warning.startswith(f"freecell: Warning: Cannot use the cache {cache_path()} (")
    assert (run("hint", 617).stderr == "") == heals


@pytest.mark.parametrize(
    "change",
    ["moves = '!'", "moves = 'KD-h'", "moves = ''", "moves = x'00'", "thoroughness = 'high'"],
)
def test_a_wrong_entry_is_not_believed_and_does_not_block_the_right_one(change):
    second = ["hint", 617, "--history", body_of("hint", 617)["move"]["notation"]]
    with closing(sqlite3.connect(cache_path())) as database, database:
        database.execute(f"UPDATE lines SET {change}")
    body = body_of(*second)
    assert body["verdict"] == "solvable"
    assert body["search"]["cached"] is False
    run("hint", 617)
    assert body_of(*second)["search"]["cached"]


@pytest.mark.parametrize("setting", ["", "relative"])
def test_without_a_usable_setting_the_cache_is_in_the_home_folder(monkeypatch, tmp_path, setting):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", setting)
    assert cache_path() == Path(tmp_path, ".cache/freecell/lines-2.sqlite3")


def saved_win(number, effort="fast", thoroughness=0):
    """The position after the first move of a deal's win, and what a `solve` would save."""
    win = solve(deal(number), effort)
    return win.turns[0].after, continuations(
        deal(number), StoredLine.of(win.line, thoroughness), 999
    )


def test_the_shorter_line_and_the_higher_thoroughness_are_kept():
    cache, position = LineCache(cache_path(), pytest.fail), deal(617)
    long, short = (StoredLine.of(solve(position, effort).line, 0) for effort in ("fast", "normal"))
    for line in (long._replace(thoroughness=7), short, long):
        cache.save([(position.key, line)])
    assert cache.load(position) == short._replace(thoroughness=7)


def test_the_oldest_lines_are_evicted():
    cache = LineCache(cache_path(), pytest.fail, max_bytes=100_000)
    (in_use, its_lines), *others = (saved_win(number) for number in range(1, 25))
    cache.save(its_lines)
    for _, lines in others:
        cache.save(lines)
        assert cache.load(in_use)
        cache.save(its_lines[:1])
    assert [bool(cache.load(others[index][0])) for index in (0, -1)] == [False, True]
    assert cache_path().stat().st_size < 150_000


def test_concurrent_runs_all_save_their_lines():
    wins, warnings = [saved_win(number) for number in range(1, 17)], []

    def save_and_load(win):
        cache = LineCache(cache_path(), warnings.append)
        cache.save(win[1])
        return cache.load(win[0])

    with ThreadPoolExecutor(8) as pool:
        loaded = list(pool.map(save_and_load, wins))
    assert loaded == [lines[0][1] for _, lines in wins]
    assert warnings == []
