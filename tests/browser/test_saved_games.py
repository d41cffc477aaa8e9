"""No game is lost to another game, another tab or another release."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.boards import RUNS


def return_to(visitor, *texts):
    visitor.press("Your games")
    entry = visitor.dialog.get_by_role("button")
    for text in texts:
        entry = entry.filter(has_text=text)
    entry.click()


def listed(visitor):
    visitor.press("Your games")
    names = visitor.dialog.locator("li strong").all_inner_texts()
    visitor.press("Close")
    return names


WAYS_TO_LEAVE = {
    "a link": lambda visitor: visitor.go(deal=2),
    "a link in a fresh page": lambda visitor: (
        visitor.page.goto("about:blank"),
        visitor.go(deal=2),
    ),
    "the daily deal": lambda visitor: visitor.press("Daily deal"),
    "a pasted board": lambda visitor: visitor.paste(RUNS),
    "a restart": lambda visitor: (visitor.press("New deal"), visitor.press("Restart this deal")),
}


@pytest.mark.parametrize("way", WAYS_TO_LEAVE)
def test_a_game_that_was_left_can_be_returned_to(visitor, way):
    visitor.open(deal=1).play(("6S", "cell-0"), ("9C", "cell-1"))
    table = visitor.table()

    WAYS_TO_LEAVE[way](visitor)
    visitor.sees_moves(0)
    visitor.press("Return to it")

    visitor.sees_moves(2)
    assert visitor.table() == table
    visitor.press("Undo")
    visitor.sees("9C", "column-1")


def test_the_list_holds_each_game_under_way_once(visitor):
    visitor.open(deal=1).play(("6S", "cell-0"))
    for link, name in [({"deal": 2}, "Deal 2"), ({"board": RUNS}, "Your"), ({"deal": 3}, "Deal 3")]:
        visitor.go(**link)
        expect(visitor.page.locator("#game-name")).to_contain_text(name)
    visitor.reload()
    assert listed(visitor) == ["Your board", "Deal 1"]

    return_to(visitor, "Deal 1")
    visitor.play(("9C", "cell-1"))
    return_to(visitor, "Your board")

    assert listed(visitor) == ["Deal 1"]


def test_tabs_that_go_on_from_one_game_do_not_overwrite_each_other(visitor):
    visitor.open(deal=1).play(("6S", "cell-0"))
    second = visitor.another_tab().open()
    second.play(("9C", "cell-1"), ("2H", "cell-2"))
    visitor.play(("3D", "cell-3"))
    tables = [tab.table() for tab in (visitor, second)]

    for tab, table in zip((visitor, second), tables, strict=True):
        tab.reload()
        assert tab.table() == table
    second.page.close()
    return_to(visitor, "3 moves")

    assert visitor.table() == tables[1]


def test_the_daily_game_is_kept_apart(visitor, daily):
    visitor.open(deal=1).open_daily(daily).follow(daily["win"][:2])
    table = visitor.table()
    visitor.go(deal=2)
    visitor.sees_moves(0)

    visitor.open_daily(daily)

    visitor.sees_moves(2)
    assert visitor.table() == table


def test_what_the_first_release_stored_opens_whole(visitor, daily):
    move = daily["win"][0]
    game = {
        "start": daily["position"],
        "rules": {"game": "freecell", "cells": 4, "take_back": False, "autoplay": "safe"},
        **{name: daily[name] for name in ("deal", "difficulty", "date")},
        "moves": [{name: move[name] for name in ("cards", "from", "to")}],
        "autoplaySwitched": True,
    }
    start = visitor.open(deal=1).page
    game["moves"] = [{**automatic, "automatic": True} for automatic in daily["auto_before"]] + game[
        "moves"
    ]
    record = {"date": daily["date"], "elapsedMs": 600_000, "assisted": True, "won": False}
    stored = {"freecell.v1.game": json.dumps(game), "freecell.v1.daily": json.dumps(record)}
    start.evaluate("it => { sessionStorage.clear(); Object.assign(localStorage, it); }", stored)

    visitor.reload()

    visitor.sees_moves(1)
    expect(start.get_by_role("timer")).to_contain_text("10:")
    with start.expect_request("**/results") as sent:
        visitor.follow(daily["win"][1:])
    assert sent.value.post_data_json["assisted"]
    assert sent.value.response().json()["elapsed_ms"] > 600_000


@pytest.mark.parametrize("saved", ["{", '{"game": {"moves": []}}', "7"])
def test_a_damaged_save_gives_way_to_a_new_deal(visitor, saved):
    damage = """text => {
      for (const area of [localStorage, sessionStorage]) {
        for (const name of [...Object.keys(area), "freecell.v1.game"]) area[name] = text;
      }
    }"""
    expect(visitor.open(deal=1).light).to_have_text("Winnable")
    visitor.page.evaluate(damage, saved)
    visitor.reload()
    expect(visitor.light).to_have_text("Winnable")


def test_with_storage_switched_off_games_last_until_the_page_closes(visitor):
    visitor.page.add_init_script("""for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get() { throw new Error("Denied"); } });
    }""")
    visitor.open(deal=1).play(("6S", "cell-0"))
    visitor.paste(RUNS)
    visitor.sees_moves(0)

    return_to(visitor, "Deal 1")

    visitor.sees("6S", "cell-0")
