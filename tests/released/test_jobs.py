"""Jobs that 1.0.0 stored: those that wait still run, and those that ended still answer."""

import json
from pathlib import Path

import pytest

from freecell.wire.jobs import State
from tests.released.answers import contains
from tests.support.in_process import in_process
from worker.jobs.record import Lane, Order

LINES = Path(__file__).with_name("jobs-1.0.0.jsonl").read_text(encoding="utf-8").splitlines()
SAVED = [json.loads(line) for line in LINES]

pytestmark = pytest.mark.parametrize("saved", SAVED, ids=lambda saved: saved["order"]["kind"])


def queue(api, saved):
    order = Order.decode(json.dumps(saved["order"]).encode())
    api.store.jobs.add(order, max_depth=1)
    return order


def test_a_queued_job_still_runs(settings, saved):
    with in_process(settings, working=False) as api:
        order = queue(api, saved)
        api.run_jobs(Lane(order.lane))
        answer = api.get(f"/v1/jobs/{order.id}").json["result"]
    released = saved["answer_in_russian"]
    same = {"rules"} if order.kind == "draw" else {"rules", "position", "verdict", "auto_before"}
    assert contains(answer, {name: released[name] for name in same})
    assert answer.keys() >= released.keys()
    if order.kind == "rescue":
        assert len(answer["moves"]) == len(released["moves"])
        assert (answer["undo"] or {}).get("count") == (released["undo"] or {}).get("count")


def test_an_ended_job_still_gives_its_answer_in_words(settings, saved):
    with in_process(settings, working=False) as api:
        order = queue(api, saved)
        api.store.jobs.finish(api.store.jobs.claim(order.lane, 60), State.DONE, saved["outcome"])
        answer = api.get(f"/v1/jobs/{order.id}?lang=ru").json["result"]
    assert contains(answer, saved["answer_in_russian"])
