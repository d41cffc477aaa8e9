"""The API's side of the job queue: submitting a job, waiting for it and cancelling it."""

import time
from contextlib import nullcontext, suppress
from typing import Final

from worker.errors import StoreUnavailableError
from worker.jobs import policy
from worker.jobs.payloads import Payload
from worker.jobs.policy import Queue
from worker.jobs.ports import Added, Broker, JobStore, Sleep
from worker.jobs.records import Caller, Job, JobSpec, new_job_id
from worker.process.settings import Settings
from worker.process.shares import Shares

RECHECK_SECONDS: Final = 0.5
"""How often a waiting request checks whether it must give up its thread."""


class Dispatcher:
    def __init__(self, jobs: JobStore, broker: Broker, settings: Settings) -> None:
        self._jobs = jobs
        self._broker = broker
        self._max_depth = settings.queue_limit
        self.threads = Shares(settings.threads * policy.REQUEST_THREADS)  # The API counts these.
        self._slow_waits = Shares(settings.threads * policy.SLOW_WAIT_THREADS)

    def submit(self, spec: JobSpec) -> Added:
        """Queue a job and wake a worker, without waiting. Raises `JobError` if it is refused."""
        stage, started = policy.stages(spec.payload)[0], time.monotonic()
        added = self._jobs.add(spec, policy.admission(spec.payload, stage, self._max_depth))
        if added is Added.NEW_TASK and not self._is_backed_up(stage.queue, started):
            self._broker.wake(stage.queue)
        return added

    def run(self, payload: Payload, caller: Caller, job_id: str | None = None) -> Job:
        """Submit a job for a request, and return it when it ends or the caller stops waiting."""
        spec = JobSpec(payload, job_id or new_job_id(), caller)
        with self._jobs.listen(spec.id) as sleep:
            job: Job | None = Job(
                spec.id, payload.kind, caller.lang, queue=policy.stages(payload)[0].queue
            )
            if self.submit(spec) is Added.ID_TAKEN:
                job = self._jobs.get(spec.id)
            # If it ends in time, a job with a random id will never be fetched again.
            job = job and self._wait(job, caller, sleep, delete_if_ended=not job_id)
        if job is None:  # Redis can lose the writes of its last second before a crash.
            raise StoreUnavailableError("The store lost a new job")
        return job

    def get(self, job_id: str) -> Job | None:
        return self._jobs.get(job_id)

    def poll(self, job: Job, caller: Caller) -> Job | None:
        """Wait for the job for as long as the caller wants, and may."""
        if not (job.queue and caller.wait):
            return job
        with self._jobs.listen(job.id) as sleep:
            latest = self._jobs.get(job.id)  # It may have ended before we listened.
            return latest and self._wait(latest, caller, sleep, delete_if_ended=False)

    def cancel(self, job_id: str) -> Job | None:
        return self._jobs.cancel(job_id)

    def delete_if_ended(self, job_id: str) -> None:
        self._jobs.get(job_id, delete_if_ended=True)

    def _is_backed_up(self, queue: Queue, since: float) -> bool:
        """Whether a task from well before `since` still waits.

        The worker that takes that task goes on to the later ones, so they need no message.
        """
        if queue is Queue.INTERACTIVE and self.threads.total > 1:  # A lone request saves the query.
            with suppress(StoreUnavailableError):
                oldest = self._jobs.backlog(queue).oldest_seconds
                return oldest - (time.monotonic() - since) > policy.BACKED_UP_SECONDS
        return False

    def _wait(self, job: Job, caller: Caller, sleep: Sleep, *, delete_if_ended: bool) -> Job | None:
        """Wait until the job ends, the time is up, or the thread is needed for other callers."""
        name, deadline = caller.name, time.monotonic() + caller.wait
        while job.queue and (left := deadline - time.monotonic()) > 0:
            is_slow = job.queue is not Queue.INTERACTIVE
            with self._slow_waits.hold(name) if is_slow else nullcontext():
                if self.threads.is_over(name) or (is_slow and self._slow_waits.is_over(name)):
                    break
                sleep(min(left, RECHECK_SECONDS))
            if (latest := self._jobs.get(job.id, delete_if_ended=delete_if_ended)) is None:
                return None
            job = latest
        return job
