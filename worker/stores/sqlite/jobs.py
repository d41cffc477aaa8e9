"""`JobStore` in SQLite. formats/3.sql and 4.sql have the tables."""

import secrets
import time
from contextlib import AbstractContextManager
from sqlite3 import Connection
from typing import Final

from freecell.wire import Answer
from freecell.wire.jobs import State
from worker.errors import Failure, JobError
from worker.jobs.policy import MAX_ATTEMPTS, Admission, Queue
from worker.jobs.ports import Added, Sleep
from worker.jobs.records import Backlog, Job, JobSpec, Slots, Task, encode_ending, encode_outcome
from worker.stores.sqlite.database import Database
from worker.stores.sqlite.space import Space
from worker.stores.waiters import Waiters

POLL_SECONDS: Final = 0.05
"""A waiting request finds out only by polling if another process ends its job."""

QUEUED: Final = "FROM tasks WHERE state = 'queued' AND queue = :queue"
LEASE_VALID: Final = ":now BETWEEN lease_starts_at - 1 AND lease_ends_at"
"""A lease that starts in the future is invalid too: the clock was set back since it was given."""
REQUEUE: Final = "UPDATE tasks SET state = 'queued', lease = NULL"


class SqliteJobs:
    def __init__(self, database: Database, space: Space, retention_seconds: float) -> None:
        self._database = database
        self._space = space
        self._retention_seconds = retention_seconds
        self._waiters = Waiters(POLL_SECONDS)

    def add(self, spec: JobSpec, admission: Admission) -> Added:
        self._space.require(essential=admission.essential)
        job_id, key, caller, data = spec.encode()
        with self._database.transaction() as db:
            taken, duplicates = db.execute(
                "SELECT (SELECT coalesce(expires_at > ?, 1) FROM jobs WHERE id = ?),"
                " (SELECT count(*) FROM jobs WHERE task = ?)",
                [time.time(), job_id, key],
            ).fetchone()
            if taken:
                return Added.ID_TAKEN
            if duplicates >= admission.max_depth:
                key, duplicates = job_id, 0
            if duplicates:
                query = "SELECT state, queue, turn, cost FROM tasks WHERE key = ?"
                state, queue, turn, cost = db.execute(query, [key]).fetchone()
                if state == State.QUEUED and _next_turn(db, queue, caller) < turn:
                    _take_turn(db, key, caller, data, admission._replace(queue=queue, cost=cost))
            elif self._make_room(db, admission, caller):
                _take_turn(db, key, caller, data, admission)
            else:
                raise JobError(Failure.QUEUE_FULL)
            db.execute(
                "REPLACE INTO jobs (id, task, caller, spec) VALUES (?, ?, ?, ?)",
                [job_id, key, caller, data],
            )
        return Added.DUPLICATE if duplicates else Added.NEW_TASK

    def get(self, job_id: str, *, delete_if_ended: bool = False) -> Job | None:
        rows = self._database.run(
            "SELECT jobs.spec, coalesce(tasks.state, jobs.state),"
            " coalesce(tasks.attempts, jobs.attempts), queue, outcome"
            " FROM jobs LEFT JOIN tasks ON key = task WHERE id = ? AND coalesce(expires_at > ?, 1)",
            [job_id, time.time()],
        )
        job = Job.decode(*rows[0]) if rows else None
        if job and job.state.ended and delete_if_ended:
            self._database.run("DELETE FROM jobs WHERE id = ? AND task IS NULL", [job_id])
        return job

    def listen(self, job_id: str) -> AbstractContextManager[Sleep]:
        return self._waiters.listen(job_id)

    def cancel(self, job_id: str, failure: Failure | None = None) -> Job | None:
        with self._database.transaction() as db:
            [key] = db.execute("SELECT max(task) FROM jobs WHERE id = ?", [job_id]).fetchone()
            self._end_jobs(db, key, *encode_ending(failure), only=job_id)
        return self.get(job_id)

    def claim(self, slots: Slots, lease_seconds: float) -> Task | None:
        lease = secrets.token_hex(8)
        rows = self._database.run(
            "UPDATE tasks SET state = 'running', attempts = attempts + 1, worker = :worker,"
            " lease = :lease, lease_starts_at = :now, lease_ends_at = :now + :seconds"
            f" WHERE key = (SELECT key {QUEUED} ORDER BY turn LIMIT 1)"
            " AND :limit > (SELECT count(*) FROM tasks WHERE state = 'running' AND queue = :queue"
            f" AND worker = :worker AND {LEASE_VALID}) RETURNING key, spec, attempts",
            slots._asdict() | {"lease": lease, "now": time.time(), "seconds": lease_seconds},
        )
        if not rows:
            return None
        [(key, spec, attempts)] = rows
        return Task(key, spec, slots.queue, attempts, lease)

    def renew(self, task: Task, lease_seconds: float) -> bool:
        now = time.time()
        renewed = self._database.run(
            "UPDATE tasks SET lease_starts_at = ?, lease_ends_at = ? WHERE key = ? AND lease = ?"
            " RETURNING 1",
            [now, now + lease_seconds, task.key, task.lease],
        )
        return bool(renewed)

    def finish(self, task: Task, state: State, outcome: Answer) -> int | None:
        encoded = encode_outcome(outcome)
        with self._database.transaction() as db:
            if not _holds_lease(db, task):
                return None
            self._end_jobs(db, task.key, state, encoded)
            return int(db.execute(f"SELECT count(*) {QUEUED}", {"queue": task.queue}).fetchone()[0])

    def move(self, task: Task, admission: Admission) -> bool:
        with self._database.transaction() as db:
            if not _holds_lease(db, task):
                return False
            jobs = db.execute("SELECT caller, spec FROM jobs WHERE task = ?", [task.key]).fetchall()
            caller, spec = min(jobs, key=lambda job: _next_turn(db, admission.queue, job[0]))
            if not self._make_room(db, admission, caller):
                self._fail(db, task.key, Failure.QUEUE_FULL)
                return False
            db.execute(f"{REQUEUE}, attempts = attempts - 1 WHERE key = ?", [task.key])
            _take_turn(db, task.key, caller, spec, admission)
        return True

    def release(self, task: Task) -> None:
        self._database.run(
            f"{REQUEUE}, attempts = attempts - 1 WHERE key = ? AND lease = ?",
            [task.key, task.lease],
        )

    def reap(self) -> int:
        with self._database.transaction() as db:
            expired = db.execute(
                f"{REQUEUE} WHERE state = 'running' AND NOT {LEASE_VALID} RETURNING key, attempts",
                {"now": time.time()},
            ).fetchall()
            for key, attempts in expired:
                if attempts >= MAX_ATTEMPTS:
                    self._fail(db, key, Failure.WORKER_LOST)
        return len(expired)

    def backlog(self, queue: Queue) -> Backlog:
        # With min(), SQLite takes `created_at` from the row that has the minimum.
        [(depth, since, _)] = self._database.run(
            f"SELECT count(*), created_at, min(turn) {QUEUED}", {"queue": queue}
        )
        return Backlog(depth, time.time() - since if depth else 0.0)

    def _make_room(self, db: Connection, admission: Admission, caller: str) -> bool:
        """Whether the queue has room for the caller's task, if need be after dropping its last."""
        query = f"SELECT count(*), key, max(turn) {QUEUED}"
        depth, last, last_turn = db.execute(query, {"queue": admission.queue}).fetchone()
        if depth >= admission.max_depth:
            if last_turn <= _next_turn(db, admission.queue, caller):
                return False
            self._fail(db, last, Failure.QUEUE_FULL)
        return True

    def _fail(self, db: Connection, key: str, failure: Failure) -> None:
        self._end_jobs(db, key, *encode_ending(failure))

    def _end_jobs(
        self, db: Connection, key: str, state: State, outcome: bytes, only: str | None = None
    ) -> None:
        """End the task's jobs, or `only` one of them. A task with no job left is deleted."""
        ended = db.execute(
            "UPDATE jobs SET task = NULL, state = ?, outcome = ?, expires_at = ?,"
            " attempts = (SELECT attempts FROM tasks WHERE key = task)"
            " WHERE task = ? AND id = coalesce(?, id) RETURNING id",
            [state, outcome, time.time() + self._retention_seconds, key, only],
        ).fetchall()
        db.execute(
            "DELETE FROM tasks WHERE key = ? AND NOT EXISTS (SELECT 1 FROM jobs WHERE task = key)",
            [key],
        )
        for (job_id,) in ended:  # A waiter's next read blocks until this transaction is over.
            self._waiters.notify(job_id)


def _next_turn(db: Connection, queue: str, caller: str) -> int:
    query = "SELECT coalesce(max(turn), 0) FROM turns WHERE queue = ? AND caller IN ('', ?)"
    return int(db.execute(query, [queue, caller]).fetchone()[0])


def _take_turn(db: Connection, key: str, caller: str, spec: bytes, admission: Admission) -> None:
    queue, cost, turn = admission.queue, admission.cost, _next_turn(db, admission.queue, caller)
    db.execute(
        "INSERT INTO tasks (key, queue, created_at, turn, cost, spec) VALUES (?, ?, ?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET (queue, turn, cost, spec) ="
        " (excluded.queue, excluded.turn, excluded.cost, excluded.spec)",
        [key, queue, time.time(), turn, cost, spec],
    )
    db.execute(
        "INSERT INTO turns VALUES (?, ?, ?), (?, '', 1)"
        " ON CONFLICT DO UPDATE SET turn = iif(caller = '', turn + 1, excluded.turn)",
        [queue, caller, turn + cost, queue],
    )


def _holds_lease(db: Connection, task: Task) -> bool:
    found = db.execute("SELECT 1 FROM tasks WHERE key = ? AND lease = ?", [task.key, task.lease])
    return found.fetchone() is not None
