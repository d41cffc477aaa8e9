"""Answers and jobs as responses, in the caller's language."""

from typing import Any

from flask import Response, url_for

from freecell.wire import Answer
from freecell.wire.encoding import encode
from freecell.wire.jobs import JobJson, State
from service.http import problems
from service.http.language import say
from service.http.request import JSON, request
from worker.jobs.records import Job


def respond(
    answer: Answer,
    status: int = 200,
    headers: dict[str, str] | None = None,
    content_type: str = JSON,
    lang: str | None = None,
) -> Response:
    encoded = encode(answer, lang or request.language, say)
    all_headers = {"Cache-Control": "no-store", **(headers or {})}
    return Response(encoded, status, all_headers, content_type=content_type)


def respond_or_accept(reply: Answer | Job) -> Response:
    """Respond with an answer or an ended job's outcome, or with 202 for an unfinished job."""
    if not isinstance(reply, Job):
        return respond(reply)
    if problem := _problem_of(reply):
        raise problem
    if reply.outcome is None:
        location = url_for("jobs.get_job", job_id=reply.id)
        return respond(job_json(reply), 202, {"Location": location})
    return respond(reply.outcome)


def job_json(job: Job) -> JobJson:
    described: JobJson = {"id": job.id, "kind": job.kind, "state": job.state}
    result: Any = job.outcome
    if problem := _problem_of(job):
        described["error"] = problem.body()
    elif result is not None:
        described["result"] = result
    return described


def _problem_of(job: Job) -> problems.ProblemError | None:
    if job.failure:
        return problems.job_failed(job.failure)
    return problems.job_cancelled() if job.state is State.CANCELLED else None
