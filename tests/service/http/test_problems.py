"""Bad input gets its cause, in the caller's language, before any job exists."""

import json
import re
from pathlib import Path

import pytest

import service
from freecell.wire.jobs import State
from freecell.wire.limits import MAX_BODY_BYTES, MAX_MOVES, MAX_NESTING
from service.http.language import accepted_language
from tests.support.catalogues import catalogue_faults
from tests.support.contract import problem
from tests.support.jobs import claim
from tests.support.positions import DATA
from worker.jobs.policy import Queue

RUSSIAN = {"Accept-Language": "ru-RU,ru;q=0.9,en;q=0.8"}
EMPTY_BOARD = {"columns": [[]] * 8, "cells": [], "foundations": dict.fromkeys("CDHS", 0)}


def in_russian(body):
    return all(re.search("[а-я]", body[name]) for name in ("title", "detail"))


def test_every_sentence_has_its_russian():
    assert catalogue_faults(Path(service.__file__).parent, "http") == []


@pytest.mark.parametrize(
    ("route", "fields", "code", "field"),
    [
        ("hint", {"efort": "fast"}, "unknown_field", "efort"),
        ("hint", {"count": 5}, "unknown_field", "count"),
        ("inspect", {"wait": None}, "unknown_field", "wait"),
        ("hint?wait=0", {}, "unknown_field", "wait"),
        ("hint", {"rules": {"takeback": True}}, "unknown_field", "rules.takeback"),
        ("hint", {"rules": {"cells": 9}}, "invalid_rules", "rules.cells"),
        ("hint", {"effort": "hard"}, "invalid_field", "effort"),
        ("hint", {"effort": ["fast"]}, "invalid_field", "effort"),
        ("hint", {"lang": "fr"}, "invalid_field", "lang"),
        ("hint", {"lang": {}}, "invalid_field", "lang"),
        ("hint", {"wait": 25.5}, "invalid_field", "wait"),
        ("hint", {"wait": -1}, "invalid_field", "wait"),
        ("hint", {"wait": "1"}, "invalid_field", "wait"),
        ("hint", {"wait": True}, "invalid_field", "wait"),
        ("hint", {"time_limit": 0}, "invalid_field", "time_limit"),
        ("hint", {"time_limit": 121}, "invalid_field", "time_limit"),
        ("rescue", {"count": 1.9}, "invalid_field", "count"),
        ("rescue", {"count": True}, "invalid_field", "count"),
        ("rescue", {"count": 0}, "invalid_field", "count"),
        ("solve", {"single_cards": 1}, "invalid_field", "single_cards"),
        ("verify", {}, "missing_field", "moves"),
        ("verify", {"moves": None}, "missing_field", "moves"),
        ("verify", {"moves": ["1a"] * (MAX_MOVES + 1)}, "too_many_moves", "moves"),
        ("review", {"history": "1a " + "ab ba " * MAX_MOVES}, "too_many_moves", "history"),
        ("hint", {"deal": 1.5}, "invalid_deal", None),
        ("hint", {"deal": 10**30}, "invalid_deal", None),
        ("hint", {"deal": None}, "deal_or_position", None),
        ("hint", {"position": EMPTY_BOARD}, "deal_or_position", None),
        ("hint", {"deal": None, "position": EMPTY_BOARD}, "missing_card", None),
        ("hint", {"history": "1a 2a"}, "cell_taken", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_invalid_request_names_its_field_and_makes_no_job(make_api, route, fields, code, field):
    api = make_api(working=False)
    body = json.dumps({"deal": 1} | fields)
    english = problem(api.post(f"/v1/{route}", data=body), 422, code)
    assert english.get("field") == field
    assert not field or field in english["detail"]
    assert in_russian(problem(api.post(f"/v1/{route}", data=body, headers=RUSSIAN), 422, code))
    assert [api.store.jobs.backlog(queue).depth for queue in Queue] == [0] * len(Queue)


@pytest.mark.parametrize(
    ("data", "status", "code"),
    [
        (b"", 400, "invalid_json"),
        (b"deal=1", 400, "invalid_json"),
        (b'{"deal": NaN}', 400, "invalid_json"),
        (b'{"deal": 1, "wait": 1e999}', 400, "invalid_json"),
        (b'{"deal": ' + b"9" * 5000 + b"}", 400, "invalid_json"),
        (b'{"position": "\\ud800"}', 400, "invalid_json"),
        (b'{"position": "\xff"}', 400, "invalid_json"),
        (b"[]", 422, "invalid_field"),
        (b"null", 422, "invalid_field"),
        (b'{"rules":' + b"[" * MAX_NESTING + b"]" * MAX_NESTING + b"}", 422, "nested_too_deep"),
        (b"[" * 100_000 + b"]" * 100_000, 422, "nested_too_deep"),
        (b" " * (MAX_BODY_BYTES + 1), 413, "body_too_large"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_body_that_cannot_be_read_is_refused(api, data, status, code):
    assert in_russian(problem(api.post("/v1/hint", data=data, headers=RUSSIAN), status, code))


@pytest.mark.parametrize(
    ("path", "status", "code"),
    [
        ("/v1/deals/0", 422, "invalid_deal"),
        ("/v1/deals/-1", 422, "invalid_deal"),
        ("/v1/deals/8589934592", 422, "invalid_deal"),
        ("/v1/deals/１２", 422, "invalid_deal"),
        ("/v1/deals/1?cells=two", 422, "invalid_rules"),
        ("/v1/deals/1?cells=1&cells=2", 422, "invalid_field"),
        ("/v1/deals/1?take_back=maybe", 422, "invalid_rules"),
        ("/v1/deals/1?game=eight_off&cells=2", 422, "invalid_rules"),
        ("/v1/deals/1?takeback=true", 422, "unknown_field"),
        ("/v1/deals/random?difficulty=expert&cells=2", 422, "impossible_difficulty"),
        ("/v1/deals/random?difficulty=easy&solvable=false", 422, "invalid_field"),
        ("/v1/jobs/x?wait=nan", 422, "invalid_field"),
        ("/v1/jobs/%00%ff", 404, "job_not_found"),
        ("/v1/daily/2027-02-30", 422, "invalid_field"),
        ("/v1/daily/20270201/stats", 422, "invalid_field"),
        ("/v1/daily/0001-01-01", 404, "daily_not_found"),
        ("/v1/daily/9999-12-31/stats", 404, "daily_not_found"),
        ("/v1/hint", 405, "method_not_allowed"),
        ("/v1//hint", 404, "not_found"),
        ("/static/../app.py", 404, "not_found"),
        ("/static/%00", 404, "not_found"),
    ],
)
def test_a_bad_address_is_refused(api, path, status, code):
    assert in_russian(problem(api.get(path, headers=RUSSIAN), status, code))


@pytest.mark.parametrize(
    "rules",
    [
        {"cells": 9},
        {"cells": -1},
        {"cells": "two"},
        {"game": "eight_off", "cells": 9},
        {"game": "spider"},
        {"take_back": "maybe"},
        {"autoplay": "on"},
        {"runs": "double"},
        {"game": "forecell", "cells": 3},
    ],
    ids=str,
)
def test_a_wrong_rule_gets_one_answer_in_a_body_and_in_a_query(api, rules):
    in_body = problem(api.post("/v1/inspect", {"deal": 1, "rules": rules}), 422, "invalid_rules")
    for path in ("/v1/deals/1", "/v1/deals/random"):
        assert api.get(path, query_string=rules).json == in_body


def test_a_refusal_has_its_parameters_as_fields(api):
    board = (DATA / "forms/bad-01-duplicate-and-missing.txt").read_text(encoding="utf-8")
    body = problem(api.post("/v1/solve", {"position": board, "lang": "ru"}), 422, "duplicate_card")
    assert body["title"] == "Неверная позиция"
    assert body["duplicates"] == ["8C"]
    assert body["missing"] == ["8S"]


def test_the_longest_history_is_taken(api):
    history = "1a " + "ab ba " * (MAX_MOVES // 2 - 1) + "ab"
    assert api.post("/v1/inspect", {"deal": 1, "history": history}).json["position"]["cells"][1]


def test_json_needs_no_content_type_and_may_have_a_byte_order_mark(api):
    data = b'\xef\xbb\xbf{"deal": 1, "rules": null, "lang": null}'
    response = api.post("/v1/inspect", data=data, content_type="application/x-www-form-urlencoded")
    assert response.json["legal_moves"]


def test_an_illegal_move_is_an_answer_of_verify(api):
    body = api.post("/v1/verify", {"deal": 1, "moves": "1a 2a", "lang": "en"}, headers=RUSSIAN).json
    assert body["valid"] is False
    assert body["index"] == 1
    assert body["code"] == "cell_taken"
    assert "cell" in body["detail"]


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("ru-RU,en;q=0.5", "ru"),
        ("fr, en;q=0.4, RU;q=0.7", "ru"),
        ("en-GB,ru", "en"),
        ("ru-informal, en", "ru-informal"),
        ("ru;q=0, fr", None),
        (";;q=x,", None),
    ],
)
def test_accept_language_is_read_by_preference(header, language):
    assert accepted_language(header) == language


@pytest.mark.parametrize(
    ("code", "status"),
    [(code, 503) for code in ("worker_lost", "out_of_memory", "queue_full")]
    + [("rate_limited", 429), ("no_deal_found", 422), ("internal_error", 500)],
)
def test_a_failed_job_explains_itself_and_a_retry_that_is_invited_starts_it_again(
    make_api, code, status
):
    api = make_api(working=False)
    request = {"json": {"deal": 1, "wait": 0, "lang": "ru"}, "headers": {"Idempotency-Key": "k"}}
    location = api.post("/v1/hint", **request).location
    api.store.jobs.finish(claim(api.store.jobs, Queue.INTERACTIVE), State.FAILED, {"code": code})
    job = api.get(location).json
    assert job["state"] == "failed"
    assert job["error"]["status"] == status
    assert job["error"]["code"] == code
    assert in_russian(job["error"])
    retry = api.post("/v1/hint", **request)
    if status in (429, 503):
        api.run_jobs()
        assert api.get(retry.location).json["state"] == "done"
    else:
        assert job["error"] == problem(retry, status, code)


def test_a_pasted_request_has_its_rules_and_the_usual_limits(api):
    pasted = {"deal": 617, "rules": {"game": "bakers_game"}, "history": "1a"}
    answer = api.post("/v1/inspect", {"position": f"Look: {json.dumps(pasted)}"}).json
    assert answer == api.post("/v1/inspect", pasted).json
    endless = json.dumps({"position": json.dumps(pasted | {"history": "1a " * 1001})})
    problem(api.post("/v1/inspect", {"position": endless}), 422, "too_many_moves")
