"""The formats of the file that `batch` and `daily --deals` read."""

import json
import tracemalloc

import pytest

from freecell.cli import deal_files
from freecell.cli.deal_files import read_deals
from tests.freecell.cli.test_batch import run, table

VERDICTS = ["solvable", "unsolvable", "solvable"]
NUMBERS, NAMES = ["7301", "11982", "41001"], ["L1", "L2", "L3"]
FILES = {
    "numbers": ("7301\n11982\n41001", NUMBERS),
    "numbers under a title": ("My levels of 2027\n\n7301\n 11 982\n\n#41001\n", NUMBERS),
    "numbers with empty columns": (";7301;\n;;\n;11982;\n;41001;\n", NUMBERS),
    "commas": ("id,deal\nL1,7301\nL2,11982\nL3,41001\n", NAMES),
    "semicolons": ("sep=;\nID;Deal\nL1;7301,0\nL2;11.982\nL3;41001\n", NAMES),
    "tabs": ("\tDeal number\tName\n\t7301\tL1\n\t11982\tL2\n\t41001\tL3\n", NAMES),
    "a title, blank rows and notes": (
        'Levels,,\n,,\nnote,id,deal\n"two\nlines",L1,7301\n,,\n,L2,"11,982"\nx,L3,41001.0\n',
        NAMES,
    ),
    "two files joined": ("id,deal\nL1,7301\ndeal,id\n11982,L2\n41001,L3\n", NAMES),
    "an array of numbers": ('[7301, "11982", 41001]', NUMBERS),
    "an array under a comment": ('// week one\n[{"deal": 7301},\n 11982, 41001]', NUMBERS),
    "rules as pandas writes them": ("deal,cells\n7301,4.0\n11982,\n41001,5.0\n", NUMBERS),
    "an array of objects": (
        json.dumps(
            [{"id": a, "deal": int(b)} for a, b in zip(NAMES, NUMBERS, strict=True)], indent=1
        ),
        NAMES,
    ),
    "lines from a spreadsheet": (
        '{"id": "L1", "deal": "7301"}\n{"id": "L2", "deal": 11982.0}\n'
        '{"id": "L3", "deal": 41001, "note": "weekend"}\n',
        NAMES,
    ),
}


def batch(stdin):
    return run("batch", "-", "--jobs", 1, stdin=stdin)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_verdicts(tmp_path, name, encoding):
    text, ids = FILES[name]
    (tmp_path / "deals").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    for result in batch(text), run("batch", tmp_path / "deals", "--jobs", 1, stdin=""):
        assert result.stderr == ""
        assert result.exit_code == 0
        assert [tuple(row[:2]) for row in table(result)[1:]] == [*zip(ids, VERDICTS, strict=True)]


def test_the_output_of_scan_is_read():
    scanned = run("scan", 11981, 11983, "--jobs", 1, stdin="")
    assert table(batch(scanned.stdout))[1:] == table(scanned)[1:]


@pytest.mark.parametrize("form", ["json", "csv"])
def test_the_output_of_daily_is_read(form):
    week = ["daily", "--from", "2030-01-07", "--days", 3, "--seed", "s"]
    deals = {day["deal"] for day in json.loads(run(*week, stdin="").stdout)["days"]}
    written = run(*week, "--format", form, stdin="").stdout
    again = json.loads(run(*week, "--deals", "-", stdin=written).stdout)["days"]
    assert {day["deal"] for day in again} == deals


def test_an_id_that_we_escaped_is_not_escaped_twice():
    assert [row[0] for row in table(batch("id,deal\n'007,1\n'tis,2"))[1:]] == ["'007", "''tis"]


def test_a_column_that_names_a_rule_applies():
    rows = table(batch("deal,cells,Take back\n11982,,FALSE\n11982,5,\n"))[1:]
    assert [row[1] for row in rows] == ["unsolvable", "solvable"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1\n73o1", "Line 2: 73o1 is not a deal number"),
        ("1\n617.000", "Line 2: 617.000 is not a deal number"),
        ("1\n8.59E+09", "Line 2: 8.59E+09 is not a deal number"),
        ("1\nL2,5", "Line 2: The row has several values"),
        ("1\n11,982", "Line 2: The row has several values. Write a number as 11982"),
        ("id,deal\na,1\nb,11,982", "Line 3: The row has more values than headings"),
        ('id,deal\na,1\n"b,2\nc,3', "Line 3: A quotation mark"),
        ("id,deal\na,1\nb,", "Line 3: The row has no deal"),
        ("id,deal\na,1\nTotal,1", "Line 3: The row is a total"),
        ("[1, 2.125]", "Entry 2: 2.125 is not a deal number"),
        ('{"deal": 1}\n{"deal": 1, "cells": 2}', "Line 2: Unknown field: cells"),
    ],
)
def test_a_doubtful_entry_is_reported_with_its_place_and_cause(text, cause):
    result = batch(text)
    assert result.exit_code == 2
    assert len(table(result)) == 2
    assert cause in result.stderr


@pytest.mark.parametrize("text", ["", "\n \n", "\ufeff", "[]", "id,deal\n,\n"])
def test_a_file_with_no_deals_says_so(text):
    for result in batch(text), run("daily", "--deals", "-", "--seed", "s", stdin=text):
        assert result.exit_code == 2
        assert result.stdout == ""
        assert "has no deals" in result.stderr


@pytest.mark.parametrize(("head", "line"), [("", "1"), ("id,deal", "a,1"), ("", '{"deal": 1}')])
def test_a_file_is_kept_as_its_text_and_not_as_its_entries(tmp_path, head, line):
    size = (tmp_path / "deals").write_text("\n".join([head, *[line] * 10_000]))
    read_deals(str(tmp_path / "deals"))  # The first call imports the decoder.
    tracemalloc.start()
    entries, total = read_deals(str(tmp_path / "deals"))
    tracemalloc.reset_peak()
    assert sum(1 for _ in entries) == total == 10_000
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert most < size + 100_000


def test_a_file_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(deal_files, "_MAX_MEGABYTES", 1)
    assert "over 1 MB" in batch("1\n" * (2**19 + 1)).stderr


def test_utf_16_without_its_mark_is_refused_with_the_cause():
    assert "Save it as text in UTF-8" in batch("1\n2\n".encode("utf-16-le")).stderr


def test_text_above_an_array_is_named_as_the_fault():
    assert "JSON breaks off or goes wrong at line 1" in batch('Week one\n[{"deal": 1}]').stderr
