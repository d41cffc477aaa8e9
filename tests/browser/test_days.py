"""The page asks the service about a day whenever it opens one, as the day may have changed."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.boards import SHORT_GAME
from tests.browser.dailies import ADMIN_KEY, set_todays_deal

pytestmark = pytest.mark.slow

OTHER_GAME = SHORT_GAME.replace("TH KH JH\n: QH KS", "QH KS\n: TH KH JH")
DAY, NEXT_NOON = "2027-03-01", "2027-03-02T12:00:00Z"


@pytest.fixture
def clock(tmp_path):
    (tmp_path / "clock").write_text(f"{DAY}T12:00:00Z")
    return tmp_path / "clock"


@pytest.fixture
def server(new_service, clock, monkeypatch):
    monkeypatch.setenv("TEST_CLOCK", str(clock))
    return new_service(server="tests.support.clocked_server --port {port}", admin_key=ADMIN_KEY)


@pytest.fixture
def daily(server):
    return set_todays_deal(server)


@pytest.fixture
def player(new_visitor, server, daily):
    visitor = new_visitor(server.url)
    visitor.page.clock.install(time=f"{DAY}T12:00:00Z")
    return visitor.open(daily=daily["date"])


def turn_the_day(player, clock):
    clock.write_text(NEXT_NOON)
    player.page.clock.set_system_time(NEXT_NOON)


def add_player(server, daily, name, elapsed_ms):
    result = {"player": name, "moves": daily["win"], "elapsed_ms": elapsed_ms}
    assert server.post(f"/v1/daily/{DAY}/results", result).ok


def test_the_next_day_shows_the_true_rank(player, server, daily, clock):
    player.page.clock.run_for(9000)
    player.drag_moves(daily["win"])
    expect(player.page.locator("#results-rank")).to_have_text("1 of 1")
    for number in range(5):
        add_player(server, daily, f"other{number}", 5000 if number < 2 else 900_000)
    turn_the_day(player, clock)

    player.reload()
    player.press("Results")

    expect(player.page.locator("#results-rank")).to_have_text("3 of 6")
    expect(player.page.locator("#results-players")).to_have_text("6")


def test_a_tie_for_first_is_called_one(player, server, daily):
    player.page.clock.pause_at(f"{DAY}T13:00:00Z")
    with player.page.expect_request("**/results") as sent:
        player.drag_moves(daily["win"])
    add_player(server, daily, "twin", sent.value.post_data_json["elapsed_ms"])
    player.press("Close")

    player.press("Results")

    expect(player.page.locator("#results-standing")).to_have_text("You share first place.")


@pytest.mark.parametrize("reloads", [False, True])
def test_a_day_that_has_closed_says_so_and_shows_no_clock(player, clock, reloads):
    expect(player.page.get_by_role("timer")).to_be_visible()
    turn_the_day(player, clock)
    if reloads:
        player.reload()

    expect(player.notices).to_contain_text("The deal of March 1 has closed")
    expect(player.page.get_by_role("timer")).to_be_hidden()
    player.press("Today’s deal")
    expect(player.page.locator("#game-name")).to_contain_text("March 2")
    expect(player.notices).not_to_contain_text("has closed")


def test_a_replaced_deal_says_so_at_a_reload_and_shares_its_own_cards(player, server):
    cards = player.table()
    set_todays_deal(server, OTHER_GAME)

    player.reload()

    expect(player.notices).to_contain_text("has been replaced")
    expect(player.page.get_by_role("timer")).to_be_hidden()
    player.press("Share")
    friend = player.open_tab()
    friend.page.goto(player.page.inner_text("#start-link"))
    assert friend.table() == cards


def test_a_refused_win_counts_once_its_deal_is_put_back(player, server, daily):
    player.expect_failed_requests(409)
    set_todays_deal(server, OTHER_GAME)
    player.drag_moves(daily["win"])
    expect(player.dialog).to_contain_text("Not counted")
    set_todays_deal(server)

    player.reload()

    expect(player.notices).to_contain_text("has been sent")
    assert server.get(f"/v1/daily/{DAY}/stats").json()["players"] == 1


def test_untouched_days_are_dropped_before_a_game_with_moves(player, server, daily):
    player.drag_moves(daily["win"][:1])
    player.sees_move_count(1)
    for number in range(1, 12):
        player.open(daily=set_todays_deal(server, day=f"2027-02-{number:02}")["date"])

    player.open(daily=DAY).sees_move_count(1)


def test_each_waiting_result_has_its_own_notice(player, server, daily):
    player.expect_failed_requests("net::ERR_")
    player.page.route(re.compile("/results"), lambda route: route.abort())
    player.drag_moves(daily["win"])
    expect(player.notices).to_contain_text("March 1 is saved")
    example = set_todays_deal(server, OTHER_GAME, track="example")

    player.open(daily=DAY, track="example").drag_moves(example["win"])

    expect(player.notices.get_by_text("is saved here")).to_have_count(2)
