"""The daily deal's clock and its result."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.boards import SHORT_GAME
from tests.browser.dailies import ADMIN_KEY, LABEL, set_todays_deal
from tests.browser.visitor import piles_of

pytestmark = pytest.mark.slow


@pytest.fixture
def own_service(new_service):
    """A server for one test, because a day's results cannot be removed."""
    return new_service(admin_key=ADMIN_KEY)


@pytest.fixture
def short_daily(own_service):
    return set_todays_deal(own_service)


@pytest.fixture
def player(new_visitor, own_service, short_daily):
    """A visitor who has opened the short daily deal, and whose clock the test can advance."""
    visitor = new_visitor(own_service.url)
    visitor.page.clock.install()
    return visitor.open(deal=1).open_daily(short_daily)


def add_players(service, daily, count):
    """Record wins by other players, who each took two hours."""
    for number in range(count):
        result = {"player": f"other{number}", "moves": daily["win"], "elapsed_ms": 7_200_000}
        assert service.post(f"/v1/daily/{daily['date']}/results", result).ok


def stats(service, daily):
    return service.get(f"/v1/daily/{daily['date']}/stats").json()


def close_the_day(player):
    """Make the server seem to refuse every result as too late."""
    closed = {"status": 422, "code": "day_closed", "detail": "That day is over"}
    player.expect_failed_requests(422)
    player.page.route("**/results", lambda route: route.fulfill(status=422, json=closed))


def seconds_on(clock):
    minutes, seconds = clock.inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def test_a_win_is_timed_and_stays_counted_after_undo_reload_and_the_days_end(
    player, own_service, short_daily
):
    add_players(own_service, short_daily, 3)
    clock = player.page.get_by_role("timer")
    expect(player.details).to_contain_text(LABEL)
    expect(player.verdict).to_be_hidden()
    expect(clock).not_to_contain_class("stopped")
    player.page.clock.run_for(2500)
    player.reload()
    assert seconds_on(clock) > 1

    player.drag_moves(short_daily["win"])

    expect(player.dialog).to_contain_text("Counted")
    expect(player.dialog).to_contain_text("Faster than 100% of the other players who had no help")
    expect(player.page.locator("#results-rank")).to_have_text("1 of 4")
    bars = player.dialog.get_by_role("listitem")
    expect(bars.filter(has_text="You")).to_have_attribute("aria-label", re.compile(": 1 player$"))
    expect(bars.last).to_have_attribute("aria-label", re.compile(": 3 players$"))
    player.press("Close")
    player.press("Undo")

    def check_results():
        player.press("Results")
        expect(player.page.locator("#results-status")).to_have_text("Counted")
        expect(player.page.locator("#results-players")).to_have_text("4")
        expect(player.dialog.get_by_text("You", exact=True)).to_be_visible()
        player.press("Close")

    check_results()
    player.reload()
    check_results()
    close_the_day(player)
    check_results()


def test_a_hint_in_another_tab_makes_the_result_assisted(player, own_service, short_daily):
    add_players(own_service, short_daily, 2)
    other_tab = player.open_tab().open()
    other_tab.press("Hint")
    other_tab.sees_message("hint")
    player.page.bring_to_front()

    player.drag_moves(short_daily["win"])

    expect(player.dialog).to_contain_text("Nobody else has finished with help. 2 players have")
    assert stats(own_service, short_daily)["assisted"]["players"] == 1


@pytest.mark.parametrize("then", ["stays", "reloads"])
def test_a_win_during_an_outage_is_sent_when_the_server_is_back(
    player, own_service, short_daily, then
):
    player.expect_failed_requests("net::ERR_")
    with player.page.expect_response(lambda response: offers_last_move(response, short_daily)):
        player.drag_moves(short_daily["win"][:-1])
    own_service.api.kill()
    player.drag_moves(short_daily["win"][-1:])
    player.sees_message("won")
    expect(player.notices).to_contain_text("will be sent")
    player.press("New deal")
    player.press("Restart this deal")
    if then == "reloads":
        player.page.goto("about:blank")

    own_service.api.start()
    if then == "reloads":
        player.go(deal=2)

    expect(player.notices).to_contain_text("has been sent")
    assert stats(own_service, short_daily)["players"] == 1
    player.notices.get_by_role("button", name="Results").click()
    expect(player.dialog).to_contain_text("Nobody else has finished yet")


def test_a_win_that_waited_for_a_key_is_sent_when_the_key_is_entered(
    player, own_service, short_daily
):
    player.expect_failed_requests("net::ERR_", 401)
    with player.page.expect_response(lambda response: offers_last_move(response, short_daily)):
        player.drag_moves(short_daily["win"][:-1])
    own_service.api.kill()
    player.drag_moves(short_daily["win"][-1:])
    expect(player.notices).to_contain_text("will be sent")
    own_service.api.env["FREECELL_API_KEYS"] = "new"
    with player.page.expect_response(
        lambda response: response.url.endswith("results") and response.status == 401
    ):
        own_service.api.start()
    expect(player.dialog).to_contain_text("needs a key")
    player.press_keys("Escape")
    player.page.clock.run_for(11_000)  # Any retry that was already planned.
    player.press_keys("Escape")

    player.press("Review")
    player.enter_key("new")

    expect(player.notices).to_contain_text("has been sent")


def offers_last_move(response, daily):
    """Whether this is the answer of /v1/inspect for the position before the winning move."""
    if not response.url.endswith("inspect"):
        return False
    return any(move["auto"] == daily["win"][-1]["auto"] for move in response.json()["legal_moves"])


@pytest.mark.parametrize("noticed_by", ["a move", "a hint"])
def test_the_clock_stops_while_the_server_is_down(new_visitor, daily, noticed_by):
    player = new_visitor()
    player.page.clock.install()
    clock = player.open(deal=1).open_daily(daily).page.get_by_role("timer")
    expect(clock).not_to_contain_class("stopped")
    player.block_api()
    player.drag_moves(daily["win"][:1]) if noticed_by == "a move" else player.press("Hint")
    player.sees_message("error", "did not answer")
    expect(clock).to_contain_class("stopped")
    stopped_at = seconds_on(clock)

    player.page.clock.run_for(2500)

    assert seconds_on(clock) == stopped_at
    player.unblock_api()
    player.page.clock.run_for(2000)  # The pause before the page tries again.
    expect(clock).not_to_contain_class("stopped")
    player.page.clock.run_for(1500)
    assert seconds_on(clock) > stopped_at


def test_a_win_after_the_day_has_closed_is_not_counted_but_shows_the_times(
    player, own_service, short_daily
):
    add_players(own_service, short_daily, 2)
    close_the_day(player)

    player.drag_moves(short_daily["win"])

    expect(player.dialog).to_contain_text(re.compile(r"Not counted\s*That day had closed"))
    expect(player.page.locator("#results-players")).to_have_text("2")
    expect(player.dialog.get_by_text("You", exact=True)).to_have_count(0)


def test_a_win_of_a_deal_that_was_replaced_leads_to_the_new_one(player, own_service, short_daily):
    player.expect_failed_requests(409)
    set_todays_deal(own_service, SHORT_GAME.replace("TH KH JH\n: QH KS", "QH KS\n: TH KH JH"))

    player.drag_moves(short_daily["win"])

    expect(player.dialog).to_contain_text(re.compile(r"Not counted\s*The day’s deal was replaced"))
    player.press("Close")
    player.press("Daily deal")
    player.sees_card("JH", "column-1")
    expect(player.page.get_by_role("timer")).to_be_visible()


@pytest.mark.parametrize(
    ("position", "rules"),
    [(SHORT_GAME.replace(": QS\n:\n", ":\n: QS\n"), None), (SHORT_GAME, {"cells": 5})],
    ids=["the same first column", "only other rules"],
)
def test_a_replacement_that_is_much_like_the_open_deal_is_fetched_and_counted(
    new_visitor, own_service, short_daily, position, rules
):
    # No request is intercepted here, because that would switch off the browser's cache.
    player = new_visitor(own_service.url).open(deal=1)
    player.press("Daily deal")
    expect(player.details).to_contain_text(LABEL)
    player.drag_moves(short_daily["win"][:1])
    player.sees_move_count(1)
    replacement = set_todays_deal(own_service, position, rules=rules)

    player.press("Daily deal")

    player.sees_move_count(0)
    unplayed = {name: replacement[name] for name in ("position", "rules")} | {"moves": []}
    autoplayed = own_service.post("/v1/verify", unplayed).json()["position_after"]
    assert player.table() == piles_of(autoplayed)
    expect(player.page.locator(".slot.cell:visible")).to_have_count(replacement["rules"]["cells"])
    player.drag_moves(replacement["win"])
    expect(player.page.locator("#results-status")).to_have_text("Counted")
    assert stats(own_service, replacement)["players"] == 1
