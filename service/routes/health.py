"""For load balancers and monitoring. None of these needs a key."""

from typing import Literal, TypedDict

from flask import Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from service.http import problems
from service.http.metrics import ServiceCollector
from service.http.request import backend
from service.http.responses import respond
from service.schemas.openapi import Routes
from worker.jobs.policy import Queue

routes = Routes("health", __name__, description="For load balancers and monitoring")


class HealthJson(TypedDict):
    status: Literal["ok"]


@routes.on("GET", "/healthz")
@routes.answers(HealthJson, needs_key=False)
def alive() -> Response:
    """The process answers"""
    return respond({"status": "ok"})


@routes.on("GET", "/readyz")
@routes.answers(HealthJson, needs_key=False)
def ready() -> Response:
    """The store can be written, and a worker takes hints"""
    health = backend().health
    health.check_store()
    if not health.live_workers(Queue.INTERACTIVE):
        raise problems.no_worker()
    return respond({"status": "ok"})


@routes.on("GET", "/metrics")
@routes.answers(None, needs_key=False)
def metrics() -> Response:
    """The whole service's metrics, for Prometheus"""
    report = generate_latest(ServiceCollector(backend()))
    return Response(report, content_type=CONTENT_TYPE_PLAIN_0_0_4)
