"""Hints, rescues, solutions and reviews. The expected moves are read from the service's answers."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.boards import ALMOST_WON, FILLING_THE_CELLS, RUNS, THREE_STILL_NEEDED
from tests.browser.visitor import piles_of

pytestmark = pytest.mark.slow


def test_a_hint_is_highlighted_with_its_goal_and_a_tap_follows_it(visitor):
    hint = visitor.open(deal=1).ask("Hint", "/v1/hint")
    card = hint["move"]["cards"][0]

    expect(visitor.page.locator("#message-text")).to_have_text(f"{hint['move']['goal_text']}.")
    expect(visitor.card(card)).to_contain_class("hinted")
    expect(visitor.page.locator(".hint-target")).to_have_count(1)

    visitor.click(card)
    visitor.sees_move_count(1)
    assert visitor.table() == piles_of(hint["position_after"])
    expect(visitor.page.locator(".hinted, .hint-target, .arrow")).to_have_count(0)


def test_the_goals_card_is_marked_for_as_long_as_the_goal_stands(visitor):
    marked = visitor.open(deal=617).page.locator(".card.goal")
    goals = []
    while not goals or goals[-1]["moves_ahead"]:
        goals.append(visitor.ask("Hint", "/v1/hint")["move"]["goal"])
        expect(marked).to_have_attribute("data-card", goals[0]["card"])
        visitor.press("Play it")
        visitor.sees_move_count(len(goals))
        expect(marked).to_have_count(int(goals[-1]["moves_ahead"] > 0))
    assert len(goals) > 1


def test_a_hint_that_takes_back_the_players_move_says_so(visitor):
    visitor.open(deal=397).play(
        ("3H", "cell-0"), ("6S", "cell-1"), ("7D", "cell-2"), ("3H", "column-4")
    )
    assert visitor.ask("Hint", "/v1/hint")["reverses_last_move"]
    visitor.sees_message("hint", re.compile("takes? back your last move", re.IGNORECASE))


def test_a_lost_game_marks_its_trapped_card_and_is_rescued_with_one_press(visitor):
    visitor.open(deal=1).play(*FILLING_THE_CELLS)
    visitor.sees_message("lost", "can never reach its foundation")
    expect(visitor.page.locator(".card.trapped")).to_have_count(1)

    visitor.press("Go back and rescue")

    visitor.sees_move_count(3 + 5)
    expect(visitor.page.locator(".card.trapped")).to_have_count(0)


def test_a_deal_that_cannot_be_won_offers_no_way_back(visitor):
    visitor.open(deal=11982).sees_message("lost")
    visitor.click("4C")
    visitor.sees_move_count(1)
    expect(visitor.message.get_by_role("button")).to_have_text(["New deal"])


def test_a_deal_that_only_autoplay_loses_says_so(visitor):
    visitor.open(deal=24, cells=2, autoplay="all").sees_message("lost", "Autoplay lost this game")
    visitor.message.get_by_role("button").click()
    expect(visitor.verdict).to_have_text("Winnable")
    expect(visitor.page.get_by_role("switch", name="Autoplay")).not_to_be_checked()


def test_a_solution_is_listed_in_its_stages(visitor):
    moves = visitor.open(deal=1).ask("Solution", "/v1/solve")["moves"]
    visitor.press("Stages")

    ends = [move for move in moves if move["goal"]["moves_ahead"] == 0]
    expect(visitor.dialog.locator("h3")).to_have_count(len(ends))
    expect(visitor.dialog.locator(".step")).to_have_text([move["text"] for move in moves])
    visitor.dialog.locator(".step").nth(7).click()
    visitor.sees_message("solution", f"8 of {len(moves)}")


def test_a_won_game_stays_won_when_the_live_verdict_is_switched(new_visitor):
    visitor = new_visitor().open(board=ALMOST_WON)
    expect(visitor.verdict).to_have_text("Won")
    for state in (False, True):
        visitor.page.get_by_label("Live verdict").set_checked(state)
    assert visitor.verdict.inner_text() == "Won"


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_rescue_asks_first_and_is_one_step_to_undo(visitor, motion):
    visitor.open(deal=1).page.emulate_media(reduced_motion=motion)
    dealt = visitor.table()

    visitor.press("Rescue")
    visitor.sees_message("offer", "There is a way out")
    visitor.press("Not now")
    assert visitor.table() == dealt

    rescue = visitor.ask("Rescue", "/v1/rescue")
    visitor.sees_message("offer", rescue["summary"])
    visitor.press("Play 5 moves")
    visitor.sees_message("good", rescue["summary"])
    assert visitor.table() == piles_of(rescue["position_after"])
    visitor.sees_move_count(5)

    visitor.press("Undo")
    assert visitor.table() == dealt


@pytest.mark.parametrize("button", ["Hint", "Rescue", "Solution"])
def test_a_lost_game_goes_back_to_the_last_winnable_position(visitor, button):
    visitor.open(deal=1).play(*FILLING_THE_CELLS[:3])
    winnable = visitor.table()
    visitor.play(FILLING_THE_CELLS[3])
    expect(visitor.verdict).to_have_text("Lost")

    visitor.press(button)
    visitor.sees_message("lost", "Take back 1 move")
    visitor.press("Go back")

    visitor.sees_message("hint", "Try this instead")
    assert visitor.table() == winnable
    visitor.press("Play it")
    expect(visitor.verdict).to_have_text("Winnable")


@pytest.mark.parametrize(("button", "motion"), [("Hint", "reduce"), ("Rescue", "no-preference")])
def test_one_press_rescues_a_lost_game(visitor, button, motion):
    visitor.open(deal=1).play(*FILLING_THE_CELLS)
    visitor.page.emulate_media(reduced_motion=motion)

    with visitor.page.expect_response("**/v1/rescue") as answered:
        visitor.press(button)
        visitor.press("Go back and rescue")

    rescue = answered.value.json()["undo"]["rescue"]
    visitor.sees_message("good", rescue["summary"])
    visitor.sees_move_count(3 + 5)
    assert visitor.table() == piles_of(rescue["position_after"])


def test_a_lost_game_with_moves_left_says_so_until_it_is_winnable_again(visitor):
    visitor.open(deal=2).play(("5S", "cell-0"), ("3H", "cell-1"), ("7D", "cell-2"))
    visitor.play(("KH", "cell-3"))
    for card, onto in [("8H", "9S"), ("7S", "8H")]:
        visitor.play((card, visitor.card(onto).get_attribute("data-place")))
    visitor.play(("3H", "foundation-H"))
    visitor.drag("9H", "cell-1")

    visitor.sees_message("lost", "can no longer be won")
    visitor.sees_message("lost", "Take back 1 move")
    visitor.press("Undo")
    expect(visitor.verdict).to_have_text("Winnable")
    visitor.sees_message("idle")


def test_the_moves_to_take_back_are_counted_in_presses_of_undo(visitor):
    visitor.open(deal=2).play(*((card, f"cell-{at}") for at, card in enumerate(["5S", "3H"])))
    visitor.play(("7D", "cell-2"), ("KH", "cell-3"))
    switch = visitor.page.get_by_role("switch", name="Autoplay")
    switch.uncheck()
    switch.check()
    for card, onto in [("8H", "9S"), ("7S", "8H")]:
        visitor.play((card, visitor.card(onto).get_attribute("data-place")))
    visitor.play(("3H", "foundation-H"))
    visitor.drag("9H", "cell-1")
    visitor.sees_move_count(8)

    assert visitor.ask("Hint", "/v1/hint")["undo"]["count"] > 1

    visitor.sees_message("lost", "Take back 1 move,")
    visitor.press("Undo")
    expect(visitor.verdict).to_have_text("Winnable")


def test_the_review_marks_the_losing_move_and_replays_from_it(visitor):
    visitor.open(deal=1).play(*FILLING_THE_CELLS)

    visitor.press("Review")

    expect(visitor.dialog).to_contain_text("lost on move 4")
    losing = visitor.dialog.get_by_role("listitem").filter(has_text="Losing move")
    expect(losing).to_contain_text("4♣ → cell 4")
    losing.get_by_role("button", name="Play from here").click()
    visitor.sees_message("hint")
    visitor.sees_move_count(3)
    expect(visitor.dialog).to_have_count(0)


@pytest.mark.parametrize("switched", [True, False])
def test_autoplay_is_blamed_for_a_game_that_is_winnable_without_it(visitor, switched):
    switch = visitor.open(deal=81, cells=3, autoplay="all").page.get_by_label("Autoplay")
    switch.set_checked(not switched)
    visitor.play(("TD", "cell-0"), ("TC", "cell-1"), ("3S", "column-2"))
    visitor.play(*[("AC", "foundation-C")] * switched, ("5S", "cell-2"))
    switch.check()
    expect(visitor.verdict).to_have_text("Lost")

    visitor.press("Hint")
    visitor.sees_message("lost", re.compile("Autoplay lost this game.*Switch it off"))
    visitor.press("Review")

    expect(visitor.dialog).to_contain_text(re.compile("Autoplay lost this game.*Switch it off"))
    expect(visitor.dialog.get_by_role("listitem")).to_have_count(4 + switched)
    expect(visitor.dialog).not_to_contain_text("Losing move")
    visitor.press("Switch autoplay off")
    expect(switch).not_to_be_checked()
    expect(visitor.verdict).to_have_text("Winnable")
    visitor.sees_move_count(4 + switched)


@pytest.mark.parametrize("still_on", [True, False])
def test_the_review_names_an_automatic_move_that_lost_the_game(visitor, still_on):
    visitor.open(board=THREE_STILL_NEEDED, cells=3, autoplay="all")
    switch = visitor.page.get_by_label("Autoplay")
    switch.uncheck()
    visitor.play(("4H", "column-1"))
    switch.check()
    visitor.sees_card("3H", "foundation-H")
    switch.set_checked(still_on)

    visitor.press("Review")

    expect(visitor.dialog).to_contain_text("Autoplay lost this game by sending 3♥ home")
    visitor.press("Go back without autoplay")
    visitor.sees_card("3H", "column-4")
    expect(visitor.verdict).to_have_text("Winnable")


def test_a_solution_is_stepped_through_both_ways_and_played_out(visitor):
    start = visitor.open(board=RUNS).table()
    solution = visitor.ask("Solution", "/v1/solve")

    visitor.sees_message("solution", f"1 of {solution['length']}")
    visitor.press("Next")
    visitor.sees_message("solution", solution["moves"][1]["text"])
    expect(visitor.button("Next")).to_be_focused()
    visitor.press("Back")
    assert visitor.table() == start

    for _ in solution["moves"][:-3]:
        visitor.press("Next")
    visitor.press("Play all")
    visitor.sees_message("won", f"{solution['length']} moves")


def test_a_review_pauses_a_solution_that_is_playing(new_visitor):
    visitor = new_visitor()
    visitor.page.clock.install()
    visitor.open(deal=1).press("Solution")
    visitor.press("Play all")
    expect(visitor.button("Pause")).to_be_visible()

    visitor.press("Review")

    expect(visitor.dialog).to_contain_text("Game review")
    table = visitor.table()
    visitor.page.clock.run_for(3000)
    assert visitor.table() == table
    visitor.press("Close")
    expect(visitor.button("Play all")).to_be_visible()


def test_a_solution_continues_after_taps_and_a_change_of_language(new_visitor):
    visitor = new_visitor()
    moves = visitor.open(deal=1).ask("Solution", "/v1/solve")["moves"]
    visitor.sees_message("solution")

    visitor.click(moves[0]["cards"][0])
    visitor.sees_message("solution", f"2 of {len(moves)}")
    visitor.click("JD")
    visitor.sees_message("solution", "J♦ cannot go anywhere")
    visitor.press("RU: по-русски")
    visitor.sees_message("solution", f"2 из {len(moves)}")
    expect(visitor.message).not_to_contain_text(re.compile("[a-z]"))

    other_card = "6S" if moves[1]["cards"] != ["6S"] else "9C"
    visitor.click(other_card)
    visitor.sees_move_count(2)
    visitor.sees_message("solution", "1 из")
    visitor.press("Хватит")
    visitor.press("Отменить")
    visitor.sees_move_count(1)
    visitor.sees_message("idle")


@pytest.mark.parametrize(("link", "proved"), [({"board": ALMOST_WON}, True), ({"deal": 1}, False)])
def test_only_a_proved_solution_is_called_shortest(visitor, link, proved):
    solution = visitor.open(**link, autoplay="off").ask("Solution", "/v1/solve")
    visitor.sees_message("solution")
    assert ("proved shortest" in visitor.message.inner_text()) == solution["shortest"] == proved


def test_the_live_verdict_stays_switched_off_after_a_reload(new_visitor):
    visitor = new_visitor()
    visitor.open(deal=1).page.get_by_label("Live verdict").uncheck()
    asked = []
    visitor.page.on("request", lambda request: asked.append(request.url))

    visitor.reload()
    visitor.play(("6S", "cell-0"))
    visitor.ask("Rescue", "/v1/rescue")

    expect(visitor.verdict).to_be_hidden()
    assert not [url for url in asked if url.endswith("/v1/hint")]


def test_an_unknown_verdict_is_never_called_lost(new_visitor):
    visitor = new_visitor()

    def run_out_of_time(route):
        out_of_time = {"verdict": "unknown", "move": None, "moves_left": None}
        route.fulfill(json=route.fetch().json() | out_of_time)

    visitor.page.route(re.compile("/v1/hint$"), run_out_of_time)
    visitor.open(deal=1)
    expect(visitor.verdict).to_have_text("Unknown")

    visitor.press("Hint")
    visitor.sees_message("unknown", "There may still be one")
