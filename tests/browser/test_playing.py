"""Moving cards by mouse, finger and keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.boards import ALMOST_WON, DEAD_END, RUNS, SHORT_GAME
from tests.browser.visitor import PHONE, piles_of, place_id

pytestmark = pytest.mark.slow


def test_a_first_visit_deals_a_solvable_game(new_visitor, service):
    visitor = new_visitor()
    visitor.open()

    expect(visitor.verdict).to_have_text("Winnable")
    deal = int(re.search(r"\d+", visitor.page.inner_text("#game-name")).group())
    autoplayed = service.post("/v1/verify", {"deal": deal, "moves": []}).json()["position_after"]
    assert visitor.table() == piles_of(autoplayed)


def test_repeated_taps_cycle_through_a_cards_places_and_count_as_one_move(visitor, service):
    legal = service.post("/v1/inspect", {"position": RUNS}).json()["legal_moves"]
    places = [place_id(move["to"]) for move in legal if move["cards"][0] == "9H"]
    assert len(places) == 3
    visitor.open(board=RUNS)

    for place in [*places, places[0]]:
        visitor.click("9H")
        visitor.sees_card("9H", place)
        visitor.sees_card("8S", place)
        visitor.sees_move_count(1)


@pytest.mark.parametrize("reported", [True, False])
def test_a_slow_double_click_moves_one_card(visitor, reported):
    with visitor.open(deal=1).double_click(visitor.point_on("6S"), reported=reported):
        visitor.sees_card("6S", "cell-0")

    visitor.play(("9C", "cell-1"))
    visitor.sees_move_count(2)


@pytest.mark.parametrize("reported", [True, False])
def test_a_double_click_on_hint_shows_it_and_does_not_play_it(visitor, reported):
    point = visitor.open(deal=1).centre_of(visitor.button("Hint"))
    with visitor.double_click(point, reported=reported):
        visitor.sees_message("hint")

    visitor.sees_message("hint")
    visitor.sees_move_count(0)


def test_a_double_click_on_deal_deals_once(visitor):
    held = visitor.hold_requests("deals/random?*")
    visitor.open(deal=1).press("New deal")
    expect(visitor.dialog.get_by_role("combobox", name="Game")).to_be_visible()
    with visitor.double_click(visitor.centre_of(visitor.button("Deal")), reported=False):
        visitor.wait_until(lambda: held, "the request")

    held[0].continue_()
    expect(visitor.dialog).to_have_count(0)
    assert len(held) == 1


def test_a_double_click_on_undo_takes_back_two_moves(visitor):
    visitor.open(deal=1).play(("6S", "cell-0"), ("9C", "cell-1"))
    with visitor.double_click(visitor.centre_of(visitor.button("Undo"))):
        visitor.sees_move_count(1)
    visitor.sees_move_count(0)


@pytest.mark.parametrize("how", ["tap", "drag"])
def test_a_take_back_that_autoplay_would_undo_is_explained_and_not_counted(visitor, how):
    visitor.open(board=RUNS, take_back="true")

    visitor.click("6H") if how == "tap" else visitor.drag("6H", "column-7")

    visitor.sees_message("refusal", "Autoplay would send 6♥ straight home")
    visitor.sees_move_count(0)


def test_the_autoplay_switch_restores_the_games_own_autoplay_rule(visitor):
    switch = visitor.open(deal=1, autoplay="aces").page.get_by_role("switch", name="Autoplay")
    switch.uncheck()
    expect(visitor.details).to_have_text("No autoplay")
    switch.check()
    expect(visitor.details).to_have_text("Autoplay of aces")


def test_a_tap_on_a_buried_card_says_so(visitor):
    visitor.open(deal=1).click("KD")
    visitor.sees_message("refusal", "K♦ cannot go anywhere")


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_run_is_dragged_to_a_place_that_lights_up(visitor, motion):
    visitor.open(board=RUNS).page.emulate_media(reduced_motion=motion)

    visitor.pick_up("9H", towards="column-2")
    expect(visitor.page.locator(".dragged")).to_have_count(2)
    expect(visitor.page.locator(".drop-target")).to_have_count(4)  # Two tens, two empty columns.
    visitor.page.mouse.up()

    visitor.sees_move_count(1)
    assert visitor.table()["column-2"] == ["7H", "KC", "TS", "9H", "8S"]


def test_any_empty_cell_takes_a_card_and_autoplay_follows(visitor):
    visitor.open(deal=1).play(("3D", "cell-3"))
    visitor.drag("2C", "cell-2")

    visitor.sees_card("2C", "foundation-C")
    answer = visitor.ask("Hint", "/v1/hint")
    assert visitor.table() == piles_of(answer["position"])


def test_autoplay_that_waits_for_the_first_move_follows_a_drop_on_any_cell(visitor):
    assert visitor.open(deal=5, autoplay_at_start="false").table()["column-1"][-1] == "AD"

    visitor.play((visitor.table()["column-0"][-1], "cell-3"))

    visitor.sees_card("AD", "foundation-D")
    assert visitor.table() == piles_of(visitor.ask("Hint", "/v1/hint")["position"])


def test_an_illegal_drag_shows_the_services_explanation(visitor, service):
    refusal = service.post("/v1/verify", {"deal": 1, "moves": "12"}).json()
    dealt = visitor.open(deal=1).table()

    visitor.drag("6S", "column-1")

    visitor.sees_message("refusal", refusal["detail"])
    assert visitor.table() == dealt


def test_undo_goes_back_to_the_deal_also_after_a_reload(visitor):
    tables = [visitor.open(deal=1).table()]
    for card in ["3D", "2C", "6S"]:
        visitor.click(card)
        visitor.sees_move_count(len(tables))
        tables.append(visitor.table())

    visitor.reload()

    while len(tables) > 1:
        assert visitor.table() == tables.pop()
        visitor.press("Undo")
    assert visitor.table() == tables.pop()
    expect(visitor.button("Undo")).to_be_disabled()


def test_autoplay_is_switched_in_the_middle_of_a_game(visitor):
    visitor.open(deal=1).page.get_by_role("switch", name="Autoplay").uncheck()
    visitor.play(("3D", "cell-0"), ("2C", "cell-1"), ("AC", "foundation-C"))
    visitor.sees_card("AS", "column-5")

    visitor.page.get_by_role("switch", name="Autoplay").check()

    visitor.sees_card("2C", "foundation-C")
    answer = visitor.ask("Hint", "/v1/hint")
    assert visitor.table() == piles_of(answer["position"])


def test_finish_sends_every_card_home_as_one_step(visitor):
    visitor.open(deal=1).page.get_by_role("switch", name="Autoplay").uncheck()
    expect(visitor.button("Finish")).to_be_hidden()
    visitor.go(board=ALMOST_WON)

    visitor.press("Finish")

    visitor.sees_message("won", "8 moves")
    visitor.press("Undo")
    visitor.sees_card("QS", "column-0")


def test_the_cards_fan_out_when_a_drag_wins_the_game(visitor, service):
    win = service.post("/v1/solve", {"position": SHORT_GAME}).json()["moves"]
    visitor.open(board=SHORT_GAME).drag_moves(win)

    visitor.sees_message("won")
    expect(visitor.page.locator("#table")).to_contain_class("fanned")


def test_a_dead_end_is_announced(visitor):
    visitor.open(board=DEAD_END, cells=0).sees_message("lost", "can never reach its foundation")
    expect(visitor.message.get_by_role("button")).to_have_text(["New deal"])


def test_a_game_can_be_played_by_keyboard_alone(new_visitor):
    visitor = new_visitor()
    visitor.open(deal=1).button("RU: по-русски").focus()

    visitor.press_keys("Tab")
    expect(visitor.button("six of spades, column 1")).to_be_focused()
    visitor.press_keys("ArrowRight", "Enter")
    expect(visitor.button("nine of clubs, cell 1")).to_be_focused()
    expect(visitor.page.locator("#announcer")).to_have_text("nine of clubs to cell 1")

    visitor.press_keys("ArrowDown", "ArrowUp")
    expect(visitor.button("six of diamonds, column 1, under 1 card")).to_be_focused()
    visitor.press_keys("ArrowDown", "Space", "ArrowUp", "ArrowRight", "ArrowRight", "Space")
    expect(visitor.button("six of spades, cell 3")).to_be_focused()

    visitor.press_keys("z", "h")
    visitor.sees_message("hint")
    visitor.sees_move_count(1)
    visitor.press_keys("h")
    visitor.sees_move_count(2)


def test_a_finger_taps_and_drags(new_visitor):
    visitor = new_visitor(**PHONE).open(deal=1)
    visitor.page.emulate_media(reduced_motion="no-preference")

    visitor.touch("6S")
    visitor.sees_card("6S", "cell-0")

    visitor.flick("9C", "cell-2")
    visitor.sees_card("9C", "cell-2")

    visitor.touch("2H")  # Chrome would ignore this tap if it had taken the flick for a fling.
    visitor.sees_card("2H", "cell-1")


RECORD_MOTION = """() => {
  window.motion = new Set();
  addEventListener("transitionrun", ({ target }) => {
    if (target.dataset.card === "6S") motion.add("transition");
  });
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...parameters) {
    motion.add("animation");
    return animate.apply(this, parameters);
  };
}"""


@pytest.mark.parametrize(
    ("motion", "expected"), [("reduce", []), ("no-preference", ["animation", "transition"])]
)
def test_cards_are_animated_unless_motion_is_reduced(new_visitor, motion, expected):
    visitor = new_visitor(reduced_motion=motion).open(deal=1)
    visitor.page.evaluate(RECORD_MOTION)

    visitor.click("6S")

    visitor.sees_card("6S", "cell-0")
    visitor.wait_for_cards()
    visitor.page.evaluate("new Promise(requestAnimationFrame)")
    assert visitor.page.evaluate("[...motion].sort()") == expected
