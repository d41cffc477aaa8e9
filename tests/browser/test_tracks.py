"""Several daily tracks, the player's own date, streaks, and links to a day."""

import json
import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.dailies import ADMIN_KEY, LABEL, set_todays_deal
from tests.support.deployment import Deployment

pytestmark = pytest.mark.slow

TRACKS = {"two_towers": {"rules": {"game": "seahaven_towers"}}, "short": {}, "shared": {}}
EAST, WEST = "Pacific/Kiritimati", "Pacific/Pago_Pago"  # Their dates always differ.


@pytest.fixture(scope="module")
def tracked(tmp_path_factory):
    settings = {"daily_tracks": json.dumps(TRACKS), "daily_local_dates": "true"}
    settings |= {"admin_key": ADMIN_KEY, "daily_pattern": "easy," * 7}
    with Deployment(tmp_path_factory.mktemp("tracked"), "embedded", **settings) as deployment:
        yield deployment


def choose_track(visitor, title):
    visitor.press("Daily deal")
    visitor.dialog.get_by_role("button").filter(has_text=title).click()


def test_each_listed_track_opens_the_deal_of_the_players_own_date(new_visitor, tracked):
    names = []
    for zone in (EAST, WEST):
        visitor = new_visitor(tracked.url, timezone_id=zone).open(deal=1)
        visitor.press("Daily deal")
        titles = ["Main series", "Series “Two towers”", "Series “Short”", "Series “Shared”"]
        expect(visitor.dialog.locator("strong")).to_have_text(titles)

        with visitor.page.expect_response(re.compile("track=two_towers")) as answered:
            visitor.dialog.get_by_role("button").filter(has_text="Seahaven Towers").click()

        assert answered.value.json()["timezone"] == zone
        expect(visitor.details).to_contain_text("Series “Two towers” · Seahaven Towers")
        expect(visitor.page.locator(".slot.column:not([hidden])")).to_have_count(10)
        names.append(visitor.page.inner_text("#game-name"))
    assert names[0] != names[1]


def test_a_zone_that_the_service_does_not_know_gets_the_services_date(new_visitor, tracked):
    visitor = new_visitor(tracked.url)
    visitor.expect_failed_requests(422)
    visitor.page.add_init_script(
        "Intl.DateTimeFormat.prototype.resolvedOptions = () => ({ timeZone: 'Etc/Unknown' })"
    )
    choose_track(visitor.open(deal=1), "Main")
    expect(visitor.page.get_by_role("timer")).to_be_visible()


def test_a_win_counts_only_in_its_track_and_extends_the_streak(new_visitor, tracked):
    today = datetime.now(ZoneInfo(EAST)).date()
    days = [today - timedelta(days=1), today]
    earlier, daily = (set_todays_deal(tracked, track="short", day=day) for day in days)
    set_todays_deal(tracked, day=today)  # The main track has the same cards.
    for day, player, elapsed_ms in [(days[0], "ann", 9000), (today, "bob", 5000)]:
        result = {"player": player, "moves": earlier["win"], "elapsed_ms": elapsed_ms}
        assert tracked.post(f"/v1/daily/{day}/results?track=short", result).ok
    visitor = new_visitor(tracked.url, timezone_id=EAST)
    visitor.page.add_init_script("""localStorage["freecell.v1.player"] = '"ann"'""")
    visitor.page.clock.install()
    choose_track(visitor.open(deal=1), "Short")
    expect(visitor.details).to_contain_text(f"Series “Short” · {LABEL}")
    expect(visitor.page.get_by_role("timer")).not_to_contain_class("stopped")
    visitor.page.clock.run_for(7000)

    visitor.drag_moves(daily["win"])

    expect(visitor.page.locator("#results-rank")).to_have_text("2 of 2")
    expect(visitor.page.locator("#results-streak")).to_have_text("2 days")
    expect(visitor.page.locator("#results-fewest-moves")).to_have_text(str(len(daily["win"])))
    visitor.press("Close")
    visitor.press("Daily deal")
    expect(visitor.dialog.get_by_role("button").filter(has_text="Won")).to_contain_text("Short")
    visitor.press("Close")
    choose_track(visitor, "Main")
    visitor.sees_move_count(0)
    expect(visitor.page.get_by_role("timer")).to_be_visible()


def test_a_shared_daily_deal_gives_a_friend_a_result_and_marks_their_help(new_visitor, tracked):
    day = datetime.now(ZoneInfo(EAST)).date()
    daily = set_todays_deal(tracked, track="shared", day=day)
    visitor = new_visitor(tracked.url, timezone_id=EAST)
    choose_track(visitor.open(deal=1), "Shared")
    expect(visitor.page.get_by_role("timer")).to_be_visible()
    visitor.press("Share")
    expect(visitor.page.locator("#position-link")).to_be_hidden()
    link = visitor.page.inner_text("#start-link")
    friend = new_visitor(tracked.url, timezone_id=WEST)

    friend.page.goto(link)
    friend.press("Hint")
    friend.sees_message("hint")
    friend.drag_moves(daily["win"][:1])
    friend.page.goto(link)  # The link resumes a game that has been started.
    friend.drag_moves(daily["win"][1:])

    expect(friend.page.locator("#results-status")).to_have_text("Counted")
    stats = tracked.get(f"/v1/daily/{day}/stats?track=shared").json()
    assert stats["players"] == 0
    assert stats["assisted"]["players"] == 1
