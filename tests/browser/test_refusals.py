"""Errors are shown in words meant for players. The API's own wording stays in the API panel."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.boards import RUNS
from tests.support.processes import ROOT

pytestmark = pytest.mark.slow

API_WORDS = re.compile(
    r"(rules|position)\.\w|_|layout|JSON|Authorization|header|X-Request|[×^=]|\{|undefined"
)
ROWS_OR_COLUMNS = (ROOT / "tests/data/forms/bad-06-rows-or-columns.txt").read_text()


@pytest.fixture(params=["en-US", "ru-RU"])
def locale(request):
    return request.param


@pytest.fixture
def player(visitor):
    """The live verdict is off, so that its requests cannot replace the error in the API panel."""
    visitor.expect_failed_requests(422, 500, 503)
    with visitor.page.expect_response("**/v1/inspect"):
        visitor.open(deal=1)
    visitor.page.uncheck("#verdict-switch")
    return visitor


def check_wording(player, locale, element, code):
    """The API panel shows the error's code, and `element` explains it without the API's terms."""
    expect(player.page.locator("#answer")).to_contain_text(code)
    expect(element).not_to_be_empty()
    words = element.inner_text()
    assert not API_WORDS.search(words)
    assert not (locale == "ru-RU" and re.search("[a-z]", words))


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
def test_an_illegal_move(player, locale, link, drag, code):
    player.open(**link).drag(*drag)
    player.sees_message("refusal")
    check_wording(player, locale, player.page.locator("#message-text"), code)


@pytest.mark.parametrize(
    ("source", "fields", "code"),
    [
        ("solvable", {"difficulty": "hard", "cells": "2"}, "impossible_difficulty"),
        ("board", {"board": RUNS, "cells": "2"}, "too_many_cells"),
        ("board", {"board": RUNS, "columns": "6"}, "wrong_column_count"),
        ("board", {"board": ROWS_OR_COLUMNS}, "rows_or_columns"),
        ("board", {"board": "/#deal=1&game=eight_off&cells=2"}, "invalid_rules"),
        ("board", {"board": "/#deal=1&autoplay=sometimes"}, "invalid_rules"),
        ("board", {"board": '{"columns": [["AS"'}, "unreadable_json"),
        ("board", {"board": '{"columns": 5}'}, "invalid_field"),
        ("board", {"board": '{"name": "Ann"}'}, "unknown_field"),
        ("number", {"number": "0"}, "invalid_deal"),
    ],
)
def test_an_impossible_deal(player, locale, source, fields, code):
    player.page.click("#new")
    player.dialog.locator(f'label:has([value="{source}"])').click()
    for name, value in fields.items():
        field = player.dialog.locator(f'[name="{name}"]')
        if name in {"cells", "columns"}:
            player.unfold_rules()
        field.fill(value) if name == source else field.select_option(value)
    player.dialog.locator("footer .main").click()
    check_wording(player, locale, player.dialog.get_by_role("alert"), code)


@pytest.mark.parametrize(("status", "code"), [(500, "internal_error"), (503, "store_unavailable")])
def test_a_server_error(player, locale, status, code):
    problem = {"status": status, "code": code, "detail": "See X-Request-ID"}
    player.page.route("**/v1/rescue", lambda route: route.fulfill(status=status, json=problem))
    player.page.click("#rescue")
    player.sees_message("error")
    check_wording(player, locale, player.page.locator("#message-text"), code)
