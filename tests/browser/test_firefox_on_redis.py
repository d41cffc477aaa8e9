"""The main flows in Firefox, on Redis and Celery. The other modules use Chromium and SQLite."""

import pytest
from playwright.sync_api import expect

from tests.browser.boards import FILLING_THE_CELLS, RUNS
from tests.browser.dailies import ADMIN_KEY, set_todays_deal
from tests.support.browsers import launched
from tests.support.deployment import Deployment

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser():
    with launched("firefox") as firefox:
        yield firefox


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("api"), "redis", admin_key=ADMIN_KEY) as api:
        yield api


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()


@pytest.fixture(scope="module")
def daily(service):
    return set_todays_deal(service)


def test_a_game_is_lost_reviewed_rescued_and_solved(visitor):
    visitor.open(deal=1).play(*FILLING_THE_CELLS)
    expect(visitor.verdict).to_have_text("Lost")
    visitor.press("Review")
    expect(visitor.dialog).to_contain_text("lost on move 4")
    visitor.press("Close")

    visitor.press("Hint")
    visitor.press("Go back and rescue")
    visitor.sees_move_count(8)
    visitor.press("Hint")
    visitor.press("Play it")
    visitor.sees_move_count(9)
    visitor.reload()

    visitor.press("Solution")
    visitor.press("Next")
    visitor.sees_move_count(10)
    visitor.sees_message("solution", "2 of")


def test_a_board_is_pasted_tapped_left_and_returned_to(visitor):
    visitor.open().paste(RUNS)
    visitor.sees_card("9H", "column-0")
    expect(visitor.dialog).to_have_count(0)
    visitor.click("9H")
    visitor.sees_move_count(1)

    visitor.press("New deal")
    visitor.press("Deal")
    visitor.sees_move_count(0)
    visitor.press("Return to it")

    visitor.sees_move_count(1)


def test_the_daily_deal_is_won_and_counted(visitor, daily):
    visitor.open(deal=1).press("Daily deal")
    expect(visitor.page.get_by_role("timer")).to_be_visible()

    visitor.drag_moves(daily["win"])

    visitor.sees_message("won")
    expect(visitor.page.locator("#results-status")).to_have_text("Counted")
    expect(visitor.dialog).to_contain_text("Games without help")
