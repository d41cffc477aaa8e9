"""The daily deal's clock and its result. Each test sets a short position as the day's."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.deployment import Deployment

ADMIN = {"Authorization": "Bearer boss"}
LABEL = "<b>No. 7</b>"
TWO_MOVES = """\
Foundations: H-9 C-J D-J S-J
Freecells: - - - -
: TH KH JH
: QH KS
: KD QC
: KC QD
: QS
:
:
:
"""


@pytest.fixture
def service(tmp_path):
    with Deployment(tmp_path, "embedded", admin_key="boss") as deployment:
        yield deployment


def set_today(service, position):
    day = service.get("/v1/daily").json()["date"]
    body = {"position": position, "label": LABEL, "replace": True, "wait": 25}
    return service.request("PUT", f"/v1/daily/{day}", json=body, headers=ADMIN).json()


@pytest.fixture
def daily(service):
    win = service.post("/v1/solve", {"position": TWO_MOVES}).json()["moves"]
    assert len(win) > 1
    return set_today(service, TWO_MOVES) | {"win": win}


@pytest.fixture
def player(visitor, daily):
    return visitor.open(deal=1).open_daily(daily)


def add_players(service, daily, count, **fields):
    for number in range(count):
        result = {"player": f"other{number}", "moves": daily["win"], "elapsed_ms": 7_200_000}
        assert service.post(f"/v1/daily/{daily['date']}/results", result | fields).ok


def stats(service, daily):
    return service.get(f"/v1/daily/{daily['date']}/stats").json()


def seconds_on(clock):
    minutes, seconds = clock.inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def test_it_is_timed_and_ends_in_results_that_can_be_opened_again(player, service, daily):
    add_players(service, daily, 3)
    clock = player.page.get_by_role("timer")
    expect(player.details).to_contain_text(LABEL)
    expect(player.light).to_be_hidden()
    expect(clock).not_to_have_text(re.compile("0:0[01]"))
    player.reload()
    assert seconds_on(clock) > 1

    player.follow(daily["win"])

    expect(player.dialog).to_contain_text("Counted")
    expect(player.dialog).to_contain_text("Faster than 100% of the other players who had no help")
    bars = player.dialog.get_by_role("listitem")
    expect(bars.filter(has_text="You")).to_have_attribute("aria-label", re.compile(": 1 player$"))
    expect(bars.last).to_have_attribute("aria-label", re.compile(": 3 players$"))
    player.press("Close")
    player.press("Undo")
    for _ in ("at once", "after a reload"):
        player.press("Results")
        expect(player.dialog).to_contain_text("Counted")
        expect(player.page.locator("#results-players")).to_have_text("4")
        player.reload()


def test_help_in_one_tab_counts_in_another_and_is_not_called_first(player, service, daily):
    add_players(service, daily, 2)
    helper = player.another_tab().open()
    helper.press("Hint")
    helper.hears("hint")
    player.page.bring_to_front()

    player.follow(daily["win"])

    expect(player.dialog).to_contain_text("Nobody else has finished with help. 2 players have")
    assert stats(service, daily)["assisted"]["players"] == 1


@pytest.mark.parametrize("then", ["stays", "reloads"])
def test_a_win_during_an_outage_is_sent_when_the_server_is_back(player, service, daily, then):
    player.expect_failed_requests("net::ERR_")
    with player.page.expect_response(lambda it: it.url.endswith("inspect") and is_last(it, daily)):
        player.follow(daily["win"][:-1])
    service.api.kill()
    player.follow(daily["win"][-1:])
    player.hears("won")
    expect(player.notices).to_contain_text("will be sent")
    player.press("New deal")
    player.press("Restart this deal")
    if then == "reloads":
        player.page.goto("about:blank")

    service.api.start()
    if then == "reloads":
        player.go(deal=2)

    expect(player.notices).to_contain_text("has been sent")
    assert stats(service, daily)["players"] == 1
    player.notices.get_by_role("button", name="Results").click()
    expect(player.dialog).to_contain_text("Nobody else has finished yet")


def is_last(response, daily):
    moves = response.json()["legal_moves"]
    return any(move["auto"] == daily["win"][-1]["auto"] for move in moves)


@pytest.mark.parametrize("noticed_by", ["a move", "a hint"])
def test_the_clock_stops_while_the_server_is_down(player, daily, noticed_by):
    clock = player.page.get_by_role("timer")
    expect(clock).not_to_have_text("0:00")
    player.lose_the_server()
    player.follow(daily["win"][:1]) if noticed_by == "a move" else player.press("Hint")
    player.hears("error", "did not answer")
    expect(clock).to_contain_class("stopped")
    stopped_at = seconds_on(clock)

    player.page.wait_for_timeout(2500)

    assert seconds_on(clock) == stopped_at
    player.find_the_server()
    player.wait_until(lambda: seconds_on(clock) > stopped_at, "the clock to go on")


def close_the_day(player):
    closed = {"status": 422, "code": "day_closed", "detail": "That day is over"}
    player.expect_failed_requests(422)
    player.page.route("**/results", lambda route: route.fulfill(status=422, json=closed))


def test_a_win_after_the_day_has_closed_is_not_counted_but_shows_the_times(player, service, daily):
    add_players(service, daily, 2)
    close_the_day(player)

    player.follow(daily["win"])

    expect(player.dialog).to_contain_text(re.compile(r"Not counted\s*That day had closed"))
    expect(player.page.locator("#results-players")).to_have_text("2")
    expect(player.dialog.get_by_text("You", exact=True)).to_have_count(0)


def test_a_counted_win_stays_counted_after_the_day_has_closed(player, daily):
    player.follow(daily["win"])
    expect(player.dialog).to_contain_text("Counted")
    player.press("Close")
    close_the_day(player)

    player.press("Results")

    expect(player.page.locator("#results-fate")).to_have_text("Counted")
    expect(player.dialog.get_by_text("You", exact=True)).to_be_visible()


def test_a_win_of_a_deal_that_was_replaced_leads_to_the_new_one(player, service, daily):
    player.expect_failed_requests(409)
    set_today(service, TWO_MOVES.replace("TH KH JH\n: QH KS", "QH KS\n: TH KH JH"))

    player.follow(daily["win"])

    expect(player.dialog).to_contain_text(re.compile(r"Not counted\s*The day’s deal was replaced"))
    player.press("Close")
    player.press("Daily deal")
    player.sees("JH", "column-1")
    expect(player.page.get_by_role("timer")).to_be_visible()
