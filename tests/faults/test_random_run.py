"""Every fault in a seeded random order, while jobs and daily results keep coming in."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tests.faults import failures
from tests.faults.trial import ENDLESS, SHORT_LEASE, lasting
from tests.support.positions import HOPELESS
from tests.support.processes import eventually
from worker.jobs.policy import MAX_ATTEMPTS, Queue

pytestmark = pytest.mark.slow

SEED = 6
JOBS = 520
CALLERS = 3
CRASHES = {
    "redis": [
        failures.kill_pool_children,
        failures.kill_workers,
        failures.kill_api_process,
        failures.kill_server,
        failures.kill_redis,
    ],
    "embedded": [failures.kill_api_process, failures.kill_server] * 2,
}


class Run:
    """What the callers were told, to be compared with the service's answers at the end."""

    def __init__(self, trial):
        self.trial = trial
        self.accepted = {}
        self.cancelled = set()
        self.first_seen_ended = {}
        self.times = {}
        self.killer = None

    def play(self, number):
        """One player's calls. The number alone decides them, whichever thread makes them."""
        rng = random.Random(f"{SEED}:{number}")
        time.sleep(rng.uniform(0, 0.1))
        kind, body = rng.choice(["hint", "rescue", "solve"]), {"deal": number, "effort": "fast"}
        if number % 150 == 0:
            kind, body = "solve", HOPELESS
        elif rng.random() < 0.08:
            kind, body = "solve", lasting(number, 0.3)
        response = self.trial.submit(body, kind)
        if response.status_code == 202:
            job_id = response.json()["id"]
            self.accepted[job_id] = body
            if rng.random() < 0.1:
                self.cancelled.add(job_id)
                self.note(self.trial.cancel(job_id))
            self.note(self.trial.job(rng.choice(list(self.accepted))))
        else:  # A retry found that the job had ended meanwhile.
            assert response.status_code == 200, response.text
        if rng.random() < 0.25:
            self.times[f"player {number}"] = elapsed_ms = rng.randint(5_000, 900_000)
            assert self.trial.report_win(f"player {number}", elapsed_ms)["elapsed_ms"] == elapsed_ms

    def note(self, job):
        if job["state"] not in {"queued", "running"}:
            assert self.first_seen_ended.setdefault(job["id"], job) == job

    def faults(self, back_end, rng):
        service = self.trial.service
        faults = [self.send_a_killer, self.restart_gracefully]
        faults += [partial(crash, service) for crash in CRASHES[back_end]]
        faults += [
            partial(self.endure, outage, rng.uniform(1, 3))
            for name, outage in failures.OUTAGES
            if name == back_end
        ]
        rng.shuffle(faults)
        return faults

    def endure(self, outage, seconds):
        with outage(self.trial.service):
            time.sleep(seconds)

    def restart_gracefully(self):
        for part in (*self.trial.service.workers, self.trial.service.api):
            assert part.terminate() == 0
            part.start()

    def send_a_killer(self):
        self.killer = self.trial.accept(ENDLESS)
        for start in range(1, MAX_ATTEMPTS + 1):
            failures.kill_whoever_runs(self.trial, self.killer, start)

    def wait_for_recovery(self):
        """Wait until the service runs again and a search is under way, for the next fault.

        The search's time limit grows, or else the previous one's stored line would answer it.
        """
        for worker in self.trial.service.workers:
            self.trial.service.wait_for_worker(worker)
        self.trial.start(ENDLESS | {"time_limit": 1 + len(self.accepted) / 1000})


def test_nothing_accepted_is_lost(deploy, back_end):
    settings = SHORT_LEASE | {"drain_seconds": 2, "concurrency": 2, "memory_mb": 64}
    trial = deploy(back_end, redis={"appendfsync": "always"}, **settings)
    run, rng = Run(trial), random.Random(SEED)
    daily_path, _ = trial.daily
    faults = run.faults(back_end, rng)

    with ThreadPoolExecutor(CALLERS) as pool:
        for wave, fault in enumerate(faults):
            run.wait_for_recovery()
            playing = pool.map(run.play, range(wave + 1, JOBS + 1, len(faults)))
            time.sleep(rng.uniform(0.1, 0.4))
            fault()
            list(playing)

    jobs = {job_id: trial.ended(job_id) for job_id in run.accepted}
    assert len(jobs) >= 500
    for job_id, job in jobs.items():
        run.note(job)
        if job["state"] == "done":
            capped = "position" in run.accepted[job_id]
            assert job["result"]["verdict"] in ({"unknown"} if capped else {"solvable", "unknown"})
        elif job["state"] == "failed":
            assert job["error"]["code"] == "worker_lost"
            assert trial.record(job_id).attempts == MAX_ATTEMPTS
        else:
            assert job_id in run.cancelled
    assert sum(job.get("result", {}).get("verdict") == "solvable" for job in jobs.values()) > 400
    assert trial.ended(run.killer)["state"] == "failed"
    assert max(trial.endings().values()) == 1
    assert trial.log("The request failed") == trial.log("Job crashed") == []
    eventually(lambda: not any(trial.store.jobs.backlog(queue).depth for queue in Queue))

    assert trial.retry("GET", f"{daily_path}/stats").json()["players"] == len(run.times) > 100
    for player, elapsed_ms in run.times.items():
        again = trial.report_win(player, 5_000)
        assert again["accepted"] is False
        assert again["elapsed_ms"] == elapsed_ms
