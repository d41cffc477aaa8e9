"""The API's side of the job queue: submitting a job, waiting for it and cancelling it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Final, NamedTuple

from worker.errors import Failure, JobError, StoreUnavailableError
from worker.jobs import policy
from worker.jobs.payloads import Payload
from worker.jobs.policy import Queue
from worker.jobs.ports import Added, Broker, JobStore, Sleep
from worker.jobs.records import Job, JobSpec
from worker.process.quotas import Quota, Quotas
from worker.process.settings import Settings

RECHECK_SECONDS: Final = 0.5
"""How often a waiting request checks whether it must give up its thread."""


class Caller(NamedTuple):
    """What the job queue needs to know about an HTTP request."""

    wait: float  # Seconds.
    lang: str | None = None
    quotas: tuple[Quota, ...] = ()
    points_paid: int = 0  # What the request has been charged so far.


class Dispatcher:
    def __init__(self, jobs: JobStore, broker: Broker, quotas: Quotas, settings: Settings) -> None:
        self._jobs = jobs
        self._broker = broker
        self._quotas = quotas
        self._settings = settings
        self._busy_threads = 0
        self._lock = threading.Lock()

    @contextmanager
    def busy_thread(self) -> Iterator[None]:
        """Count the calling thread as busy. The API wraps every request in this."""
        with self._lock:
            self._busy_threads += 1
        try:
            yield
        finally:
            with self._lock:
                self._busy_threads -= 1

    def submit(self, spec: JobSpec, *, watched: bool) -> Added:
        """Queue a job and wake a worker, without waiting. Raises `JobError` if it is refused."""
        admission, started = self._admission(spec), time.monotonic()
        added = self._jobs.add(spec, admission, watched=watched)
        if added is Added.NEW_TASK and not self._is_backed_up(admission.queue, started):
            self._broker.wake(admission.queue)
        return added

    def run(self, payload: Payload, caller: Caller, job_id: str | None = None) -> Job:
        """Submit a job for a request, and return it when it ends or the caller stops waiting.

        With too many busy threads, a quick job is refused, and a slow one is not waited for.
        """
        spec = JobSpec(payload, lang=caller.lang, quotas=caller.quotas)
        queue = policy.stages(payload)[0].queue
        watched = caller.wait > 0 and self._may_wait(queue)
        if caller.wait and not watched and queue is Queue.INTERACTIVE:
            raise JobError(Failure.QUEUE_FULL)
        spec = replace(spec, id=job_id or spec.id, credit=self._credit(spec, caller))
        job: Job | None = Job(spec.id, payload.kind, caller.lang, queue=queue)
        with self._jobs.listen(spec.id) as sleep:
            if self.submit(spec, watched=watched) is Added.ID_TAKEN:
                earlier = self._jobs.get(spec.id)
                job = earlier and self.poll(earlier, caller.wait)
            elif job and watched:
                # If it ends in time, a job with a random id will never be fetched again.
                job = self._wait(job, caller.wait, sleep, delete_if_ended=not job_id)
        if job is None:  # Redis can lose the writes of its last second before a crash.
            raise StoreUnavailableError("The store lost a new job")
        return job

    def get(self, job_id: str) -> Job | None:
        return self._jobs.get(job_id)

    def poll(self, job: Job, seconds: float) -> Job | None:
        """Mark the job as watched, and wait up to `seconds` for it if threads can be spared."""
        if job.queue is None:
            return job
        self._jobs.watch(job.id, watched=True)
        if not (seconds and self._may_wait(job.queue)):
            return job
        with self._jobs.listen(job.id) as sleep:
            latest = self._jobs.get(job.id)  # It may have ended before we listened.
            return latest and self._wait(latest, seconds, sleep, delete_if_ended=False)

    def cancel(self, job_id: str) -> Job | None:
        return self._jobs.cancel(job_id)

    def delete_if_ended(self, job_id: str) -> None:
        self._jobs.get(job_id, delete_if_ended=True)

    def _is_backed_up(self, queue: Queue, since: float) -> bool:
        """Whether a task from well before `since` still waits.

        The worker that takes that task goes on to the later ones, so they need no message.
        """
        if queue is Queue.INTERACTIVE and self._busy_threads > 1:  # A lone request saves the query.
            with suppress(StoreUnavailableError):
                oldest = self._jobs.backlog(queue).oldest_seconds
                return oldest - (time.monotonic() - since) > policy.BACKED_UP_SECONDS
        return False

    def _admission(self, spec: JobSpec) -> policy.Admission:
        first = policy.stages(spec.payload)[0]
        return policy.admission(spec.payload, first, self._settings.queue_limit, spec.credit)

    def _credit(self, spec: JobSpec, caller: Caller) -> dict[str, int]:
        """The points that each of the caller's quotas had left before this request."""
        if caller.quotas and self._admission(spec).deposit:
            self._quotas.sync(caller.quotas)  # A worker may just have charged for a long search.
        return {
            quota.subject: self._quotas.credit(quota) + caller.points_paid
            for quota in caller.quotas
        }

    def _wait(self, job: Job, seconds: float, sleep: Sleep, *, delete_if_ended: bool) -> Job | None:
        """Wait until the job ends, the time is up, or a slow job's thread is needed for others."""
        deadline = time.monotonic() + seconds
        while job.queue and (left := deadline - time.monotonic()) > 0:
            if job.queue is not Queue.INTERACTIVE and not self._may_wait(job.queue):
                break
            sleep(min(left, RECHECK_SECONDS))
            if (latest := self._jobs.get(job.id, delete_if_ended=delete_if_ended)) is None:
                return None
            job = latest
        if not job.state.ended:
            with suppress(StoreUnavailableError):  # The caller must still learn the job's id.
                self._jobs.watch(job.id, watched=False)
        return job

    def _may_wait(self, queue: Queue) -> bool:
        return policy.may_wait(queue, self._busy_threads, self._settings.threads)
