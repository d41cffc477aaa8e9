"""For load balancers and monitoring. None of these needs a key."""

from flask import Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from service import problems
from service.exchange import backend, respond
from service.metrics import ServiceCollector
from service.openapi import Routes
from service.schemas import answers
from worker.jobs import Lane

routes = Routes("health", __name__, description="For load balancers and monitoring")


@routes.get_route("/healthz")
@routes.answers(answers.Health, public=True)
def alive() -> Response:
    """The process answers"""
    return respond({"status": "ok"})


@routes.get_route("/readyz")
@routes.answers(answers.Health, public=True)
def ready() -> Response:
    """The store answers, and a worker is there for hints"""
    store = backend().store
    store.check()
    if not store.pulse.workers(Lane.INTERACTIVE):
        raise problems.no_worker()
    return respond({"status": "ok"})


@routes.get_route("/metrics")
@routes.answers(None, public=True)
def metrics() -> Response:
    """The whole service's metrics, for Prometheus"""
    report = generate_latest(ServiceCollector(backend()))
    return Response(report, content_type=CONTENT_TYPE_PLAIN_0_0_4)
