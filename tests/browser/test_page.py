"""The page around the game: screens, languages, the API panel, and /docs."""

import json
import os
import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, PHONE
from tests.support.processes import PATIENCE, program

SCREENS = {
    "desktop": DESKTOP,
    "phone": PHONE,
    "small phone": PHONE | {"viewport": {"width": 320, "height": 568}},
    "phone on its side": PHONE | {"viewport": {"width": 740, "height": 360}},
}

OUT_OF_SIGHT = """() => [
  ...document.querySelectorAll(".card, .slot, .status > *, nav button, .coach button"),
]
  .filter((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    return left < 0 || top < 0 || right > clientWidth || bottom > clientHeight;
  })
  .map((element) => element.ariaLabel ?? element.textContent.trim())"""

CROWDED = """() => {
  const parts = [...document.querySelectorAll(
    "h1, nav button, .naming > *, .status > [id], .coach button, .toolbar span, #message-note",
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


@pytest.mark.parametrize("locale", ["en-US", "ru-RU"])
@pytest.mark.parametrize("screen", SCREENS)
def test_the_whole_game_is_in_sight(new_visitor, screen, locale):
    visitor = new_visitor(**SCREENS[screen], locale=locale)
    visitor.open(deal=999_999, game="eight_off", take_back="true")
    expect(visitor.light).to_have_attribute("data-verdict", "solvable")

    visitor.page.click("#solution")
    visitor.hears("solution")

    assert visitor.page.evaluate(OUT_OF_SIGHT) == []
    assert visitor.page.evaluate(CROWDED) == []
    expect(visitor.page.locator("#move-count")).to_be_in_viewport(ratio=1)
    assert visitor.message.evaluate("box => box.scrollHeight <= box.clientHeight")
    width = SCREENS[screen]["viewport"]["width"]
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == width


def test_the_language_follows_the_browser_until_it_is_chosen(new_visitor):
    visitor = new_visitor(locale="ru-RU").open(deal=1)
    expect(visitor.page.locator("html")).to_have_attribute("lang", "ru")
    expect(visitor.button("шестёрка пик, столбец 1")).to_be_visible()
    visitor.press("Спасение")
    visitor.press("Сделать 5 ходов")
    hint = visitor.answer_to("Подсказка", "/v1/hint")
    assert re.search("[а-я]", hint["move"]["text"])

    visitor.press("EN: in English")
    visitor.reload()

    hint = visitor.answer_to("Hint", "/v1/hint")
    visitor.hears("hint", hint["move"]["text"])
    assert not re.search("[а-я]", visitor.page.inner_text("body"))


def test_both_languages_have_every_text(visitor):
    page = visitor.open(deal=1).page
    english, russian = (page.evaluate(READ_CATALOGUE, code) for code in ("en", "ru"))

    def blanks(catalogue):
        return {key: set(re.findall(r"\{\w+\}", str(text))) for key, text in catalogue.items()}

    assert blanks(russian) == blanks(english)


def test_the_curl_command_repeats_the_last_request(new_visitor):
    visitor = new_visitor(permissions=["clipboard-read", "clipboard-write"])
    visitor.expect_failed_requests(422)
    visitor.open(deal=1).page.get_by_label("Live verdict").uncheck()
    visitor.press("New deal")
    visitor.dialog.get_by_text("Paste").click()
    visitor.dialog.get_by_label("A board as text").fill('JD it\'s $HOME \\n "2S"\nKD')
    with visitor.page.expect_response(lambda response: response.status == 422) as answered:
        visitor.press("Deal")
    expect(visitor.dialog.get_by_role("alert")).to_be_visible()
    visitor.keys("Escape")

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


def test_the_page_is_confined_to_its_own_files_and_the_public_api(visitor, service):
    asked = []
    visitor.page.on("request", lambda request: asked.append(request.url))
    visitor.open().answer_to("Hint", "/v1/hint")

    own = re.compile(re.escape(service.url) + r"/($|static/|v1/)")
    assert [url for url in asked if not own.match(url)] == []
    policy = service.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_the_docs_send_a_request(visitor):
    page = visitor.open(deal=1).page
    page.get_by_role("link", name="API docs").click()

    page.locator('[data-path="/v1/hint"]').click()
    page.get_by_role("button", name="Try it out").click()
    with page.expect_response("**/v1/hint") as answered:
        page.get_by_role("button", name="Execute").click()

    assert answered.value.status == 200
    expect(page.locator(".live-responses-table")).to_contain_text('"solvable"')
