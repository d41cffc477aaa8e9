"""The main flows on Redis and Celery, in Chromium and in Firefox."""

import pytest
from playwright.sync_api import expect

from tests.browser.boards import FILLING_THE_CELLS, RUNS
from tests.support.browsers import launched
from tests.support.deployment import Deployment


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request):
    with launched(request.param) as running:
        yield running


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("api"), "redis", daily_pattern="easy," * 7) as api:
        yield api


def test_a_game_is_lost_reviewed_rescued_and_won(visitor):
    visitor.open(deal=1).play(*FILLING_THE_CELLS)
    expect(visitor.light).to_have_text("Lost")
    visitor.press("Review")
    expect(visitor.dialog).to_contain_text("lost on move 4")
    visitor.press("Close")

    visitor.press("Hint")
    visitor.press("Go back and rescue")
    visitor.sees_moves(8)
    visitor.press("Hint")
    visitor.press("Play it")
    visitor.sees_moves(9)
    visitor.reload()

    visitor.press("Solution")
    visitor.hears("solution")
    for _ in range(int(visitor.page.inner_text("#message-note").split()[2].strip(","))):
        visitor.press("Next")
    visitor.hears("won")


def test_a_board_is_pasted_tapped_left_and_returned_to(visitor):
    visitor.open().paste(RUNS)
    visitor.sees("9H", "column-0")
    expect(visitor.dialog).to_have_count(0)
    visitor.click("9H")
    visitor.sees_moves(1)

    visitor.press("New deal")
    visitor.press("Deal")
    visitor.sees_moves(0)
    visitor.press("Return to it")

    visitor.sees_moves(1)


def test_the_daily_deal_is_won_and_counted(visitor, daily):
    visitor.open(deal=1).press("Daily deal")
    expect(visitor.page.get_by_role("timer")).to_be_visible()

    visitor.follow(daily["win"])

    expect(visitor.page.locator("#results-fate")).to_have_text("Counted")
    expect(visitor.dialog).to_contain_text("Games without help")
