"""Jobs that outlasted their request."""

from typing import Final

from flask import Response

from freecell.wire import Json
from freecell.wire.jobs import JobJson
from service.http import problems
from service.http.access import require_permission
from service.http.request import backend, caller
from service.http.responses import job_json, respond
from service.schemas.openapi import Routes, parameter
from service.schemas.requests import JOB_QUERY, LANGUAGE_QUERY
from worker.jobs.payloads import DealKind
from worker.jobs.records import Job

routes = Routes("jobs", __name__, description="Searches that were answered with a 202")

JOB_ID: Final = parameter("path", "job_id", "From the 202", type="string")


@routes.on("GET", "/v1/jobs/<job_id>", JOB_ID)
@routes.query(JOB_QUERY)
@routes.answers(JobJson)
def get_job(query: Json, job_id: str) -> Response:
    """A job's state, and its result or error once it has ended"""
    return _describe(backend().jobs.poll(_permitted_job(job_id), caller(query["wait"])), query)


@routes.on("DELETE", "/v1/jobs/<job_id>", JOB_ID)
@routes.query(LANGUAGE_QUERY)
@routes.answers(JobJson)
def cancel_job(query: Json, job_id: str) -> Response:
    """Cancel a job; one that has ended stays as it is"""
    return _describe(backend().jobs.cancel(_permitted_job(job_id).id), query)


def _permitted_job(job_id: str) -> Job:
    """The job, if the caller's key may use the route that started it."""
    job = backend().jobs.get(job_id)
    if job is None:
        raise problems.no_such_job()
    require_permission("deals" if job.kind is DealKind.DRAW else job.kind)
    return job


def _describe(job: Job | None, query: Json) -> Response:
    if job is None:
        raise problems.no_such_job()
    return respond(job_json(job), lang=query.get("lang") or job.lang)
