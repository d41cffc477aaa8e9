"""Refusals reach a player in a player's words, and the API's own stay in the API panel."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.boards import RUNS
from tests.support.processes import ROOT

API_WORDS = re.compile(r"rules\.\w|_|layout|Authorization|header|X-Request|[×^=]|\{|undefined")
ROWS_OR_COLUMNS = (ROOT / "tests/data/forms/bad-06-rows-or-columns.txt").read_text()


@pytest.fixture(params=["en-US", "ru-RU"])
def player(request, new_visitor):
    visitor = new_visitor(locale=request.param)
    visitor.expect_failed_requests(422, 500, 503)
    visitor.speaks_russian = request.param == "ru-RU"
    return visitor


def hears_plain_words(player, where, code):
    expect(player.page.locator("#answer")).to_contain_text(code)
    expect(where).not_to_be_empty()
    words = where.inner_text()
    assert not API_WORDS.search(words)
    assert not (player.speaks_russian and re.search("[a-z]", words))


@pytest.mark.parametrize(
    ("link", "drag", "code"),
    [
        ({"board": RUNS}, ("6H", "column-7"), "take_back_not_allowed"),
        ({"board": RUNS, "runs": "single"}, ("9H", "column-1"), "run_too_long"),
        (
            {"board": RUNS.replace(" - - - -", ""), "cells": 0, "runs": "cells"},
            ("9H", "column-1"),
            "run_too_long",
        ),
    ],
)
def test_an_illegal_move(player, link, drag, code):
    expect(player.open(**link).light).to_have_text(re.compile("Winnable|Lost|Решаемо|Не выиграть"))
    player.drag(*drag)
    player.hears("refusal")
    hears_plain_words(player, player.page.locator("#message-text"), code)


@pytest.mark.parametrize(
    ("source", "fields", "code"),
    [
        ("solvable", {"difficulty": "hard", "cells": "2"}, "impossible_difficulty"),
        ("board", {"board": RUNS, "cells": "2"}, "too_many_cells"),
        ("board", {"board": ROWS_OR_COLUMNS}, "rows_or_columns"),
        ("board", {"board": "/#deal=1&game=eight_off&cells=2"}, "invalid_rules"),
        ("board", {"board": "/#deal=1&autoplay=sometimes"}, "invalid_rules"),
        ("number", {"number": "0"}, "invalid_deal"),
    ],
)
def test_a_deal_that_cannot_be(player, source, fields, code):
    expect(player.open(deal=1).light).to_have_attribute("data-verdict", "solvable")
    player.page.click("#new")
    player.dialog.locator(f'label:has([value="{source}"])').click()
    for name, value in fields.items():
        field = player.dialog.locator(f'[name="{name}"]')
        field.fill(value) if name == source else field.select_option(value)
    player.dialog.locator("footer .main").click()
    hears_plain_words(player, player.dialog.get_by_role("alert"), code)


@pytest.mark.parametrize(("status", "code"), [(500, "internal_error"), (503, "store_unavailable")])
def test_a_failure_of_the_server(player, status, code):
    problem = {"status": status, "code": code, "detail": "See X-Request-ID"}
    player.page.route("**/v1/rescue", lambda route: route.fulfill(status=status, json=problem))
    expect(player.open(deal=1).light).to_have_attribute("data-verdict", "solvable")
    player.page.click("#rescue")
    player.hears("error")
    hears_plain_words(player, player.page.locator("#message-text"), code)
