"""`max_deal`: random and daily deals for a game that takes only some deal numbers."""

import json
from datetime import date

import pytest
from click.testing import CliRunner

from freecell import Calendar, InvalidGameError, NoDealError, Rules, draw
from freecell.cli import main
from tests.support.contract import problem
from worker.errors import SettingError
from worker.process.settings import Settings

MONDAY = date(2030, 1, 7)


def test_every_deal_of_the_range_can_be_drawn_and_no_other(api):
    assert {draw(max_deal=3).number for _ in range(60)} == {1, 2, 3}
    unchecked = (api.get("/v1/deals/random?max_deal=3&solvable=false") for _ in range(60))
    assert {response.json["deal"] for response in unchecked} == {1, 2, 3}


def test_the_only_deal_of_a_difficulty_is_found(api):
    assert api.get("/v1/deals/random?max_deal=170&difficulty=expert").json["deal"] == 169


def test_a_range_with_no_such_deal_says_so(api):
    refusal = api.get("/v1/deals/random?max_deal=100&difficulty=expert")
    assert "max_deal" in problem(refusal, 422, "too_few_deals")["detail"]
    with pytest.raises(NoDealError, match="Deals 1 to 20 have too few"):
        draw(Rules(cells=0), max_deal=20)


@pytest.mark.parametrize("value", [0, 2**33, 2.5, "many"])
def test_a_wrong_value_is_refused(api, value):
    refusal = problem(api.get(f"/v1/deals/random?max_deal={value}"), 422, "invalid_field")
    assert refusal["field"] == "max_deal"
    with pytest.raises(InvalidGameError, match="max_deal"):
        draw(max_deal=value)


def test_a_range_has_its_own_shelf_unless_it_is_small(make_api):
    api = make_api(stock_size=2, days_ahead=0)
    for highest in (50, 32_000):
        assert api.get(f"/v1/deals/random?max_deal={highest}").json["deal"] <= highest
    [shelf] = api.store.stock.sizes()
    api.run_chores()
    assert shelf.max_deal == 32_000
    assert api.store.stock.sizes()[shelf] == 2
    assert api.get("/v1/deals/random?max_deal=32000").json["deal"] <= 32_000
    assert api.store.stock.sizes()[shelf] == 1


def test_a_calendar_uses_each_deal_of_a_small_range_once_and_then_says_so():
    days = Calendar("seed", max_deal=9).days(MONDAY, 10)
    assert sorted(next(days)[1].number for _ in range(9)) == [*range(1, 10)]
    with pytest.raises(NoDealError, match="raise max_deal"):
        next(days)


def test_the_command_keeps_to_the_range():
    def deals(*more, stdin=""):
        result = CliRunner().invoke(main, ["daily", "--days", "3", "--seed", "s", *more], stdin)
        return sorted(day["deal"] for day in json.loads(result.stdout)["days"])

    assert deals("--max-deal", "32000")[-1] <= 32_000
    assert deals("--max-deal", "5", "--deals", "-", stdin="9\n1\n8\n5\n7\n2") == [1, 2, 5]


def test_the_daily_deal_keeps_to_the_setting(make_api):
    assert make_api(daily_max_deal=1000).get("/v1/daily").json["deal"] <= 1000
    with pytest.raises(SettingError, match="DAILY_MAX_DEAL: must be at least 1000, as no deal"):
        Settings.from_environment({"FREECELL_DAILY_MAX_DEAL": "300"})
