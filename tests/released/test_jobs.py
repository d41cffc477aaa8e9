"""Jobs that 1.0.0 stored: those that wait still run, and those that ended still answer."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from freecell.wire.jobs import State
from tests.released.answers import contains
from tests.support.in_process import in_process
from tests.support.jobs import admission, claim
from worker.jobs.policy import Queue
from worker.jobs.records import EncodedSpec

LINES = Path(__file__).with_name("jobs-1.0.0.jsonl").read_text(encoding="utf-8").splitlines()
SAVED = [json.loads(line) for line in LINES]

pytestmark = pytest.mark.parametrize("saved", SAVED, ids=lambda saved: saved["order"]["kind"])


def queue(api, saved):
    """Put the job into the store byte for byte as that release wrote it, and return its id."""
    order = saved["order"]
    encoded = EncodedSpec(order["id"], order["id"], json.dumps(order).encode())
    spec = SimpleNamespace(encode=lambda: encoded)
    api.store.jobs.add(spec, admission(Queue(order["lane"])), watched=True)
    return order["id"]


def test_a_queued_job_still_runs(settings, saved):
    with in_process(settings, working=False) as api:
        job_id = queue(api, saved)
        api.run_jobs()
        answer = api.get(f"/v1/jobs/{job_id}").json["result"]
    released = saved["answer_in_russian"]
    kind = saved["order"]["kind"]
    same = {"rules"} if kind == "draw" else {"rules", "position", "verdict", "auto_before"}
    assert contains(answer, {name: released[name] for name in same})
    assert answer.keys() >= released.keys()
    if kind == "rescue":
        assert len(answer["moves"]) == len(released["moves"])
        assert (answer["undo"] or {}).get("count") == (released["undo"] or {}).get("count")


def test_an_ended_job_still_gives_its_answer_in_words(settings, saved):
    with in_process(settings, working=False) as api:
        job_id = queue(api, saved)
        task = claim(api.store.jobs, api.store.jobs.get(job_id).queue)
        api.store.jobs.finish(task, State.DONE, saved["outcome"])
        answer = api.get(f"/v1/jobs/{job_id}?lang=ru").json["result"]
    assert contains(answer, saved["answer_in_russian"])
