"""New deals, pasted boards and links."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.boards import RUNS
from tests.browser.visitor import piles_of
from tests.support.positions import DATA

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)>"


def deal_at_random(visitor):
    """Press Deal, and return the response of /v1/deals/random."""
    with visitor.page.expect_response(re.compile("/v1/deals/random")) as answered:
        visitor.press("Deal")
    expect(visitor.dialog).to_have_count(0)
    return answered.value


def test_a_deal_by_number_in_another_game(visitor, service):
    visitor.open(deal=1).page.get_by_role("switch", name="Autoplay").uncheck()
    visitor.choose_deal_source("By number")
    visitor.dialog.get_by_label("Deal number").fill("11 982")
    visitor.dialog.get_by_role("combobox", name="Game").select_option("Eight Off")
    visitor.unfold_rules()
    visitor.dialog.get_by_role("combobox", name="Free cells").select_option("6 cells")
    visitor.press("Deal")

    expect(visitor.page.locator(".status")).to_contain_text(re.compile(r"Deal 11982\s+Eight Off"))
    dealt = service.get("/v1/deals/11982?game=eight_off&cells=6").json()
    assert visitor.table() == piles_of(dealt["position"])
    expect(visitor.page.locator(".slot.cell:visible")).to_have_count(6)


def test_a_solvable_deal_by_difficulty_and_an_unchecked_one(visitor):
    visitor.open(deal=1).choose_deal_source("Solvable")
    visitor.dialog.get_by_label("Difficulty").select_option("Medium")
    assert deal_at_random(visitor).json()["score"] is not None
    expect(visitor.details).to_have_text("Medium")  # The score could contradict this word.

    visitor.choose_deal_source("Random")
    answer = deal_at_random(visitor)
    assert "solvable=false" in answer.url
    expect(visitor.page.locator("#game-name")).to_have_text(f"Deal {answer.json()['deal']}")


def test_a_restart_deals_the_same_cards(visitor):
    dealt = visitor.open(deal=1).table()
    visitor.play(("6S", "cell-0"))
    visitor.press("New deal")
    visitor.press("Restart this deal")
    assert visitor.table() == dealt


@pytest.mark.parametrize("take_back", [True, False])
def test_a_pasted_board_is_played_under_the_chosen_rules(visitor, take_back):
    visitor.open(deal=1).page.get_by_role("switch", name="Autoplay").uncheck()
    visitor.choose_deal_source("Paste")
    visitor.dialog.get_by_label("A board as text").fill(RUNS)
    visitor.unfold_rules()
    visitor.dialog.get_by_label("Cards on a foundation").select_option(str(take_back).lower())
    visitor.press("Deal")
    visitor.sees_card("6H", "foundation-H")

    visitor.drag("6H", "column-7")

    if take_back:
        visitor.sees_card("6H", "column-7")
    else:
        visitor.sees_message("refusal")


def test_a_bad_board_is_explained_and_stays_in_the_form(visitor, service):
    board = RUNS.replace("KH", "ZZ")
    detail = service.post("/v1/inspect", {"position": board}).json()["detail"]
    visitor.expect_failed_requests(422)
    visitor.open(deal=1).choose_deal_source("Paste")
    visitor.dialog.get_by_label("A board as text").fill(board)

    visitor.press("Deal")

    expect(visitor.dialog.get_by_role("alert")).to_have_text(detail)
    expect(visitor.dialog.get_by_label("A board as text")).to_have_value(board)


def test_markup_that_comes_back_from_the_service_stays_text(visitor):
    visitor.expect_failed_requests(422)
    visitor.open(deal=1).choose_deal_source("Paste")
    echo = {"status": 422, "code": "unknown_card", "detail": MARKUP}
    expect(visitor.dialog.get_by_role("combobox", name="Game")).to_be_visible()
    visitor.page.route("**/v1/*", lambda route: route.fulfill(status=422, json=echo))
    visitor.dialog.get_by_label("A board as text").fill(MARKUP)

    visitor.press("Deal")
    expect(visitor.dialog.get_by_role("alert")).to_have_text(MARKUP)
    expect(visitor.page.locator("#curl")).to_contain_text(MARKUP)
    visitor.press("Close")
    visitor.press("Hint")

    visitor.sees_message("error", MARKUP)
    expect(visitor.page.locator("#answer")).to_contain_text(MARKUP)


UNUSUAL_RULES = {
    "game": "eight_off",
    "cells": 6,
    "take_back": "true",
    "autoplay": "off",
    "runs": "single",
}


@pytest.mark.parametrize("rules", [{}, UNUSUAL_RULES])
def test_links_carry_the_deal_or_the_position_and_all_rules(visitor, new_visitor, rules):
    dealt = visitor.open(deal=1, **rules).table()
    visitor.click("TC")
    visitor.sees_move_count(1)
    visitor.press("Share")
    names = "Eight Off · 6 cells · Cards may come back · No autoplay · One card at a time"
    friend = new_visitor()

    def check_friend_has(table):
        assert friend.table() == table
        expect(friend.details).to_have_text(names if rules else "")
        expect(friend.page.locator(".slot.cell:visible")).to_have_count(rules.get("cells", 4))

    for field, table in [("#start-link", dealt), ("#position-link", visitor.table())]:
        link = visitor.page.inner_text(field)
        assert link.endswith("&autoplay=off&runs=single" if rules else "&autoplay=safe")
        friend.page.goto(link)
        check_friend_has(table)

        friend.open(deal=2).paste(f" {link}\n")
        expect(friend.dialog).to_have_count(0)
        check_friend_has(table)


def test_links_and_the_form_carry_the_rules_that_change_a_preset(visitor, service):
    rules = {"game": "seahaven_towers", "columns": 9, "build": "alternate", "empty_columns": "any"}
    rules |= {"dealt_to_cells": 1, "autoplay_at_start": "false"}
    changed = (
        "9 columns · Build in alternating colours · Any card fills an empty column"
        " · 1 card dealt to cells · Autoplay waits for the first move"
    )
    dealt = piles_of(service.get("/v1/deals/617", params=rules).json()["position"])
    visitor.open(deal=617, **rules).press("Share")

    for link in [visitor.page.inner_text(field) for field in ("#start-link", "#position-link")]:
        visitor.press("Close")
        visitor.open(deal=1).page.goto(link)
        assert visitor.table() == dealt
        expect(visitor.details).to_have_text(f"Seahaven Towers · {changed}")
        visitor.press("New deal")
        expect(visitor.dialog.locator("summary")).to_contain_text(changed)


@pytest.mark.parametrize(
    ("game", "title"), [("bakers_game", "Baker’s Game"), ("seahaven_towers", "Seahaven Towers")]
)
def test_pasted_json_is_played_under_its_own_rules(visitor, service, game, title):
    answer = service.get(f"/v1/deals/9?game={game}&autoplay=off")

    visitor.open(deal=1).paste(answer.text)

    expect(visitor.details).to_have_text(f"{title} · No autoplay")
    assert visitor.table() == piles_of(answer.json()["position"])


@pytest.mark.parametrize("text", ["Try #1: {}, it is hard!", "Look ({}).\nBye", "«{}»"])
def test_a_pasted_link_opens_with_words_around_it(visitor, service, text):
    visitor.open(deal=1).paste(text.format(f"{service.url}/#deal=617&cells=3"))

    expect(visitor.page.locator("#game-name")).to_have_text("Deal 617")
    expect(visitor.details).to_have_text("3 cells")


def test_a_link_from_release_1_0_still_opens(visitor):
    visitor.open(deal=1, game="eight_off", cells=6, take_back="true", utm_source="news")
    expect(visitor.details).to_have_text("Eight Off · 6 cells · Cards may come back")


def test_the_form_offers_whatever_the_service_lists(new_visitor, service):
    visitor = new_visitor()
    listed = service.get("/v1/rules?all=true").json()
    jokers = [{"value": count, "title": f"{count} jokers"} for count in (0, 2)]
    listed["games"][0]["options"].append(
        {"name": "jokers", "title": "Wild cards", "usual": 0, "choices": jokers}
    )
    visitor.page.route("**/v1/rules?all=true", lambda route: route.fulfill(json=listed))
    visitor.open(deal=1).press("New deal")
    expect(visitor.dialog.get_by_role("combobox").first).to_have_accessible_name("Game")
    expect(visitor.dialog.get_by_role("combobox")).to_have_count(2)  # The other is Difficulty.
    visitor.unfold_rules()

    for game in listed["games"]:
        visitor.dialog.get_by_role("combobox", name="Game").select_option(label=game["title"])
        for option in game["options"]:
            field = visitor.dialog.get_by_role("combobox", name=option["title"], exact=True)
            expect(field.locator("option")).to_have_text(
                [choice["title"] for choice in option["choices"]]
            )
            expect(field).to_have_value(str(option["usual"]).lower())


def test_rows_with_no_indent_are_dealt_once_the_player_says_that_they_are_intact(visitor):
    visitor.expect_failed_requests(422)
    visitor.open(deal=1).paste((DATA / "published/14-aligned-rows-refused.txt").read_text())
    expect(visitor.dialog).to_contain_text("Spaces may have been lost")

    visitor.press("Read the lines as rows")

    expect(visitor.page.locator("#game-name")).to_have_text("Your board")


@pytest.mark.parametrize(
    "link",
    [
        {"deal": "../daily"},
        {"deal": ""},
        {"board": MARKUP},
        {"deal": 2, "game": MARKUP},
        {"daily": "tracks"},
        {"daily": "2001-01-01", "track": MARKUP},
    ],
)
def test_a_bad_link_is_explained_and_the_saved_game_continues(visitor, link):
    visitor.expect_failed_requests(404, 422)
    visitor.open(deal=1).play(("6S", "cell-0"))

    visitor.go(**link)

    visitor.sees_message("error", "That link does not open")
    visitor.sees_card("6S", "cell-0")
    expect(visitor.page.locator("img[src=x]")).to_have_count(0)


BAKERS = '{"deal": 617, "rules": {"game": "bakers_game"}}'


@pytest.mark.parametrize(
    "text",
    [
        BAKERS,
        f"```json\n{BAKERS}\n```",
        f"Look\n{BAKERS}\nThanks",
        "/#deal=617&amp;game=bakers_game",
    ],
)
def test_a_pasted_game_keeps_its_rules(visitor, text):
    visitor.open(deal=1).paste(text)
    expect(visitor.details).to_have_text("Baker’s Game")
    visitor.sees_card("7D", "column-0")


def test_the_api_panels_own_request_can_be_pasted(visitor):
    visitor.open(deal=617, cells=3).play(("4H", "cell-0"))
    table = visitor.table()
    visitor.ask("Hint", "/v1/hint")
    request = visitor.page.inner_text("#curl")

    visitor.open(deal=1).paste(request)

    expect(visitor.details).to_have_text("3 cells")
    assert visitor.table() == table


@pytest.mark.parametrize(("layout", "place"), [("rows", "column-1"), ("columns", "column-0")])
def test_the_player_chooses_how_to_read_an_ambiguous_board(visitor, layout, place):
    visitor.expect_failed_requests(422)
    visitor.open(deal=2).paste((DATA / "forms/bad-06-rows-or-columns.txt").read_text())
    expect(visitor.dialog).to_contain_text("one position as rows, and another as columns")

    visitor.press(f"Read the lines as {layout}")

    visitor.sees_card("2D", place)


def test_a_link_that_failed_leaves_the_address_bar_with_the_next_move(visitor):
    visitor.open(deal=1).expect_failed_requests(403)
    refusal = {"status": 403, "code": "not_for_this_key"}
    visitor.page.route("**/v1/deals/2?*", lambda route: route.fulfill(status=403, json=refusal))
    visitor.page.route("**/v1/deals/2", lambda route: route.fulfill(status=403, json=refusal))
    visitor.go(deal=2)
    visitor.sees_message("error")

    visitor.card("6S").click()

    expect(visitor.page).not_to_have_url(re.compile("#"))


def test_the_form_forgets_its_error_when_the_server_is_back(new_visitor):
    visitor = new_visitor()
    visitor.block_api()
    visitor.go()
    visitor.press("New deal")
    expect(visitor.page.locator("#new-error")).to_contain_text("did not answer")

    visitor.unblock_api()

    expect(visitor.page.locator("#game-field select")).to_be_visible()
    expect(visitor.page.locator("#new-error")).to_be_empty()
