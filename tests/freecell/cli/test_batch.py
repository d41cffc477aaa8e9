"""`freecell batch`, and `freecell daily` from the same kind of file."""

import csv
import io
import json
import random
from itertools import count, islice

import pytest
from click.testing import CliRunner

import freecell
from freecell import Position, Rules, deal, solve, write_board
from freecell.cli import main
from freecell.game.cards import DECK
from freecell.wire.parts import position_json


def shuffled_board(seed):
    cards = random.Random(seed).sample(DECK, len(DECK))
    return Position([cards[index::8] for index in range(8)])


def lines(*entries):
    return "".join(json.dumps(entry, ensure_ascii=False) + "\n" for entry in entries)


def run(*arguments, stdin):
    return CliRunner().invoke(main, [*map(str, arguments), "--lang", "en"], stdin)


def table(result):
    return list(csv.reader(io.StringIO(result.stdout_bytes.decode(), newline="")))


@pytest.mark.parametrize("jobs", [1, 2])
def test_rows_come_in_order_and_agree_with_solve(tmp_path, jobs):
    boards = [shuffled_board(seed) for seed in range(450)]
    file = tmp_path / "boards.jsonl"
    file.write_text(
        lines(
            *({"id": f"b{n}", "position": position_json(board)} for n, board in enumerate(boards))
        )
    )
    result = run("batch", file, "--jobs", jobs, stdin="")
    expected = [
        [f"b{n}", "solvable", str(solve(board, "fast").length)] for n, board in enumerate(boards)
    ]
    assert result.exit_code == 0
    assert table(result) == [["id", "verdict", "length"], *expected]


def test_each_line_has_its_own_form_and_rules_and_may_be_rated():
    sent = lines(
        {"id": "text", "position": write_board(deal(1))},
        {"id": 7, "deal": 11982},
        {"deal": 11982, "rules": {"cells": 5}},
    )
    header, first, lost, five_cells = table(run("batch", "-", "--rate", "--jobs", 1, stdin=sent))
    rating = freecell.rate(deal(1))
    assert header == ["id", "verdict", "length", "cells_needed", "difficulty", "score", "par"]
    assert first[3:6] == [str(rating.cells_needed), rating.difficulty, str(rating.score)]
    assert first[6] == str(rating.length)
    assert lost == ["7", "unsolvable", "", "", "", "", ""]
    assert five_cells[0] == "3"
    assert five_cells[3] == "5"
    assert five_cells[4] == "expert"
    assert table(run("batch", "-", "--cells", 5, "--jobs", 1, stdin=sent))[2][1] == "solvable"


@pytest.mark.parametrize("rate", [[], ["--rate"]])
@pytest.mark.parametrize("rules", [Rules(), Rules("bakers_game", autoplay="off")], ids=str)
def test_scan_and_batch_give_the_same_table_with_a_win_for_each_deal(rules, rate):
    flags = ["--solution", *rate, "--game", rules.game, "--autoplay", rules.autoplay]
    header, *rows = table(run("scan", 11975, 11984, *flags, stdin=""))
    numbers = "\n".join(map(str, range(11975, 11985)))
    assert table(run("batch", "-", "--jobs", 1, *flags, stdin=numbers))[1:] == rows
    assert header[-2:] == ["par" if rate else "length", "solution"]
    assert {row[1] for row in rows} == {"solvable", "unsolvable"}
    for number, verdict, *_, length, solution in rows:
        start = deal(int(number), rules)
        assert len(solution.split()) == int(length or 0)
        assert freecell.replay(start, solution).position.won == (verdict == "solvable")
        if rate and length:
            assert int(length) == freecell.rate(start).length


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"id": "a", "deal": 1', "one whole JSON object"),
        ("[1]", "one whole JSON object"),
        ('{"deal": 1, "rule": {}}', "Unknown field: rule"),
        ('{"deal": 0}', "A deal number"),
        ('{"id": "a"}', "exactly one of deal and position"),
        ('{"id": [], "deal": 1}', "id must be"),
        ('{"deal": 1, "rules": {"runs": "x"}}', "rules.runs must be"),
        ('{"deal": 1, "id": "' + "x" * 300_000 + '"}', "id must be"),
    ],
    ids=lambda text: text[:30],
)
def test_an_invalid_line_is_reported_and_skipped(bad, cause):
    result = run("batch", "-", "--jobs", 1, stdin=f'{{"deal": 1}}\n\n{bad}\n{{"deal": 2}}')
    assert result.exit_code == 2
    assert [row[0] for row in table(result)] == ["id", "1", "4"]
    [message] = result.stderr.splitlines()
    assert message.startswith("freecell: Line 3: ")
    assert cause in message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1251"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding, ending):
    text = lines({"id": "Уровень 1", "deal": 1}, {"id": "b", "deal": 2}).replace("\n", ending)
    (tmp_path / "deals").write_bytes(text.encode(encoding))
    for source, stdin in ((tmp_path / "deals", b""), ("-", text.encode(encoding))):
        result = run("batch", source, "--jobs", 1, stdin=stdin)
        assert result.exit_code == 0
        assert [row[0] for row in table(result)] == ["id", "Уровень 1", "b"]


def test_an_id_stays_text_in_a_spreadsheet():
    kept = ["level-1", "617", 'a,"b"', "two\nlines", "a;=1", "1st", "e5", "3f2a-11"]
    marked = ["=1+1", "+1", "-1", "@A1", " =1", "\t=1", "'x", "007", "1e5", "1.10", "1-2", "3/4"]
    marked += ["1234567890123456789", "2027-01-01", "12:30", "5%", "MARCH1", "2 sep", "TRUE"]
    sent = lines(*({"id": name, "deal": 1} for name in kept + marked))
    result = run("batch", "-", "--jobs", 1, stdin=sent)
    assert [row[0] for row in table(result)[1:]] == kept + [f"'{name}" for name in marked]
    assert '"a;=1"' in result.stdout


def test_the_library_reads_only_a_little_ahead():
    numbers = count(1)
    rows = freecell.batch((deal(number) for number in numbers), rate=True, jobs=2)
    first, second = islice(rows, 2)
    rows.close()
    assert first.length == solve(deal(1), "fast").length
    assert second.score == freecell.rate(deal(2)).score
    assert next(numbers) < 200


OWN_DEALS = lines(
    *({"id": f"own-{n}", "position": position_json(shuffled_board(n))} for n in range(40))
)
WEEK = ["daily", "--from", "2030-01-07", "--days", 7, "--deals", "-"]


def test_a_calendar_is_made_of_a_games_own_deals():
    pattern = ["easy", "medium", "hard", "medium", "easy", "medium", "medium"]
    made = run(*WEEK, "--seed", "s", "--pattern", ",".join(pattern), stdin=OWN_DEALS * 2)
    days = json.loads(made.stdout)["days"]
    assert [day["difficulty"] for day in days] == pattern
    assert len({day["label"] for day in days}) == 7
    for day in days:
        board = shuffled_board(int(day["label"].removeprefix("own-")))
        assert day["deal"] is None
        assert day["numbering"] is None
        assert day["position"] == position_json(board)
        assert day["par"] == freecell.rate(board).length
        assert day["rules"]["game"] == Rules().game


def test_the_seed_decides_a_calendar_of_own_deals():
    first, again, other = (
        table(run(*WEEK, "--seed", seed, "--format", "csv", stdin=OWN_DEALS)) for seed in "aab"
    )
    assert first == again != other
    assert first[0] == ["date", "deal", "difficulty", "cells_needed", "par", "score", "label"]


def test_a_file_that_runs_out_says_for_which_day():
    result = run(*WEEK, "--seed", "s", stdin=lines({"deal": 1}, {"deal": 11982}, {"deal": 2}) + "x")
    assert result.exit_code == 2
    assert result.stdout == ""
    assert "Line 4" in result.stderr
    assert "2030-01-09" in result.stderr
