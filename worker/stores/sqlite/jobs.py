"""`JobStore` in SQLite."""

import sqlite3
import time
from typing import Final

from freecell.wire import Answer
from freecell.wire.jobs import State
from worker.errors import QueueFullError
from worker.jobs.record import (
    MAX_ATTEMPTS,
    Admission,
    Backlog,
    Failure,
    Job,
    Lane,
    Order,
    encode_outcome,
)
from worker.stores.sqlite.database import Database
from worker.stores.sqlite.room import Room
from worker.stores.waiters import Waiters

JOB: Final = "job_order, state, attempts, outcome, lane"
HELD: Final = "id = ? AND state = 'running' AND attempts = ?"
OVERDUE: Final = "state = 'running' AND ? NOT BETWEEN lease_starts_at - 1 AND lease_ends_at"
IN_HAND: Final = "expires_at IS NULL"
TWINS: Final = IN_HAND + " AND question IN (SELECT question FROM jobs WHERE {})"
QUEUED: Final = (
    "FROM jobs WHERE state = 'queued' AND lane = ?"
    " AND question NOT IN (SELECT question FROM jobs WHERE state = 'running')"
)


class SqliteJobs:
    def __init__(self, database: Database, room: Room, kept_seconds: float) -> None:
        self._database = database
        self._room = room
        self._kept_seconds = kept_seconds
        # Only looking finds a job that another process ended.
        self._waiters = Waiters(self.get, look_every=0.05)

    def add(self, order: Order, max_depth: int, *, watched: bool = True) -> Admission:
        self._room.require(essential=order.essential)
        question = order.question or order.id
        with self._database.transaction() as connection:
            now = time.time()
            taken = connection.execute(
                "SELECT coalesce(expires_at > ?, 1) FROM jobs WHERE id = ?", [now, order.id]
            ).fetchone()
            if taken and taken[0]:
                return Admission.ID_TAKEN
            twins, lane = connection.execute(
                f"SELECT count(*), lane FROM jobs WHERE {IN_HAND} AND question = ?", [question]
            ).fetchone()
            full = (twins or _depth(connection, order.lane)) >= max_depth
            if full and (twins or not watched or not self._displace(connection, order.lane)):
                raise QueueFullError(order.lane)
            due_at = now + order.delay(watched)
            connection.execute(
                "REPLACE INTO jobs (id, lane, state, created_at, due_at, question, job_order)"
                " VALUES (?, ?, 'queued', ?, ?, ?, ?)",
                [order.id, lane or order.lane, now, due_at, question, order.encode()],
            )
        return Admission.JOINED if twins else Admission.QUEUED

    def watch(self, job: Job, *, watched: bool) -> None:
        self._database.run(
            "UPDATE jobs SET due_at = created_at + ? WHERE id = ?",
            [job.order.delay(watched), job.id],
        )

    def get(self, job_id: str) -> Job | None:
        rows = self._database.run(
            f"SELECT {JOB} FROM jobs WHERE id = ? AND coalesce(expires_at > ?, 1)",
            [job_id, time.time()],
        )
        return Job.decode(*rows[0]) if rows else None

    def wait(self, job_id: str, seconds: float) -> Job | None:
        return self._waiters.wait(job_id, seconds)

    def claim(self, lane: Lane, lease_seconds: float) -> Job | None:
        now = time.time()
        rows = self._database.run(
            "UPDATE jobs SET state = 'running', attempts = attempts + 1, lease_starts_at = ?,"
            f" lease_ends_at = ? WHERE id = (SELECT id {QUEUED} ORDER BY due_at LIMIT 1)"
            f" RETURNING {JOB}",
            [now, now + lease_seconds, lane],
        )
        return Job.decode(*rows[0]) if rows else None

    def renew(self, held: Job, lease_seconds: float) -> bool:
        now = time.time()
        return bool(
            self._database.run(
                f"UPDATE jobs SET lease_starts_at = ?, lease_ends_at = ? WHERE {HELD} RETURNING id",
                [now, now + lease_seconds, held.id, held.attempts],
            )
        )

    def finish(self, held: Job, state: State, outcome: Answer) -> bool:
        return bool(self._end(state, outcome, TWINS.format(HELD), held.id, held.attempts))

    def release(self, held: Job, lane: Lane | None = None) -> None:
        self._database.run(
            "UPDATE jobs SET attempts = attempts - (state = 'running'), state = 'queued', lane = ?"
            f" WHERE {TWINS.format(HELD)}",
            [lane or held.lane, held.id, held.attempts],
        )

    def cancel(self, job_id: str) -> Job | None:
        self._end(State.CANCELLED, None, f"id = ? AND {IN_HAND}", job_id)
        return self.get(job_id)

    def forget(self, job_id: str) -> None:
        self._database.run("DELETE FROM jobs WHERE id = ? AND expires_at IS NOT NULL", [job_id])

    def reap(self) -> int:
        now = time.time()
        out_of_attempts = TWINS.format(f"{OVERDUE} AND attempts >= ?")
        lost = {"code": Failure.WORKER_LOST}
        failed = self._end(State.FAILED, lost, out_of_attempts, now, MAX_ATTEMPTS)
        queued = self._database.run(
            f"UPDATE jobs SET state = 'queued' WHERE {OVERDUE} AND attempts < ? RETURNING id",
            [now, MAX_ATTEMPTS],
        )
        return failed + len(queued)

    def backlog(self, lane: Lane) -> Backlog:
        [(depth, since, _)] = self._database.run(
            f"SELECT count(DISTINCT question), created_at, min(due_at) {QUEUED}", [lane]
        )
        return Backlog(depth, time.time() - since if depth else 0.0)

    def _displace(self, connection: sqlite3.Connection, lane: Lane) -> bool:
        last = connection.execute(
            f"SELECT question {QUEUED} GROUP BY question HAVING min(due_at) > ?"
            " ORDER BY min(due_at) DESC LIMIT 1",
            [lane, time.time() + 60],
        ).fetchone()
        if last:
            displaced = {"code": Failure.DISPLACED}
            ending = self._ending(State.FAILED, displaced, f"{IN_HAND} AND question = ?", last[0])
            connection.execute(*ending).fetchall()
        return bool(last)

    def _end(self, state: State, outcome: Answer | None, condition: str, *values: object) -> int:
        rows = self._database.run(*self._ending(state, outcome, condition, *values))
        for (job_id,) in rows:
            self._waiters.notify(job_id)
        return len(rows)

    def _ending(
        self, state: State, outcome: Answer | None, condition: str, *values: object
    ) -> tuple[str, list[object]]:
        encoded = None if outcome is None else encode_outcome(outcome)
        return (
            "UPDATE jobs SET state = ?, outcome = ?, expires_at = ?"
            f" WHERE {condition} RETURNING id",
            [state, encoded, time.time() + self._kept_seconds, *values],
        )


def _depth(connection: sqlite3.Connection, lane: Lane) -> int:
    return int(
        connection.execute(f"SELECT count(DISTINCT question) {QUEUED}", [lane]).fetchone()[0]
    )
