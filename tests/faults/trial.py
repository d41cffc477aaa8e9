"""A deployment to break, with a caller that retries as the guide says and access to the store."""

import json
import re
import secrets
from collections import Counter
from contextlib import contextmanager, suppress
from functools import cached_property

import requests

from freecell import deal
from freecell.notation import write_moves
from freecell.search.solver import solve
from tests.support.deployment import Deployment
from tests.support.positions import HOPELESS
from tests.support.processes import eventually
from worker.errors import StoreUnavailableError

AS_IN_PRODUCTION = {"rate_by_address": 10**9}
"""The rate limiter counts every request, but refuses none."""

SHORT_LEASE = {"lease_seconds": 2}
"""For tests that wait for a lease or a heartbeat to expire."""

ENDLESS = {"deal": 10692, "effort": "best", "time_limit": 120}
"""It outlasts any test: the deal's wins are so long that none is ever proved the shortest."""

NO_MEMORY_CAP = {"memory_mb": 100_000}
"""At the usual cap, `ENDLESS` would end within seconds on a fast machine."""


def lasting(number, seconds):
    """A search of the batch queue. It takes most of `seconds`, unless the deal is an easy one."""
    return {"deal": number, "effort": "best", "time_limit": seconds}


def hopeless(number, seconds=5):
    """A hint that no search decides in that time. Each `number` makes it another question."""
    return HOPELESS | {"time_limit": seconds - number / 1000}


def brief(number):
    """A batch search that wins. With less time, a busy machine can leave it at `unknown`."""
    return lasting(number, 1)


@contextmanager
def trial(folder, back_end, *, redis=None, **options):
    settings = {"concurrency": 1, "daily_pattern": "easy," * 7}
    settings |= AS_IN_PRODUCTION | NO_MEMORY_CAP | options
    with (
        Deployment(folder, back_end, redis=redis, **settings) as service,
        service.store() as store,
    ):
        yield Trial(service, store)


class Trial:
    def __init__(self, service, store):
        self.service = service
        self.store = store

    def retry(self, method, path, **options):
        """The first answer that is neither a broken connection nor "try again"."""

        def answered():
            with suppress(requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
                response = self.service.request(method, path, **options)
                if response.status_code != 503 or response.json()["code"] == "worker_lost":
                    return [response]  # In a list, because a refusal is false.
                assert int(response.headers["Retry-After"]) >= 1
            return None

        return eventually(answered, f"an answer to {method} {path}")[0]

    def submit(self, body, kind="solve"):
        """The response to a search that does not wait. Its retries make no second job."""
        headers = {"Idempotency-Key": secrets.token_hex(8)}
        return self.retry("POST", f"/v1/{kind}", json=body | {"wait": 0}, headers=headers)

    def accept(self, body, kind="solve"):
        """The id of a new job."""
        response = self.submit(body, kind)
        assert response.status_code == 202, response.text
        return response.json()["id"]

    def start(self, body):
        """The id of a new job, once it runs."""
        job_id = self.accept(body)
        self.wait_for_start(job_id, 1)
        return job_id

    def job(self, job_id, wait=0):
        response = self.retry("GET", f"/v1/jobs/{job_id}?wait={wait}")
        assert response.status_code == 200, f"Job {job_id} is lost: {response.text}"
        return response.json()

    def ended(self, job_id):
        def has_ended():
            job = self.job(job_id, wait=5)
            return job["state"] not in {"queued", "running"} and job

        return eventually(has_ended, f"the end of job {job_id}")

    def cancel(self, job_id):
        return self.retry("DELETE", f"/v1/jobs/{job_id}").json()

    def record(self, job_id):
        def read():
            with suppress(StoreUnavailableError):
                return [self.store.jobs.get(job_id)]

        return eventually(read, "the store")[0]

    def wait_for_start(self, job_id, number):
        """The job's record, once it has started `number` times."""

        def started():
            record = self.record(job_id)
            return record.attempts >= number and record

        return eventually(started, f"start {number} of job {job_id}")

    def wait_until_running(self, job_id, queue):
        def running():
            record = self.record(job_id)
            return (record.state, record.queue) == ("running", queue)

        eventually(running, f"job {job_id} to run in {queue}")

    def log(self, message):
        """Every process's log lines with that message. A kill or a full disk may tear a line."""
        text = "".join(part.output() for part in (self.service.api, *self.service.workers))
        lines = re.findall(r'\{"time":(?:(?!\{"time":).)*\}$', text, re.MULTILINE)
        return [json.loads(line) for line in lines if f'"message":"{message}"' in line]

    def endings(self):
        """How often a worker has reported each job's end."""
        return Counter(line["job"] for line in self.log("Job ended"))

    def assert_won_once(self, job_id, body):
        job = self.ended(job_id)
        assert job["state"] == "done", job
        replay = {"deal": body["deal"], "moves": job["result"]["moves"]}
        assert self.retry("POST", "/v1/verify", json=replay).json()["won"]
        assert self.endings()[job_id] <= 1  # A kill may come between the end and its log line.

    def assert_works(self, number):
        """It is ready, and answers a hint that no stored line can."""
        assert self.retry("GET", "/readyz").ok
        hint = self.ended(self.accept({"deal": number}, "hint"))
        assert hint["result"]["verdict"] == "solvable"

    @cached_property
    def daily(self):
        """Today's path, and moves that win its deal."""
        today = self.retry("GET", "/v1/daily").json()
        return f"/v1/daily/{today['date']}", write_moves(solve(deal(today["deal"])).turns)

    def daily_win(self, player, elapsed_ms=60_000):
        """The path and the body with which `player` reports a win."""
        path, moves = self.daily
        return f"{path}/results", {"player": player, "moves": moves, "elapsed_ms": elapsed_ms}

    def report_win(self, player, elapsed_ms=60_000):
        path, body = self.daily_win(player, elapsed_ms)
        response = self.retry("POST", path, json=body)
        assert response.status_code == 200, response.text
        return response.json()
