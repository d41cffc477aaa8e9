"""The examples and error codes in docs/boards.md match the code."""

import re

from freecell import read_board
from freecell.notation import bad_boards, write_board
from freecell.notation.document import read_json_card
from tests.support.processes import ROOT

PAGE = (ROOT / "docs/boards.md").read_text("utf-8")


def test_the_examples_are_one_position():
    boards = re.findall(r"(?s)```board\n(.*?)```", PAGE)
    assert len(boards) > 1
    assert {write_board(read_board(board).position) for board in boards} == {boards[0]}


def test_the_spellings_are_one_card():
    spellings = re.search(r"\| Card \|(.*?);", PAGE)[1]
    assert {read_json_card(text, "") for text in re.findall("`(.*?)`", spellings)} == {"TD"}


def test_every_refusal_is_listed():
    source = (ROOT / bad_boards.__file__).read_text("utf-8")
    codes = set(re.findall(r'Error\(\s*"(\w+)"', source))
    assert len(codes) > 10
    assert {code for code in codes if f"`{code}`" not in PAGE} == set()
