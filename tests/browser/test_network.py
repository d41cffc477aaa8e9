"""Jobs, slow and failed requests, late answers, and a server that requires a key."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.deployment import Deployment

pytestmark = pytest.mark.slow


def make_rescue_a_job(visitor, seconds):
    """Press Rescue, with the request changed into a long search. Return the job's path."""

    def lengthen_search(route):
        slow = {"effort": "best", "time_limit": seconds, "wait": 0}
        route.continue_(post_data=json.dumps(route.request.post_data_json | slow))

    visitor.page.route("**/v1/rescue", lengthen_search)
    with visitor.page.expect_response("**/v1/rescue") as answered:
        visitor.press("Rescue")
    assert answered.value.status == 202
    return answered.value.headers["location"]


def test_a_202_is_followed_to_its_result(visitor):
    make_rescue_a_job(visitor.open(deal=2), seconds=1)
    visitor.sees_message("offer")


def test_a_job_is_cancelled_when_the_player_moves_on(visitor, service):
    with visitor.open(deal=1).page.expect_request("**/v1/jobs/*"):
        job = make_rescue_a_job(visitor, seconds=120)

    with visitor.page.expect_response(lambda response: response.request.method == "DELETE"):
        visitor.click("6S")

    assert service.get(f"{job}?wait=25").json()["state"] == "cancelled"
    visitor.sees_message("idle")


def test_a_failed_job_is_reported(visitor):
    failed = {"id": "j", "state": "failed", "error": {"code": "worker_lost", "status": 503}}
    queued = {"id": "j", "state": "queued"}
    visitor.page.route("**/v1/rescue", lambda route: route.fulfill(status=202, json=queued))
    states = iter([queued, queued | {"state": "running"}, failed])
    visitor.page.route("**/v1/jobs/j?*", lambda route: route.fulfill(json=next(states)))

    visitor.open(deal=1).press("Rescue")

    visitor.sees_message("error", "busy or restarting")


def test_a_slow_answer_is_shown_as_waiting(visitor):
    held = visitor.hold_requests("rescue")
    visitor.open(deal=1).press("Rescue")
    waiting = visitor.page.get_by_text("Waiting for the service")
    expect(waiting).to_be_visible()

    visitor.wait_until(lambda: held, "the request")[0].continue_()

    visitor.sees_message("offer")
    expect(waiting).to_be_hidden()


def test_a_late_answer_to_an_earlier_position_is_dropped(visitor):
    held = visitor.hold_requests("rescue")
    visitor.open(deal=1).press("Rescue")
    [request] = visitor.wait_until(lambda: held, "the request")
    answer = request.fetch()

    visitor.play(("6S", "cell-0"))
    request.fulfill(response=answer)

    # The page will have handled the late answer by the time that this later one arrives.
    with visitor.page.expect_response("**/v1/review"):
        visitor.press("Review")
    expect(visitor.dialog).to_be_visible()
    visitor.sees_message("idle")


def test_taps_on_a_slow_server_are_marked_and_played_in_order(new_visitor):
    visitor = new_visitor()
    held = visitor.hold_requests("inspect")
    visitor.open(deal=1)
    for card in ("6S", "9C", "6S", "2H"):
        visitor.click(card)
    expect(visitor.page.locator(".waiting")).to_have_count(3)

    for index in range(3):
        visitor.wait_until(lambda index=index: held[index:], "the request")[0].continue_()

    for index, card in enumerate(("6S", "9C", "2H")):
        visitor.sees_card(card, f"cell-{index}")
    visitor.sees_move_count(3)
    expect(visitor.page.locator(".waiting")).to_have_count(0)


def test_a_card_that_is_held_while_earlier_moves_are_played_waits_its_turn(visitor):
    expect(visitor.open(deal=1).verdict).to_have_text("Winnable")
    held = visitor.hold_requests("inspect")
    visitor.play(("6S", "cell-0"))
    visitor.drag("9C", "cell-1")
    visitor.pick_up("2H", towards="cell-3")
    expect(visitor.page.locator(".dragged")).to_have_count(2)

    visitor.wait_until(lambda: held, "the request")[0].continue_()
    visitor.sees_card("9C", "cell-1")
    expect(visitor.page.locator(".dragged")).to_have_attribute("data-card", "2H")
    visitor.page.mouse.up()
    expect(visitor.card("2H")).to_contain_class("waiting")
    visitor.wait_until(lambda: held[1:], "the request")[0].continue_()

    visitor.sees_card("2H", "cell-3")
    expect(visitor.page.locator(".dragged, .waiting")).to_have_count(0)


def test_a_card_that_is_picked_up_by_keyboard_waits_its_turn_too(visitor):
    held = visitor.hold_requests("inspect")
    visitor.open(deal=1).card("6S").focus()
    visitor.press_keys("Enter", "ArrowRight", "Space")

    visitor.wait_until(lambda: held, "the request")[0].continue_()

    visitor.sees_card("6S", "cell-0")
    expect(visitor.card("9C")).to_contain_class("picked")


def test_a_silent_server_refuses_the_waiting_taps_within_seconds(new_visitor):
    visitor = new_visitor()
    visitor.page.clock.install()
    held = visitor.hold_requests("inspect")
    visitor.open(deal=1).click("6S")
    visitor.wait_until(lambda: held, "the request")
    visitor.page.clock.pause_at(visitor.page.evaluate("Date.now()") / 1000 + 7)

    visitor.sees_message("error", "did not answer")
    expect(visitor.page.locator(".waiting")).to_have_count(0)
    visitor.sees_move_count(0)


def test_a_temporary_error_is_retried_automatically(visitor):
    visitor.expect_failed_requests(503)
    full = {"status": 503, "headers": {"Retry-After": "1"}, "json": {"code": "queue_full"}}
    visitor.page.route("**/v1/rescue", lambda route: route.fulfill(**full), times=1)

    visitor.open(deal=1).press("Rescue")

    visitor.sees_message("offer")


RATE_LIMITED = {
    "status": 429,
    "headers": {"Retry-After": "40"},
    "json": {"status": 429, "code": "rate_limited", "detail": "Wait 40 seconds"},
}


@pytest.mark.parametrize(
    ("fail", "text"),
    [
        (lambda route: route.abort(), "did not answer"),
        (lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"), "did not answer"),
        (lambda route: route.fulfill(body="<h1>Log in to the Wi-Fi</h1>"), "did not answer"),
        (lambda route: route.fulfill(**RATE_LIMITED), "Wait 40 seconds"),
    ],
    ids=["offline", "proxy", "portal", "rate"],
)
def test_a_failure_is_explained_and_can_be_retried(visitor, fail, text):
    visitor.expect_failed_requests("net::ERR_FAILED", 502, 429)
    visitor.page.route("**/v1/rescue", fail)
    visitor.open(deal=1).press("Rescue")
    visitor.sees_message("error", text)

    visitor.page.unroute("**/v1/rescue")
    visitor.press("Try again")

    visitor.sees_message("offer")


def test_the_game_continues_after_an_outage(new_visitor):
    visitor = new_visitor()
    visitor.page.clock.install()
    visitor.expect_failed_requests("net::ERR_INTERNET_DISCONNECTED")
    expect(visitor.open(deal=1).verdict).to_have_text("Winnable")
    visitor.page.context.set_offline(True)
    visitor.play(("6S", "cell-0"))
    visitor.sees_message("error", "did not answer")

    visitor.page.context.set_offline(False)
    visitor.page.clock.run_for(2000)  # The pause before the page tries again.

    visitor.sees_message("idle")
    visitor.play(("9C", "cell-1"))


@pytest.mark.parametrize("how", ["by itself", "with Try again"])
def test_the_live_verdict_recovers_from_a_busy_server(visitor, how):
    visitor.expect_failed_requests(503)
    headers = {"Retry-After": "600"} if how == "with Try again" else {}
    busy = {"status": 503, "headers": headers, "json": {"status": 503, "code": "queue_full"}}
    visitor.page.route("**/v1/hint", lambda route: route.fulfill(**busy))
    expect(visitor.open(deal=1).verdict).to_have_text("Unknown")

    if how == "with Try again":
        visitor.press("Hint")
        visitor.sees_message("error", "busy")
    visitor.page.unroute("**/v1/hint")
    if how == "with Try again":
        visitor.press("Try again")

    expect(visitor.verdict).to_have_text("Winnable")


def test_a_link_that_was_opened_during_an_outage_opens_when_the_server_is_back(new_visitor):
    visitor = new_visitor()
    visitor.block_api()
    visitor.go(deal=617)
    visitor.sees_message("error", "did not answer")

    visitor.unblock_api()

    expect(visitor.page.locator("#game-name")).to_have_text("Deal 617")
    visitor.sees_message("idle")


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    """A server that requires a key. It has a secret one, and a public one that opens few routes."""
    keys = {"api_keys": "open-sesame", "public_keys": "shipped", "public_routes": "inspect,deals"}
    with Deployment(tmp_path_factory.mktemp("guarded"), "embedded", **keys) as deployment:
        yield deployment


def test_a_server_that_requires_a_key_makes_the_page_ask_for_one(new_visitor, guarded):
    visitor = new_visitor(guarded.url)
    visitor.expect_failed_requests(401)
    visitor.go(deal=1)
    key = visitor.dialog.get_by_label("API key")

    expect(key).to_be_focused()
    visitor.press_keys("Escape")
    visitor.sees_message("error", "This server lets you play only with a key")
    visitor.press("Try again")

    key.fill("wrong")
    visitor.press_keys("Enter")
    expect(visitor.dialog.get_by_text("did not accept")).to_be_visible()
    key.fill("open-sesame")
    visitor.press_keys("Enter")
    expect(visitor.verdict).to_have_text("Winnable")

    visitor.reload()
    expect(visitor.verdict).to_have_text("Winnable")
    expect(visitor.page.locator("#curl")).to_contain_text(re.compile(r"Bearer \$FREECELL_KEY"))
    expect(visitor.page.get_by_text("$FREECELL_KEY stands for your key")).to_be_visible()
    assert "open-sesame" not in visitor.page.content()


def test_what_a_public_key_cannot_do_is_explained(new_visitor, guarded):
    visitor = new_visitor(guarded.url)
    visitor.expect_failed_requests(401, 403)
    visitor.go(deal=1)
    visitor.enter_key("shipped")
    expect(visitor.verdict).to_have_text("Not with this key")

    for button in ("Solution", "Rescue"):
        with visitor.page.expect_response(lambda response: response.status == 403):
            visitor.press(button)
        visitor.sees_message("error", "Yours is a public key")
    visitor.press("Use another key")
    visitor.enter_key("open-sesame")

    visitor.sees_message("offer")


def test_a_working_key_stays_when_another_is_mistyped(new_visitor, guarded):
    visitor = new_visitor(guarded.url)
    visitor.expect_failed_requests(401, 403)
    visitor.go(deal=1)
    visitor.enter_key("shipped")
    visitor.wait_for_cards()
    visitor.press("Rescue")
    visitor.press("Use another key")
    visitor.enter_key("open-sesam")
    expect(visitor.dialog.get_by_text("did not accept")).to_be_visible()

    visitor.press_keys("Escape")

    visitor.sees_message("error", "Yours is a public key")
    visitor.reload()
    visitor.play(("6S", "cell-0"))
