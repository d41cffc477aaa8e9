"""`JobStore` in SQLite. formats/3.sql has the tables."""

import secrets
import time
from contextlib import AbstractContextManager
from sqlite3 import Connection
from typing import Final

from freecell.wire import Answer
from freecell.wire.jobs import State
from worker.errors import Failure, JobError
from worker.jobs.policy import MAX_ATTEMPTS, Admission, Queue, sort_delay
from worker.jobs.ports import Added, Sleep
from worker.jobs.records import Backlog, Job, JobSpec, Slots, Task, encode_outcome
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

    def add(self, spec: JobSpec, admission: Admission, *, watched: bool) -> Added:
        self._space.require(essential=admission.essential)
        job_id, key, data = spec.encode()
        with self._database.transaction() as db:
            now = time.time()
            taken, duplicates = db.execute(
                "SELECT (SELECT coalesce(expires_at > ?, 1) FROM jobs WHERE id = ?),"
                " (SELECT count(*) FROM jobs WHERE task = ?)",
                [now, job_id, key],
            ).fetchone()
            if taken:
                return Added.ID_TAKEN
            if duplicates >= admission.max_depth:
                raise JobError(Failure.QUEUE_FULL)
            if not duplicates:
                if refusal := self._admit(db, key, admission, watched=watched):
                    raise JobError(refusal)
                db.execute(
                    "INSERT INTO tasks (key, queue, created_at, due_at, spec)"
                    " VALUES (?, ?, ?, ?, ?)",
                    [key, admission.queue, now, now + sort_delay(watched), data],
                )
            elif watched:
                db.execute("UPDATE tasks SET due_at = created_at WHERE key = ?", [key])
            db.execute("REPLACE INTO jobs (id, task, spec) VALUES (?, ?, ?)", [job_id, key, data])
        return Added.DUPLICATE if duplicates else Added.NEW_TASK

    def watch(self, job_id: str, *, watched: bool) -> None:
        self._database.run(
            "UPDATE tasks SET watched_at = ?, due_at = created_at + ?"
            " WHERE key = (SELECT task FROM jobs WHERE id = ?)"
            " AND (? OR (SELECT count(*) FROM jobs WHERE task = key) = 1)",
            [time.time(), sort_delay(watched), job_id, watched],
        )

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

    def cancel(self, job_id: str) -> Job | None:
        with self._database.transaction() as db:
            [key] = db.execute("SELECT max(task) FROM jobs WHERE id = ?", [job_id]).fetchone()
            self._end_jobs(db, key, State.CANCELLED, None, only=job_id)
        return self.get(job_id)

    def claim(self, slots: Slots, lease_seconds: float) -> Task | None:
        lease = secrets.token_hex(8)
        rows = self._database.run(
            "UPDATE tasks SET state = 'running', attempts = attempts + 1, worker = :worker,"
            " lease = :lease, lease_starts_at = :now, lease_ends_at = :now + :seconds"
            f" WHERE key = (SELECT key {QUEUED} ORDER BY due_at LIMIT 1)"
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
            return _depth(db, task.queue)

    def move(self, task: Task, admission: Admission) -> bool:
        with self._database.transaction() as db:
            if not _holds_lease(db, task):
                return False
            row = db.execute("SELECT due_at = created_at FROM tasks WHERE key = ?", [task.key])
            if refusal := self._admit(db, task.key, admission, watched=row.fetchone()[0]):
                self._fail(db, task.key, refusal)
                return False
            db.execute(
                f"{REQUEUE}, attempts = attempts - 1, queue = ? WHERE key = ?",
                [admission.queue, task.key],
            )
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
            f"SELECT count(*), created_at, min(due_at) {QUEUED}", {"queue": queue}
        )
        return Backlog(depth, time.time() - since if depth else 0.0)

    def _admit(
        self, db: Connection, key: str, admission: Admission, *, watched: bool
    ) -> Failure | None:
        """Return the reason to refuse the task, or hold its deposit."""
        for subject, credit in admission.credit.items():
            held = db.execute("SELECT total(points) FROM deposits WHERE subject = ?", [subject])
            if held.fetchone()[0] >= credit:
                return Failure.RATE_LIMITED
        if _depth(db, admission.queue) >= admission.max_depth:
            last, abandoned = db.execute(
                "SELECT key, due_at > created_at AND watched_at <= :cutoff"
                f" {QUEUED} ORDER BY due_at DESC LIMIT 1",
                {"queue": admission.queue, "cutoff": time.time() - admission.grace_seconds},
            ).fetchone()
            if not (watched and abandoned):
                return Failure.QUEUE_FULL
            self._fail(db, last, Failure.DISPLACED)
        for subject in admission.credit:
            db.execute("REPLACE INTO deposits VALUES (?, ?, ?)", [key, subject, admission.deposit])
        return None

    def _fail(self, db: Connection, key: str, failure: Failure) -> None:
        self._end_jobs(db, key, State.FAILED, encode_outcome({"code": failure}))

    def _end_jobs(
        self, db: Connection, key: str, state: State, outcome: bytes | None, only: str | None = None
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


def _depth(db: Connection, queue: Queue) -> int:
    return int(db.execute(f"SELECT count(*) {QUEUED}", {"queue": queue}).fetchone()[0])


def _holds_lease(db: Connection, task: Task) -> bool:
    found = db.execute("SELECT 1 FROM tasks WHERE key = ? AND lease = ?", [task.key, task.lease])
    return found.fetchone() is not None
