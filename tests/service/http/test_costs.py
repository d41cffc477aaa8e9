"""What one request can cost is bounded, and is charged as it is used."""

import json
import random

import pytest

from freecell.wire.limits import MAX_NESTING, MAX_VALUES
from service.http.bodies import parse_body
from service.http.problems import ProblemError
from tests.support.contract import problem
from tests.support.jobs import claim
from worker.jobs.records import encode_outcome

LONGEST_GAME = {"deal": 1, "history": "1a " + 499 * "ab ba "}


def test_values_are_counted_before_they_are_read(api):
    refusal = api.post("/v1/inspect", data=b'{"position": {"columns": [' + b"[]," * MAX_VALUES)
    assert problem(refusal, 422, "too_many_values")["limit"] == MAX_VALUES


def test_the_longest_game_can_still_be_sent_back_in_whole_moves(api):
    reviewed = api.post("/v1/review", LONGEST_GAME | {"wait": 25}).json["moves"]
    assert api.post("/v1/verify", {"deal": 1, "moves": reviewed}).json["length"] == 999


def test_nesting_is_judged_whatever_the_texts_hold():
    rng = random.Random(1)
    for depth in [MAX_NESTING, MAX_NESTING + 1] * 50:
        document = 0
        for _ in range(depth):
            text = "".join(rng.choices('[]{}"\\', k=rng.randrange(4)))
            document = rng.choice([[text, document, text], {text: document}])
        if depth <= MAX_NESTING:
            assert parse_body(json.dumps(document).encode()) == document
        else:
            with pytest.raises(ProblemError, match="nested_too_deep"):
                parse_body(json.dumps(document).encode())


def test_a_job_stores_neither_padding_nor_a_long_review_whole(make_api):
    api = make_api(working=False)
    places = {"from": {"type": "column", "index": 0}, "to": {"type": "cell", "index": 0}}
    padded = {"deal": 1, "history": [{"cards": ["6S"], **places, "note": "x" * 900_000}]}
    for body in (padded, LONGEST_GAME):
        job_id = api.post("/v1/review", body | {"wait": 0}).json["id"]
        task = claim(api.store.jobs, api.store.jobs.get(job_id).queue)
        api.store.jobs.release(task)
        api.run_jobs()
        job = api.store.jobs.get(job_id)
        assert len(task.spec) + len(encode_outcome(job.outcome)) < 30_000
        assert job.outcome["moves"]


@pytest.mark.parametrize(
    "expensive",
    [{"json": LONGEST_GAME}, {"data": b'{"deal": 1}' + b" " * 900_000}],
    ids=["long", "wide"],
)
def test_an_expensive_look_up_costs_more_points(make_api, expensive):
    api = make_api(rate_by_address=20)
    assert api.post("/v1/inspect", **expensive).status_code == 200
    problem(api.get("/v1/deals/1"), 429, "rate_limited")


@pytest.mark.parametrize("text", ["\n" * 10_001, " " * 100_001], ids=len)
def test_a_text_of_moves_is_measured_before_it_is_split(api, text):
    refusal = api.post("/v1/inspect", {"deal": 1, "history": text})
    assert problem(refusal, 422, "invalid_field")["maximum"] == len(text) - 1
