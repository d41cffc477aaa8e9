"""Somebody at the page, who acts by mouse, finger and keys, and knows only what it shows."""

import re
import time
from contextlib import contextmanager
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.support.processes import eventually

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}

READ_TABLE = """() => {
  const piles = {};
  const cards = [...document.querySelectorAll(".card")];
  cards.sort((one, other) => one.style.zIndex - other.style.zIndex);
  for (const { dataset } of cards) (piles[dataset.place] ??= []).push(dataset.card);
  return piles;
}"""
CARDS_AT_REST = """() => document.querySelector("#table").ariaBusy === "false"
  && document.querySelector("#table").getAnimations({ subtree: true }).length === 0"""


def piles_of(position):
    """An API position in the form of `Visitor.table`."""
    piles = {f"column-{index}": cards for index, cards in enumerate(position["columns"])}
    piles |= {f"cell-{index}": [card] for index, card in enumerate(position["cells"]) if card}
    for suit, height in position["foundations"].items():
        piles[f"foundation-{suit}"] = [rank + suit for rank in "A23456789TJQK"[:height]]
    return {place: cards for place, cards in piles.items() if cards}


def place_id(place):
    return f"{place['type']}-{place.get('index', place.get('suit'))}"


class Visitor:
    def __init__(self, page, url, errors=None):
        self.page = page
        self.url = url
        self.errors = [] if errors is None else errors
        self._expected_failures = []
        self.message = page.locator("#message")
        self.light = page.locator("#light")
        self.dialog = page.locator("dialog[open]")
        self.notices = page.locator("#notices")
        self.details = page.locator("#game-details")
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._note_error)

    def _note_error(self, message):
        expected = any(failure in message.text for failure in self._expected_failures)
        if message.type == "error" and not expected:
            self.errors.append(message.text)

    def expect_failed_requests(self, *failures):
        """Chromium itself logs every request that fails. Each is a status, or a network error."""
        self._expected_failures += [
            f"status of {failure}" if isinstance(failure, int) else failure for failure in failures
        ]

    def another_tab(self):
        return Visitor(self.page.context.new_page(), self.url, self.errors)

    def hold(self, route):
        """Requests to the route wait in the list that is returned, until they are let through."""
        held = []
        self.page.route(f"**/v1/{route}", lambda request: held.append(request))  # noqa: PLW0108
        return held

    def lose_the_server(self):
        self.expect_failed_requests("net::ERR_FAILED")
        self.page.route("**/v1/**", lambda route: route.abort())

    def find_the_server(self):
        self.page.unroute("**/v1/**")

    def go(self, **link):
        self.page.goto(f"{self.url}/#{urlencode(link)}" if link else self.url)

    def open(self, **link):
        self.go(**link)
        self.wait_for_rest()
        return self

    def reload(self):
        self.page.reload()
        self.wait_for_rest()

    def wait_for_rest(self):
        self.wait_until(lambda: self.page.evaluate(CARDS_AT_REST), "the cards to stop")

    def wait_until(self, condition, what):
        """Like `eventually`, but the browser's events are delivered meanwhile."""
        return eventually(lambda: self.page.wait_for_timeout(1) or condition(), what)

    def table(self):
        """The cards of each pile that has any."""
        self.wait_for_rest()
        return self.page.evaluate(READ_TABLE)

    def card(self, card):
        return self.page.locator(f'[data-card="{card}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        """The button of that name: in the open dialog, or else the first on the page."""
        within = self.dialog if self.dialog.count() else self.page
        within.get_by_role("button", name=name, exact=True).first.click()

    def answer_to(self, name, route):
        """Presses a button, and gives the answer to the question that it asks about the game."""

        def asked(response):
            return response.url.endswith(route) and "history" in response.request.post_data_json

        with self.page.expect_response(asked) as answered:
            self.press(name)
        return answered.value.json()

    def corner_of(self, card):
        """A point of the card that shows even when others lie on it."""
        self.wait_for_rest()
        box = self.card(card).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + 8

    def click(self, card):
        self.page.mouse.click(*self.corner_of(card))

    def touch(self, card):
        self.page.touchscreen.tap(*self.corner_of(card))

    def point_in(self, place):
        box = self.page.locator(f'.slot[data-place="{place}"]').bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + 8

    def pick_up(self, card, towards):
        self.page.mouse.move(*self.corner_of(card))
        self.page.mouse.down()
        self.page.mouse.move(*self.point_in(towards), steps=3)

    def drag(self, card, place):
        self.pick_up(card, place)
        self.page.mouse.up()

    def play(self, *drags):
        """Each drag is a card and a place, and must be legal."""
        for card, place in drags:
            self.drag(card, place)
            self.sees(card, place)

    def follow(self, moves):
        """Drags the service's moves, as a player who has had no help would."""
        for move in moves:
            self.wait_until(lambda: not self.page.locator(".held").count(), "the last drop")
            self.drag(move["cards"][0], place_id(move["to"]))
        self.wait_until(lambda: not self.page.locator(".held").count(), "the last drop")

    @contextmanager
    def double_click(self, point, *, counted=True):
        """The block runs between the clicks. They carry their own times, 450 ms apart.

        Unless `counted`, the system does not report the second click as such.
        """
        devtools, now = self.page.context.new_cdp_session(self.page), time.time()

        def click(count, timestamp):
            for kind in ("mousePressed", "mouseReleased"):
                event = {
                    "type": kind,
                    "button": "left",
                    "clickCount": count,
                    "timestamp": timestamp,
                }
                devtools.send("Input.dispatchMouseEvent", event | {"x": point[0], "y": point[1]})

        click(1, now)
        yield
        click(1 + counted, now + 0.45)

    def middle_of(self, target):
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def choose(self, source):
        self.press("New deal")
        self.dialog.get_by_text(source, exact=True).click()

    def paste(self, text):
        self.choose("Paste")
        self.dialog.get_by_label("A board as text").fill(text)
        self.press("Deal")

    def open_daily(self, daily):
        """The browser is kept to this day, should the test run over midnight."""
        self.page.route(
            "**/v1/daily", lambda route: route.continue_(url=f"{route.request.url}/{daily['date']}")
        )
        self.page.click("#daily")
        expect(self.page.locator("#results, #clock").filter(visible=True)).to_have_count(1)
        return self

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def win_by_rescues(self):
        offer = self.page.get_by_role("button", name=re.compile(r"Play \d moves?"))
        while True:
            answer = self.answer_to("Rescue", "/v1/rescue")
            offer.click()
            if answer["moves_left"] == 0:
                return self.hears("won")

    def sees(self, card, place):
        expect(self.card(card)).to_have_attribute("data-place", place)

    def sees_moves(self, count):
        expect(self.page.locator("#move-count")).to_have_text(re.compile(rf"^{count} "))

    def hears(self, topic, text=None):
        expect(self.message).to_have_attribute("data-topic", topic)
        if text:
            expect(self.message).to_contain_text(text)
