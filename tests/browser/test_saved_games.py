"""A game in progress survives starting another, a second tab, and an upgrade of the page."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.boards import RUNS, SHORT_GAME

pytestmark = pytest.mark.slow


def return_to(visitor, *texts):
    visitor.press("Your games")
    entry = visitor.dialog.get_by_role("button")
    for text in texts:
        entry = entry.filter(has_text=text)
    entry.click()


def listed_games(visitor):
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
    visitor.sees_move_count(0)
    visitor.press("Return to it")

    visitor.sees_move_count(2)
    assert visitor.table() == table
    visitor.press("Undo")
    visitor.sees_card("9C", "column-1")


def test_the_list_holds_each_game_in_progress_once(new_visitor):
    visitor = new_visitor()
    visitor.open(deal=1).play(("6S", "cell-0"))
    for link, name in [({"deal": 2}, "Deal 2"), ({"board": RUNS}, "Your"), ({"deal": 3}, "Deal 3")]:
        visitor.go(**link)
        expect(visitor.page.locator("#game-name")).to_contain_text(name)
    visitor.reload()
    assert listed_games(visitor) == ["Your board", "Deal 1"]

    return_to(visitor, "Deal 1")
    visitor.play(("9C", "cell-1"))
    return_to(visitor, "Your board")

    assert listed_games(visitor) == ["Deal 1"]


def test_pasted_boards_are_told_apart_by_their_playable_cards(visitor):
    first = visitor.open(board=RUNS).table()
    visitor.open(board=SHORT_GAME).open(deal=1)

    return_to(visitor, "Your board", "8♠ 10♣ 10♠ J♣ Q♣ Q♠")

    assert visitor.table() == first


def test_tabs_that_continue_one_game_do_not_overwrite_each_other(new_visitor):
    visitor = new_visitor()
    visitor.open(deal=1).play(("6S", "cell-0"))
    second = visitor.open_tab().open()
    second.play(("9C", "cell-1"), ("2H", "cell-2"))
    visitor.play(("3D", "cell-3"))
    tables = [tab.table() for tab in (visitor, second)]

    for tab, table in zip((visitor, second), tables, strict=True):
        tab.reload()
        assert tab.table() == table
    second.page.close()
    return_to(visitor, "3 moves")

    assert visitor.table() == tables[1]


def test_the_daily_game_is_resumed_when_opened_again(visitor, daily):
    visitor.open(deal=1).open_daily(daily).drag_moves(daily["win"][:2])
    table = visitor.table()
    visitor.go(deal=2)
    visitor.sees_move_count(0)

    visitor.open_daily(daily)

    visitor.sees_move_count(2)
    assert visitor.table() == table


def test_a_daily_game_stored_by_release_1_0_is_resumed_with_its_time_and_help(new_visitor, daily):
    played, remaining = daily["win"][:-2], daily["win"][-2:]
    moves = [move | {"automatic": True} for move in daily["auto_before"]]
    for move in played:
        moves.append({name: move[name] for name in ("cards", "from", "to")})
        moves += [automatic | {"automatic": True} for automatic in move["auto"]]
    game = {
        "start": daily["position"],
        "rules": {"game": "freecell", "cells": 4, "take_back": False, "autoplay": "safe"},
        **{name: daily[name] for name in ("deal", "difficulty", "date")},
        "moves": moves,
        "autoplaySwitched": True,
    }
    record = {"date": daily["date"], "elapsedMs": 600_000, "assisted": True, "won": False}
    stored = {"freecell.v1.game": json.dumps(game), "freecell.v1.daily": json.dumps(record)}
    visitor = new_visitor()
    visitor.page.add_init_script(f"Object.assign(localStorage, {json.dumps(stored)})")

    visitor.open()

    visitor.sees_move_count(len(played))
    expect(visitor.page.get_by_role("timer")).to_contain_text("10:")
    with visitor.page.expect_request("**/results") as sent:
        visitor.drag_moves(remaining)
    assert sent.value.post_data_json["assisted"]
    assert sent.value.response().json()["elapsed_ms"] > 600_000


def test_a_daily_game_saved_without_an_id_is_converted_once(new_visitor, daily):
    game = {
        "id": "1",
        "start": daily["position"],
        "rules": {
            name: daily["rules"][name] for name in ("game", "cells", "take_back", "autoplay")
        },
        "date": daily["date"],
        "moves": [],
        "autoplaySwitched": False,
    }
    old_day = f"{daily['date']}.{''.join(daily['position']['columns'][0])}"
    stored = {
        "game.1": {"name": "game.1", "game": game, "savedAt": 1},
        f"day.clock.{old_day}": {"elapsedMs": 600_000, "countedAt": 1},
        f"day.assisted.{old_day}": True,
    }
    visitor = new_visitor().open(deal=1)
    visitor.page.evaluate(
        "stored => Object.assign(localStorage, stored)",
        {f"freecell.v1.{name}": json.dumps(value) for name, value in stored.items()},
    )

    visitor.reload()
    visitor.open_daily(daily)

    expect(visitor.page.get_by_role("timer")).to_contain_text("10:")
    names = visitor.page.evaluate("Object.keys(localStorage)")
    assert f"freecell.v1.day.assisted.{daily['date']}.{daily['id']}" in names
    assert [name for name in names if old_day in name] == []
    assert visitor.page.evaluate("JSON.parse(sessionStorage['freecell.v1.game']).game.id") == "1"


@pytest.mark.parametrize("saved", ["{", '{"game": {"moves": []}}', "7"])
def test_a_damaged_save_is_replaced_by_a_new_deal(visitor, saved):
    damage = """text => {
      for (const area of [localStorage, sessionStorage]) {
        for (const name of [...Object.keys(area), "freecell.v1.game"]) area[name] = text;
      }
    }"""
    expect(visitor.open(deal=1).verdict).to_have_text("Winnable")
    visitor.page.evaluate(damage, saved)
    visitor.reload()
    expect(visitor.verdict).to_have_text("Winnable")


def test_with_storage_switched_off_games_last_until_the_page_closes(new_visitor):
    visitor = new_visitor()
    visitor.page.add_init_script("""for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get() { throw new Error("Denied"); } });
    }""")
    visitor.open(deal=1).play(("6S", "cell-0"))
    visitor.paste(RUNS)
    visitor.sees_move_count(0)

    return_to(visitor, "Deal 1")

    visitor.sees_card("6S", "cell-0")
