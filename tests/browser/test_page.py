"""The page around the game: screens, languages, the API panel, and /docs."""

import json
import os
import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, PHONE
from tests.support.processes import PATIENCE, program

pytestmark = pytest.mark.slow

SCREENS = {
    "desktop": DESKTOP,
    "phone": PHONE,
    "small phone": PHONE | {"viewport": {"width": 320, "height": 568}},
    "phone on its side": PHONE | {"viewport": {"width": 740, "height": 360}},
}

OFF_SCREEN = """() => [
  ...document.querySelectorAll(".card, .slot, .status > *, nav button, .coach button"),
]
  .filter((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    return left < 0 || top < 0 || right > clientWidth || bottom > clientHeight;
  })
  .map((element) => element.ariaLabel ?? element.textContent.trim())"""

# Also finds a button whose text is wider than the button.
OVERLAPPING = """() => {
  const parts = [...document.querySelectorAll(
    "h1, nav button, .game-title > *, .status > [id], .coach button, .toolbar span, #message-note",
  )].filter((element) => element.checkVisibility());
  const overlap = (one, other) => {
    const [a, b] = [one, other].map((element) => element.getBoundingClientRect());
    return Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5
      && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
  };
  const apart = (one, other) => !one.contains(other) && !other.contains(one);
  return parts
    .filter((one) => one.matches("button") && one.scrollWidth > one.clientWidth
      || parts.some((other) => apart(one, other) && overlap(one, other)))
    .map((element) => element.textContent.trim());
}"""

READ_CATALOGUE = "async (code) => (await import(`./static/js/locale/${code}.js`)).default"


@pytest.mark.parametrize("screen", SCREENS)
def test_the_whole_game_fits_on_the_screen_in_both_languages(new_visitor, screen):
    visitor = new_visitor(**SCREENS[screen])
    visitor.open(deal=999_999, game="eight_off", take_back="true").press("Solution")

    def check_layout(step, verdict, rules):
        visitor.sees_message("solution", step)
        expect(visitor.verdict).to_have_text(verdict)
        expect(visitor.details).to_have_text(re.compile(rules))
        assert visitor.page.evaluate(OFF_SCREEN) == []
        assert visitor.page.evaluate(OVERLAPPING) == []
        expect(visitor.page.locator("#move-count")).to_be_in_viewport(ratio=1)
        assert visitor.message.evaluate("box => box.scrollHeight <= box.clientHeight")
        width = SCREENS[screen]["viewport"]["width"]
        assert visitor.page.evaluate("document.documentElement.scrollWidth") == width

    check_layout("1 of", "Winnable", "Eight Off")
    visitor.press("RU: по-русски")
    check_layout("1 из", "Решаемо", "[а-я]")


def test_the_language_follows_the_browser_until_it_is_chosen(new_visitor):
    visitor = new_visitor(locale="ru-RU").open(deal=1)
    expect(visitor.page.locator("html")).to_have_attribute("lang", "ru")
    expect(visitor.button("шестёрка пик, столбец 1")).to_be_visible()
    visitor.press("Спасение")
    visitor.press("Сделать 5 ходов")
    hint = visitor.ask("Подсказка", "/v1/hint")
    assert re.search("[а-я]", hint["move"]["text"])

    visitor.press("EN: in English")
    visitor.reload()

    hint = visitor.ask("Hint", "/v1/hint")
    visitor.sees_message("hint", hint["move"]["text"])
    assert not re.search("[а-я]", visitor.page.inner_text("body"))


def test_both_languages_have_every_text(visitor):
    page = visitor.open(deal=1).page
    english, russian = (page.evaluate(READ_CATALOGUE, code) for code in ("en", "ru"))

    def placeholders(catalogue):
        return {key: set(re.findall(r"\{\w+\}", str(text))) for key, text in catalogue.items()}

    assert placeholders(russian) == placeholders(english)


def test_the_curl_command_repeats_the_last_request(new_visitor):
    visitor = new_visitor(permissions=["clipboard-read", "clipboard-write"])
    visitor.expect_failed_requests(422)
    visitor.open(deal=1).page.get_by_label("Live verdict").uncheck()
    visitor.choose_deal_source("Paste")
    visitor.dialog.get_by_label("A board as text").fill('JD it\'s $HOME \\n "2S"\nKD')
    with visitor.page.expect_response(lambda response: response.status == 422) as answered:
        visitor.press("Deal")
    expect(visitor.dialog.get_by_role("alert")).to_be_visible()
    visitor.press_keys("Escape")

    visitor.press("inspect")
    visitor.press("Copy")

    program("curl", "curl")
    command = visitor.wait_until(
        lambda: visitor.page.evaluate("navigator.clipboard.readText()"), "the command"
    )
    printed = subprocess.check_output(
        ["sh", "-c", command], env={"PATH": os.environ["PATH"]}, timeout=PATIENCE
    )
    assert json.loads(printed) == answered.value.json()
    assert json.loads(visitor.page.inner_text("#answer")) == answered.value.json()


def test_the_page_requests_only_its_own_files_and_the_public_api(new_visitor, service):
    visitor = new_visitor()
    asked = []
    visitor.page.on("request", lambda request: asked.append(request.url))
    visitor.open().ask("Hint", "/v1/hint")

    own = re.compile(re.escape(service.url) + r"/($|static/|v1/)")
    assert [url for url in asked if not own.match(url)] == []
    policy = service.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_the_docs_send_a_request(new_visitor):
    page = new_visitor().open(deal=1).page
    page.get_by_role("link", name="API docs").click()

    page.locator('[data-path="/v1/hint"]').click()
    page.click("button.try-out__btn")  # Finding a button by role is slow on this large page.
    with page.expect_response("**/v1/hint") as answered:
        page.click("button.execute")

    assert answered.value.status == 200
    expect(page.locator(".live-responses-table")).to_contain_text('"solvable"')
