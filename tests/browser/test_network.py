"""Jobs, slow and failed requests, late answers, and a server that wants a key."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.deployment import Deployment


def make_rescue_a_job(visitor, seconds):
    def search_at_length(route):
        slow = {"effort": "best", "time_limit": seconds, "wait": 0}
        route.continue_(post_data=json.dumps(route.request.post_data_json | slow))

    visitor.page.route("**/v1/rescue", search_at_length)
    with visitor.page.expect_response("**/v1/rescue") as answered:
        visitor.press("Rescue")
    assert answered.value.status == 202
    return answered.value.headers["location"]


def test_a_202_is_followed_to_its_result(visitor):
    make_rescue_a_job(visitor.open(deal=2), seconds=1)
    visitor.hears("offer")


def test_a_job_is_cancelled_when_the_player_moves_on(visitor, service):
    with visitor.open(deal=1).page.expect_request("**/v1/jobs/*"):
        job = make_rescue_a_job(visitor, seconds=120)

    with visitor.page.expect_response(lambda response: response.request.method == "DELETE"):
        visitor.click("6S")

    assert service.get(f"{job}?wait=25").json()["state"] == "cancelled"
    visitor.hears("idle")


def test_a_failed_job_is_reported(visitor):
    failed = {"id": "j", "state": "failed", "error": {"code": "worker_lost", "status": 503}}
    queued = {"id": "j", "state": "queued"}
    visitor.page.route("**/v1/rescue", lambda route: route.fulfill(status=202, json=queued))
    states = iter([queued, queued | {"state": "running"}, failed])
    visitor.page.route("**/v1/jobs/j?*", lambda route: route.fulfill(json=next(states)))

    visitor.open(deal=1).press("Rescue")

    visitor.hears("error", "busy or restarting")


def test_a_slow_answer_is_shown_as_waiting(visitor):
    held = visitor.hold("rescue")
    visitor.open(deal=1).press("Rescue")
    waiting = visitor.page.get_by_text("Waiting for the service")
    expect(waiting).to_be_visible()

    visitor.wait_until(lambda: held, "the request")[0].continue_()

    visitor.hears("offer")
    expect(waiting).to_be_hidden()


def test_a_late_answer_to_an_earlier_position_is_dropped(visitor):
    held = visitor.hold("rescue")
    visitor.open(deal=1).press("Rescue")
    [request] = visitor.wait_until(lambda: held, "the request")
    answer = request.fetch()

    visitor.play(("6S", "cell-0"))
    request.fulfill(response=answer)

    with visitor.page.expect_response("**/v1/review"):  # By then the late one has had its turn.
        visitor.press("Review")
    expect(visitor.dialog).to_be_visible()
    visitor.hears("idle")


def test_taps_on_a_slow_server_are_marked_and_played_in_order(visitor):
    held = visitor.hold("inspect")
    visitor.open(deal=1)
    for card in ("6S", "9C", "6S", "2H"):
        visitor.click(card)
    expect(visitor.page.locator(".waiting")).to_have_count(3)

    for turn in range(3):
        visitor.wait_until(lambda turn=turn: held[turn:], "the request")[0].continue_()

    for index, card in enumerate(("6S", "9C", "2H")):
        visitor.sees(card, f"cell-{index}")
    visitor.sees_moves(3)
    expect(visitor.page.locator(".waiting")).to_have_count(0)


def test_a_silent_server_refuses_the_waiting_taps_within_seconds(visitor):
    visitor.page.clock.install()
    held = visitor.hold("inspect")
    visitor.open(deal=1).click("6S")
    visitor.wait_until(lambda: held, "the request")
    visitor.page.clock.pause_at(visitor.page.evaluate("Date.now()") / 1000 + 7)

    visitor.hears("error", "did not answer")
    expect(visitor.page.locator(".waiting")).to_have_count(0)
    visitor.sees_moves(0)


def test_a_passing_refusal_is_retried_unasked(visitor):
    visitor.expect_failed_requests(503)
    full = {"status": 503, "headers": {"Retry-After": "1"}, "json": {"code": "queue_full"}}
    visitor.page.route("**/v1/rescue", lambda route: route.fulfill(**full), times=1)

    visitor.open(deal=1).press("Rescue")

    visitor.hears("offer")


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
    visitor.hears("error", text)

    visitor.page.unroute("**/v1/rescue")
    visitor.press("Try again")

    visitor.hears("offer")


def test_the_game_goes_on_after_an_outage(visitor):
    visitor.expect_failed_requests("net::ERR_INTERNET_DISCONNECTED")
    expect(visitor.open(deal=1).light).to_have_text("Winnable")
    visitor.page.context.set_offline(True)
    visitor.play(("6S", "cell-0"))
    visitor.hears("error", "did not answer")

    visitor.page.context.set_offline(False)

    visitor.hears("idle")
    visitor.play(("9C", "cell-1"))


def test_a_server_that_wants_a_key_gets_one(new_visitor, tmp_path):
    with Deployment(tmp_path, "embedded", api_keys="open-sesame") as guarded:
        visitor = new_visitor(guarded.url)
        visitor.expect_failed_requests(401)
        visitor.go(deal=1)
        key = visitor.dialog.get_by_label("API key")

        expect(key).to_be_focused()
        visitor.keys("Escape")
        visitor.hears("error", "This server lets you play only with a key")
        visitor.press("Try again")

        key.fill("wrong")
        visitor.keys("Enter")
        expect(visitor.dialog.get_by_text("did not accept")).to_be_visible()
        key.fill("open-sesame")
        visitor.keys("Enter")
        expect(visitor.light).to_have_text("Winnable")

        visitor.reload()
        expect(visitor.light).to_have_text("Winnable")
        expect(visitor.page.locator("#curl")).to_contain_text(re.compile(r"Bearer \$FREECELL_KEY"))
        expect(visitor.page.get_by_text("$FREECELL_KEY stands for your key")).to_be_visible()
        assert "open-sesame" not in visitor.page.content()


def test_what_a_public_key_cannot_do_is_explained(new_visitor, tmp_path):
    keys = {"public_keys": "shipped", "api_keys": "secret", "public_routes": "inspect,deals"}
    with Deployment(tmp_path, "embedded", **keys) as guarded:
        visitor = new_visitor(guarded.url)
        visitor.expect_failed_requests(401, 403)
        visitor.go(deal=1)
        visitor.dialog.get_by_label("API key").fill("shipped")
        visitor.keys("Enter")
        expect(visitor.light).to_have_text("Not with this key")

        for button in ("Solution", "Rescue"):
            with visitor.page.expect_response(lambda response: response.status == 403):
                visitor.press(button)
            visitor.hears("error", "Yours is a public key")
        visitor.press("Use another key")
        visitor.dialog.get_by_label("API key").fill("secret")
        visitor.keys("Enter")

        visitor.hears("offer")
