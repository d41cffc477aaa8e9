"""New deals, pasted boards, links and the daily deal."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.boards import RUNS
from tests.browser.visitor import piles_of

MARKUP = "<img src=x onerror=alert(1)>"


def choose(visitor, source):
    visitor.press("New deal")
    visitor.dialog.get_by_text(source, exact=True).click()


def deal_at_random(visitor):
    with visitor.page.expect_response(re.compile("/v1/deals/random")) as answered:
        visitor.press("Deal")
    expect(visitor.dialog).to_have_count(0)
    return answered.value


def test_a_deal_by_number_in_another_game(visitor, service):
    visitor.open(deal=1).page.get_by_label("Autoplay").uncheck()
    choose(visitor, "By number")
    visitor.dialog.get_by_label("Deal number").fill("11 982")
    visitor.dialog.get_by_role("combobox", name="Game").select_option("Eight Off")
    visitor.dialog.get_by_label("Free cells").select_option("6")
    visitor.press("Deal")

    expect(visitor.page.locator(".status")).to_contain_text(re.compile(r"Deal 11982\s+Eight Off"))
    dealt = service.get("/v1/deals/11982?game=eight_off&cells=6").json()
    assert visitor.table() == piles_of(dealt["position"])
    expect(visitor.page.locator(".slot.cell:visible")).to_have_count(6)


def test_a_solvable_deal_by_difficulty_and_an_unchecked_one(visitor):
    choose(visitor.open(deal=1), "Solvable")
    visitor.dialog.get_by_label("Difficulty").select_option("Medium")
    deal_at_random(visitor)
    expect(visitor.page.locator("#game-details")).to_have_text("Medium")

    choose(visitor, "Random")
    answer = deal_at_random(visitor)
    assert "solvable=false" in answer.url
    expect(visitor.page.locator("#game-name")).to_have_text(f"Deal {answer.json()['deal']}")


def test_a_restart_deals_the_same_cards(visitor):
    dealt = visitor.open(deal=1).table()
    visitor.play(("6S", "cell-0"))
    visitor.press("New deal")
    visitor.press("Restart this deal")
    assert visitor.table() == dealt


@pytest.mark.parametrize("take_back", [True, False])
def test_a_pasted_board_is_played_under_the_chosen_rules(visitor, take_back):
    visitor.open(deal=1).page.get_by_label("Autoplay").uncheck()
    choose(visitor, "Paste")
    visitor.dialog.get_by_label("A board as text").fill(RUNS)
    visitor.dialog.get_by_label("come back from a foundation").set_checked(take_back)
    visitor.press("Deal")
    visitor.sees("6H", "foundation-H")

    visitor.drag("6H", "column-7")

    if take_back:
        visitor.sees("6H", "column-7")
    else:
        visitor.hears("refusal")


def test_a_bad_board_is_explained_and_kept_for_mending(visitor, service):
    board = RUNS.replace("KH", "ZZ")
    detail = service.post("/v1/inspect", {"position": board}).json()["detail"]
    visitor.expect_failed_requests(422)
    choose(visitor.open(deal=1), "Paste")
    visitor.dialog.get_by_label("A board as text").fill(board)

    visitor.press("Deal")

    expect(visitor.dialog.get_by_role("alert")).to_have_text(detail)
    expect(visitor.dialog.get_by_label("A board as text")).to_have_value(board)


def test_markup_that_comes_back_from_the_service_stays_text(visitor):
    visitor.expect_failed_requests(422)
    choose(visitor.open(deal=1), "Paste")
    echo = {"status": 422, "code": "unknown_card", "detail": MARKUP}
    visitor.page.route("**/v1/*", lambda route: route.fulfill(status=422, json=echo))
    visitor.dialog.get_by_label("A board as text").fill(MARKUP)

    visitor.press("Deal")
    expect(visitor.dialog.get_by_role("alert")).to_have_text(MARKUP)
    expect(visitor.page.locator("#curl")).to_contain_text(MARKUP)
    visitor.press("Close")
    visitor.press("Hint")

    visitor.hears("error", MARKUP)
    expect(visitor.page.locator("#answer")).to_contain_text(MARKUP)


@pytest.mark.parametrize("rules", [{}, {"game": "eight_off", "cells": 6, "take_back": "true"}])
def test_links_reproduce_the_deal_and_the_position(new_visitor, rules):
    sharer = new_visitor().open(deal=1, **rules)
    dealt = sharer.table()
    sharer.click("TC")
    sharer.sees_moves(1)
    sharer.press("Share")

    for link, table in [("#start-link", dealt), ("#position-link", sharer.table())]:
        friend = new_visitor(sharer.page.inner_text(link)).open()
        assert friend.table() == table
        assert friend.page.inner_text("#game-details") == sharer.page.inner_text("#game-details")
        assert friend.page.locator(".cell").count() == rules.get("cells", 4)


@pytest.mark.parametrize(
    "link",
    [{"deal": "../daily"}, {"deal": ""}, {"board": MARKUP}, {"deal": 2, "game": MARKUP}],
)
def test_a_bad_link_is_explained_and_the_saved_game_goes_on(visitor, link):
    visitor.expect_failed_requests(422)
    visitor.open(deal=1).play(("6S", "cell-0"))

    visitor.go(**link)

    visitor.hears("error", "That link does not open")
    visitor.sees("6S", "cell-0")
    expect(visitor.page.locator("img[src=x]")).to_have_count(0)


@pytest.mark.parametrize("saved", ["{", '{"moves": []}', "7"])
def test_a_damaged_save_gives_way_to_a_new_deal(visitor, saved):
    visitor.open(deal=1).page.evaluate("text => localStorage['freecell.v1.game'] = text", saved)
    visitor.reload()
    expect(visitor.light).to_have_text("Winnable")


@pytest.fixture
def daily(service):
    """The browser is kept to this day, should the test run over midnight."""
    return service.get("/v1/daily").json()


def open_daily(visitor, daily):
    visitor.page.route(
        "**/v1/daily", lambda route: route.continue_(url=f"{route.request.url}/{daily['date']}")
    )
    visitor.open(deal=1).press("Daily deal")
    expect(visitor.page.locator("#game-name")).to_contain_text("Daily deal")


def test_the_daily_deal_is_timed_and_ends_in_a_histogram(visitor, service, daily):
    moves = service.post("/v1/solve", {"deal": daily["deal"]}).json()["notation"]
    for player in range(3):
        result = {"player": f"slow{player}", "moves": moves, "elapsed_ms": 7_200_000}
        assert service.post(f"/v1/daily/{daily['date']}/results", result | {"assisted": True}).ok

    open_daily(visitor, daily)
    clock = visitor.page.get_by_role("timer")
    expect(visitor.light).to_be_hidden()
    expect(clock).not_to_have_text(re.compile("0:0[01]"))
    visitor.reload()
    assert not re.fullmatch("0:0[01]", clock.inner_text())

    visitor.win_by_rescues()

    expect(visitor.dialog).to_contain_text("Faster than 100% of the other players")
    expect(visitor.dialog).to_contain_text("with the solver’s help")
    bars = visitor.dialog.get_by_role("listitem")
    expect(bars.filter(has_text="You")).to_have_attribute("aria-label", re.compile(": 1 player$"))
    expect(bars.last).to_have_attribute("aria-label", re.compile(": 3 players$"))

    visitor.reload()
    visitor.press("Results")
    expect(visitor.page.locator("#results-players")).to_have_text("4")


def test_a_win_after_the_day_has_closed_still_shows_the_times(visitor, daily):
    closed = {"status": 422, "code": "day_closed", "detail": "That day is over"}
    visitor.expect_failed_requests(422)
    visitor.page.route("**/results", lambda route: route.fulfill(status=422, json=closed))
    open_daily(visitor, daily)

    visitor.win_by_rescues()

    expect(visitor.dialog).to_contain_text("That day is over")
    expect(visitor.dialog.get_by_text("You", exact=True)).to_be_visible()
