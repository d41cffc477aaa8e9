"""`JobStore` in SQLite."""

import time
from typing import Final

from freecell.wire import Answer
from freecell.wire.encoding import pack
from freecell.wire.jobs import State
from worker.errors import QueueFullError
from worker.jobs.record import MAX_ATTEMPTS, Backlog, Failure, Job, Lane, Order
from worker.stores.sqlite.database import Database
from worker.stores.waiters import Waiters

JOB: Final = "job_order, state, attempts, outcome"
HELD: Final = "id = ? AND state = 'running' AND attempts = ?"
OVERDUE: Final = "state = 'running' AND lease_ends_at <= ?"
QUEUED: Final = "FROM jobs WHERE state = 'queued' AND lane = ?"


class SqliteJobs:
    def __init__(self, database: Database, kept_seconds: float) -> None:
        self._database = database
        self._kept_seconds = kept_seconds
        # Only looking finds a job that another process ended.
        self._waiters = Waiters(self.get, look_every=0.05)

    def add(self, order: Order, max_depth: int) -> bool:
        with self._database.transaction() as connection:
            now = time.time()
            taken = connection.execute(
                "SELECT coalesce(expires_at > ?, 1) FROM jobs WHERE id = ?", [now, order.id]
            ).fetchone()
            if taken and taken[0]:
                return False
            (depth,) = connection.execute(f"SELECT count(*) {QUEUED}", [order.lane]).fetchone()
            if depth >= max_depth:
                raise QueueFullError(order.lane)
            connection.execute(
                "REPLACE INTO jobs (id, lane, state, created_at, job_order)"
                " VALUES (?, ?, 'queued', ?, ?)",
                [order.id, order.lane, now, order.encode()],
            )
        return True

    def get(self, job_id: str) -> Job | None:
        rows = self._database.run(
            f"SELECT {JOB} FROM jobs WHERE id = ? AND coalesce(expires_at > ?, 1)",
            [job_id, time.time()],
        )
        return Job.decode(*rows[0]) if rows else None

    def wait(self, job_id: str, seconds: float) -> Job | None:
        return self._waiters.wait(job_id, seconds)

    def claim(self, lane: Lane, lease_seconds: float) -> Job | None:
        rows = self._database.run(
            "UPDATE jobs SET state = 'running', attempts = attempts + 1, lease_ends_at = ?"
            f" WHERE id = (SELECT id {QUEUED} ORDER BY created_at LIMIT 1) RETURNING {JOB}",
            [time.time() + lease_seconds, lane],
        )
        return Job.decode(*rows[0]) if rows else None

    def renew(self, held: Job, lease_seconds: float) -> bool:
        return bool(
            self._database.run(
                f"UPDATE jobs SET lease_ends_at = ? WHERE {HELD} RETURNING id",
                [time.time() + lease_seconds, held.id, held.attempts],
            )
        )

    def finish(self, held: Job, state: State, outcome: Answer) -> bool:
        return bool(self._end(state, outcome, HELD, held.id, held.attempts))

    def release(self, held: Job) -> None:
        self._database.run(
            f"UPDATE jobs SET state = 'queued', attempts = attempts - 1 WHERE {HELD}",
            [held.id, held.attempts],
        )

    def cancel(self, job_id: str) -> Job | None:
        self._end(State.CANCELLED, None, "id = ? AND state IN ('queued', 'running')", job_id)
        return self.get(job_id)

    def forget(self, job_id: str) -> None:
        self._database.run("DELETE FROM jobs WHERE id = ? AND expires_at IS NOT NULL", [job_id])

    def reap(self) -> int:
        now = time.time()
        lost = {"code": Failure.WORKER_LOST}
        failed = self._end(State.FAILED, lost, f"{OVERDUE} AND attempts >= ?", now, MAX_ATTEMPTS)
        queued = self._database.run(
            f"UPDATE jobs SET state = 'queued' WHERE {OVERDUE} AND attempts < ? RETURNING id",
            [now, MAX_ATTEMPTS],
        )
        return failed + len(queued)

    def backlog(self, lane: Lane) -> Backlog:
        [(depth, oldest)] = self._database.run(f"SELECT count(*), min(created_at) {QUEUED}", [lane])
        return Backlog(depth, time.time() - oldest if depth else 0.0)

    def _end(self, state: State, outcome: Answer | None, condition: str, *values: object) -> int:
        encoded = None if outcome is None else pack(outcome)
        rows = self._database.run(
            f"UPDATE jobs SET state = ?, outcome = ?, expires_at = ? WHERE {condition}"
            " RETURNING id",
            [state, encoded, time.time() + self._kept_seconds, *values],
        )
        for (job_id,) in rows:
            self._waiters.notify(job_id)
        return len(rows)
