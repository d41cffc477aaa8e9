"""Jobs that outlasted their request."""

from typing import Final

from flask import Response

from service import problems
from service.exchange import backend, request, respond
from service.openapi import Routes, parameter
from service.schemas import answers
from service.schemas.requests import JobQuery, Worded
from service.waiting import job_body, wait_for
from worker.jobs import Job, Json

routes = Routes("jobs", __name__, description="Searches that were answered with a 202")

JOB_ID: Final = parameter("path", "job_id", "From the 202", type="string")


@routes.get_route("/v1/jobs/<job_id>", JOB_ID)
@routes.query(JobQuery)
@routes.answers(answers.Job)
def get_job(query: Json, job_id: str) -> Response:
    """A job's state, and its result or error once it has ended"""
    job = backend().store.jobs.get(job_id)
    return _describe(job and wait_for(job, query["wait"]), query)


@routes.delete_route("/v1/jobs/<job_id>", JOB_ID)
@routes.query(Worded)
@routes.answers(answers.Job)
def cancel_job(query: Json, job_id: str) -> Response:
    """Cancel a job; one that has ended stays as it is"""
    return _describe(backend().dispatcher.cancel(job_id), query)


def _describe(job: Job | None, query: Json) -> Response:
    if job is None:
        raise problems.no_such_job()
    return respond(job_body(job, query.get("lang") or job.order.lang or request.language))
