"""Submits jobs, waits for them without running out of threads, and words what comes of them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from flask import Response, current_app, url_for

from freecell.shapes import word
from service import problems
from service.exchange import backend, request, respond
from worker.errors import StoreUnavailableError
from worker.jobs import Job, Json, Lane, Order, State


class WaitingRoom:
    """A waiting request holds a thread. Some always stay free, for look-ups and refusals."""

    def __init__(self, threads: int) -> None:
        self._for_players = threading.Semaphore(threads // 2)
        self._for_others = threading.Semaphore(threads // 4)

    @contextmanager
    def seat(self, lane: Lane) -> Iterator[bool]:
        """Gives whether there was a seat."""
        seats = self._for_players if lane is Lane.INTERACTIVE else self._for_others
        seated = seats.acquire(blocking=False)
        try:
            yield seated
        finally:
            if seated:
                seats.release()


def submit_and_wait(order: Order, seconds: float) -> Job:
    """With no seat, a player is refused at once, and a long search just gets its 202 sooner."""
    jobs = backend().store.jobs
    with _room().seat(order.lane) as seated:
        if seconds and not seated and order.lane is Lane.INTERACTIVE:
            raise problems.queue_full()
        added = backend().dispatcher.submit(order)
        if seconds and seated:
            job = jobs.wait(order.id, seconds)
        else:
            job = Job(order) if added else jobs.get(order.id)
    if job is None:  # The store lost it, as Redis may in the second before a crash.
        raise problems.store_unavailable()
    return job


def wait_for(job: Job, seconds: float) -> Job | None:
    """With no seat, the job as it is now: the caller will ask again."""
    if job.state.ended or not seconds:
        return job
    with _room().seat(job.order.lane) as seated:
        return backend().store.jobs.wait(job.id, seconds) if seated else job


def run_job(order: Order, seconds: float) -> Response:
    """For a job with a random id. If it ends in time, nobody learns the id, so it can go."""
    job = submit_and_wait(order, seconds)
    if job.state.ended:
        with suppress(StoreUnavailableError):
            backend().store.jobs.forget(job.id)
    return answer_with(job)


def answer_with(job: Job) -> Response:
    """The job's result or error, or a 202 that says where to ask again."""
    if job.state is State.CANCELLED:
        raise problems.job_cancelled()
    if job.outcome is None:
        location = url_for("jobs.get_job", job_id=job.id)
        return respond(job_body(job, request.language), 202, {"Location": location})
    if job.state is State.FAILED:
        raise problems.job_failed(job.outcome)
    return respond(word(job.outcome, request.language))


def job_body(job: Job, lang: str) -> Json:
    body: Json = {"id": job.id, "kind": job.order.kind, "state": job.state}
    if job.state is State.CANCELLED:
        body["error"] = problems.job_cancelled().body(lang)
    elif job.outcome is not None and job.state is State.FAILED:
        body["error"] = problems.job_failed(job.outcome).body(lang)
    elif job.outcome is not None:
        body["result"] = word(job.outcome, lang)
    return body


def _room() -> WaitingRoom:
    room: WaitingRoom = current_app.extensions["waiting_room"]
    return room
