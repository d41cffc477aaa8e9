"""Small screens: every card can be read and reached, and the text is large enough."""

import pytest
from playwright.sync_api import expect

from tests.browser.boards import with_tallest_column
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.slow

SHORT_PHONE = PHONE | {"viewport": {"width": 375, "height": 553}}
NARROW_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}

# A suit sign is as tall as the rank beside it. Neither may be small, hidden or off the screen.
UNREADABLE_CARDS = """() => [...document.querySelectorAll('.card[aria-hidden="false"]')]
  .filter((card) => {
    const { x, y, width, height } = card.querySelector(".simple > path").getBoundingClientRect();
    const isVisible = (share) =>
      document.elementFromPoint(x + width / 2, y + height * share) === card;
    return height < 7.5 || !isVisible(0.15) || !isVisible(0.85);
  })
  .map((card) => card.dataset.card)"""

COVERED_CARDS = """() => {
  const boxOf = (element) => element.getBoundingClientRect();
  const covers = [...document.querySelectorAll(".notice, #waiting, #message")].map(boxOf);
  const overlap = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return [...document.querySelectorAll(".card")]
    .filter((card) => covers.some((cover) => overlap(cover, boxOf(card))))
    .map((card) => card.dataset.card);
}"""


def test_every_width_of_table_can_be_read_and_played_with_its_tallest_column(new_visitor):
    visitor = new_visitor(**SHORT_PHONE)
    for columns in range(4, 11):
        visitor.open(board=with_tallest_column(columns), columns=columns, autoplay="off")
        assert visitor.page.evaluate(UNREADABLE_CARDS) == [], columns

        visitor.touch("2H")
        visitor.sees_move_count(1)
        visitor.play((visitor.table()[f"column-{columns - 1}"][-1], "cell-3"))
        visitor.press_keys("z", "z")  # With no moves, the next link brings no notice.
        visitor.sees_move_count(0)


def test_no_notice_or_message_covers_a_card(new_visitor):
    visitor = new_visitor(**SHORT_PHONE, locale="ru-RU")
    visitor.open(deal=1).play(("6S", "cell-0"))

    def check_cards_are_clear():
        visitor.page.evaluate("new Promise(requestAnimationFrame)")
        visitor.page.evaluate("new Promise(requestAnimationFrame)")
        assert visitor.page.evaluate(COVERED_CARDS) == []

    visitor.open(deal=2)
    expect(visitor.notices).to_contain_text("Прошлая партия сохранена")
    check_cards_are_clear()

    held = visitor.hold_requests("rescue")
    visitor.press("Спасение")
    expect(visitor.page.locator("#waiting")).to_be_visible()
    check_cards_are_clear()

    visitor.wait_until(lambda: held, "the request")[0].continue_()
    visitor.sees_message("offer")
    check_cards_are_clear()


def test_the_toolbar_is_legible_and_enlarged_tabs_stay_on_the_screen(new_visitor):
    visitor = new_visitor(**NARROW_PHONE, locale="ru-RU").open(deal=1)
    sizes = visitor.page.locator(".toolbar span").evaluate_all(
        "labels => labels.map((label) => parseFloat(getComputedStyle(label).fontSize))"
    )
    assert min(sizes) >= 11

    visitor.page.click("#new")
    tabs = visitor.dialog.locator(".segments label")
    tabs.evaluate_all("tabs => tabs.forEach((tab) => { tab.style.fontSize = '22px'; })")

    expect(tabs).to_have_count(4)
    for tab in tabs.all():
        expect(tab).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("width", [360, 390, 412])
def test_the_russian_title_is_not_cut(new_visitor, width):
    visitor = new_visitor(locale="ru-RU", viewport={"width": width, "height": 700}).open(deal=1)
    title = visitor.page.locator("h1")
    assert title.evaluate("title => title.scrollWidth <= title.clientWidth")
    assert visitor.page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_hints_outline_is_thin_on_a_narrow_card(new_visitor):
    visitor = new_visitor(**PHONE).open(deal=1, game="seahaven_towers")
    visitor.press("Hint")
    reach = """card => {
      const { outlineWidth, outlineOffset } = getComputedStyle(card);
      return parseFloat(outlineWidth) + parseFloat(outlineOffset);
    }"""
    assert visitor.page.locator(".hint-target").evaluate(reach) <= 1.5
