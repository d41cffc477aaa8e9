from itertools import zip_longest

import pytest

import freecell
from freecell import InvalidGameError, Rules, deal
from freecell.search.scan import scan


@pytest.mark.parametrize(
    ("number", "first_column"),
    [
        (1, "JD KD 2S 4C 3S 6D 6S"),
        (2_147_483_648, "QH 3H 7D 4D TS QD 6D"),
        (4_294_967_296, "TS 3S KC 4H 9H 3H 4D"),
        (8_589_934_591, "TC 8S 8C 6C 5H 5C 9C"),
    ],
)
def test_each_range_of_numbers_deals_the_published_cards(number, first_column):
    assert " ".join(deal(number).columns[0]) == first_column


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (8, ("6S", None, "9C", None, "2H", None, "6H", None)),
        (7, ("6S", None, "9C", None, "2H", None, "6H")),
        (5, ("6S", "9C", "2H", "6H", None)),
    ],
)
def test_eight_off_deals_its_last_cards_into_cells(cells, expected):
    position = deal(1, Rules("eight_off", cells=cells))
    assert position.cells == expected
    assert {len(column) for column in position.columns} == {6}


def test_seahaven_towers_deals_as_pysolfc_does():
    position = deal(617, Rules("seahaven_towers"))
    assert " ".join(position.columns[0]) == "7D QD 6S 4D 4S"
    assert position.cells == (None, "KC", "4H", None)
    assert [len(column) for column in position.columns] == [5] * 10


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (Rules("seahaven_towers", cells=3), (None, "KC", "4H")),
        (Rules("seahaven_towers", cells=2), ("KC", "4H")),
        (Rules("seahaven_towers", cells=1, dealt_to_cells=1), ("4H",)),
        (Rules("seahaven_towers", dealt_to_cells=0), (None,) * 4),
        (Rules("eight_off", cells=3, dealt_to_cells=2), ("KC", "4H", None)),
        (Rules(dealt_to_cells=2), ("KC", "4H", None, None)),
    ],
)
def test_the_last_cards_go_to_the_presets_cells_or_else_to_the_first(rules, expected):
    assert deal(617, rules).cells == expected


@pytest.mark.parametrize("columns", range(4, 11))
def test_every_width_deals_the_same_cards_row_by_row(columns):
    def in_rows(position):
        return [card for row in zip_longest(*position.columns) for card in row if card]

    position = deal(617, Rules(columns=columns))
    assert len(position.columns) == columns
    assert in_rows(position) == in_rows(deal(617))


@pytest.mark.parametrize("number", [0, -1, 2**33, 1.0, True, "1", None])
def test_other_numbers_are_refused(number):
    with pytest.raises(InvalidGameError) as refusal:
        deal(number)
    assert refusal.value.code == "invalid_deal"


@pytest.mark.parametrize("game", ["freecell", "eight_off", "seahaven_towers"])
@pytest.mark.parametrize("first", [1, 2**31 - 2, 2**32 - 2, 2**33 - 4])
def test_the_kernel_deals_the_same_cards(game, first):
    rules = Rules(game)
    rows = [row for batch in scan(first, first + 3, rules, jobs=1) for row in batch]
    assert [row.length for row in rows] == [
        freecell.solve(deal(number, rules), "fast").length for number in range(first, first + 4)
    ]
