"""A page object: it uses the page by mouse, finger and keyboard, and checks what is shown."""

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
# The page removes a link from the address once it has opened that link's game.
CARDS_AT_REST = """() => !location.hash
  && document.querySelector("#table").ariaBusy === "false"
  && document.querySelector("#table").getAnimations({ subtree: true }).length === 0"""
POINT_NEAR_TOP = """(selector) => {
  const { x, y, width } = document.querySelector(selector).getBoundingClientRect();
  return [x + width / 2, y + 8];
}"""
RESET = """() => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  localStorage.clear();
  sessionStorage.clear();
}"""


def piles_of(position):
    """Convert an API position to the form that `Visitor.table` returns."""
    piles = {f"column-{index}": cards for index, cards in enumerate(position["columns"])}
    piles |= {f"cell-{index}": [card] for index, card in enumerate(position["cells"]) if card}
    for suit, height in position["foundations"].items():
        piles[f"foundation-{suit}"] = [rank + suit for rank in "A23456789TJQK"[:height]]
    return {place: cards for place, cards in piles.items() if cards}


def place_id(place):
    """The page's id for an API place, such as `cell-0` or `foundation-H`."""
    return f"{place['type']}-{place.get('index', place.get('suit'))}"


class Visitor:
    """One browser tab. The `sees_...` methods wait until the page shows something, or fail."""

    def __init__(self, page, url, errors=None):
        self.page = page
        self.url = url
        self.errors = [] if errors is None else errors
        self._expected_failures = []
        self.message = page.locator("#message")
        self.verdict = page.locator("#verdict")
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
        """Allow these HTTP statuses or network errors in the console.

        Chromium logs every failed request as an error, even one that the page handles.
        """
        self._expected_failures += [
            f"status of {failure}" if isinstance(failure, int) else failure for failure in failures
        ]

    def reset(self):
        """Prepare the page for the next test, and return the console errors of this one."""
        self.page.unroute_all(behavior="ignoreErrors")
        self.page.emulate_media(reduced_motion="reduce")
        if self.page.url.startswith(self.url):
            self.page.evaluate(RESET)
            # Click on nothing, or the next test's first click might count as a double click.
            self.page.mouse.click(1, 1)
        errors, self.errors, self._expected_failures = self.errors, [], []
        return errors

    def open_tab(self):
        """Another visitor in the same profile, who shares this one's local storage."""
        return Visitor(self.page.context.new_page(), self.url, self.errors)

    def hold_requests(self, route):
        """Intercept requests to the route. They wait in the returned list until continued."""
        held = []
        self.page.route(f"**/v1/{route}", lambda request: held.append(request))  # noqa: PLW0108
        return held

    def block_api(self):
        self.expect_failed_requests("net::ERR_FAILED")
        self.page.route("**/v1/**", lambda route: route.abort())

    def unblock_api(self):
        self.page.unroute("**/v1/**")

    def go(self, **link):
        """Go to the page, or to a link such as `deal=1`, without waiting for the game."""
        self.page.goto(f"{self.url}/#{urlencode(link)}" if link else self.url)

    def open(self, **link):
        """Like `go`, but wait until the cards are dealt."""
        self.go(**link)
        self.wait_for_cards()
        return self

    def reload(self):
        self.page.reload()
        self.wait_for_cards()

    def wait_for_cards(self):
        eventually(lambda: self.page.evaluate(CARDS_AT_REST), "the cards to stop")

    def wait_until(self, condition, what):
        """Like `eventually`, but let Playwright run its event handlers while waiting."""
        return eventually(lambda: self.page.wait_for_timeout(1) or condition(), what)

    def table(self):
        """The cards on screen, by place. Empty places are left out."""
        self.wait_for_cards()
        return self.page.evaluate(READ_TABLE)

    def card(self, card):
        return self.page.locator(f'[data-card="{card}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        """Click the named button in the open dialog, or else the first on the page."""
        within = self.dialog if self.dialog.count() else self.page
        within.get_by_role("button", name=name, exact=True).first.click()

    def ask(self, name, route):
        """Press a button, and return the API's answer to the request that it sends.

        The live verdict calls /v1/hint too, but its requests have no `history`.
        """

        def asked(response):
            return response.url.endswith(route) and "history" in response.request.post_data_json

        with self.page.expect_response(asked) as answered:
            self.press(name)
        return answered.value.json()

    def point_on(self, card):
        """A point near the card's top edge, which is visible even when others lie on it."""
        self.wait_for_cards()
        return self.page.evaluate(POINT_NEAR_TOP, f'[data-card="{card}"]')

    def click(self, card):
        self.page.mouse.click(*self.point_on(card))

    def touch(self, card):
        self.page.touchscreen.tap(*self.point_on(card))

    def flick(self, card, place):
        """Drags by finger in 50 ms. The events carry their times, so a busy machine is as quick."""
        (x, y), (to_x, to_y) = self.point_on(card), self.point_in(place)
        path = [
            {"x": x + (to_x - x) * step / 4, "y": y + (to_y - y) * step / 4} for step in range(5)
        ]
        events = [
            ("touchStart", path[:1]),
            *(("touchMove", [point]) for point in path[1:]),
            ("touchEnd", []),
        ]
        devtools = self.page.context.new_cdp_session(self.page)
        start = time.time()
        for step, (kind, points) in enumerate(events):
            event = {"type": kind, "touchPoints": points, "timestamp": start + step / 100}
            devtools.send("Input.dispatchTouchEvent", event)

    def point_in(self, place):
        return self.page.evaluate(POINT_NEAR_TOP, f'.slot[data-place="{place}"]')

    def pick_up(self, card, towards):
        self.page.mouse.move(*self.point_on(card))
        self.page.mouse.down()
        self.page.mouse.move(*self.point_in(towards), steps=2)

    def drag(self, card, place):
        self.pick_up(card, place)
        self.page.mouse.up()

    def play(self, *drags):
        """Make legal moves by dragging. Each is a card and a place."""
        for card, place in drags:
            self.drag(card, place)
            self.sees_card(card, place)

    def drag_moves(self, moves):
        """Play the API's move objects by dragging, so that the game does not count as assisted."""
        for move in moves:
            self.wait_until(lambda: not self.page.locator(".dragged").count(), "the last drop")
            self.drag(move["cards"][0], place_id(move["to"]))
        self.wait_until(lambda: not self.page.locator(".dragged").count(), "the last drop")

    @contextmanager
    def double_click(self, point, *, reported=True):
        """Click twice, and run the `with` block in between.

        The clicks' timestamps are 450 ms apart, however long the block takes. With `reported`
        false, the second click has a click count of 1, as on some touch screens.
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
        click(1 + reported, now + 0.45)

    def centre_of(self, target):
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def choose_deal_source(self, source):
        """Open the New deal dialog, and choose one of its tabs."""
        self.press("New deal")
        self.dialog.get_by_text(source, exact=True).click()

    def unfold_rules(self):
        self.dialog.locator("summary").click()

    def paste(self, text):
        self.choose_deal_source("Paste")
        self.dialog.get_by_label("A board as text").fill(text)
        self.press("Deal")

    def open_daily(self, daily):
        """Open this daily deal, even if the date changes while the test runs."""
        url = f"{self.url}/v1/daily/{daily['date']}"
        self.page.route(re.compile(r"/v1/daily\?"), lambda route: route.continue_(url=url))
        self.page.click("#daily")
        expect(self.page.locator("#results, #clock").filter(visible=True)).to_have_count(1)
        return self

    def enter_key(self, key):
        self.dialog.get_by_label("API key").fill(key)
        self.press_keys("Enter")

    def press_keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def play_hint(self):
        """Ask for a hint and play it. Return the API's answer."""
        hint = self.ask("Hint", "/v1/hint")
        self.sees_message("hint", hint["move"]["text"])
        self.press("Play it")
        assert self.table() == piles_of(hint["position_after"])
        return hint

    def play_rescue(self):
        """Ask for a rescue and accept it. Return the API's answer."""
        rescue = self.ask("Rescue", "/v1/rescue")
        self.page.get_by_role("button", name=re.compile(r"Play \d moves?")).click()
        assert self.table() == piles_of(rescue["position_after"])
        return rescue

    def sees_card(self, card, place):
        expect(self.card(card)).to_have_attribute("data-place", place)

    def sees_move_count(self, count):
        expect(self.page.locator("#move-count")).to_have_text(re.compile(rf"^{count} "))

    def sees_message(self, topic, text=None):
        expect(self.message).to_have_attribute("data-topic", topic)
        if text:
            expect(self.message).to_contain_text(text)
