"""Gives each request an id, logs it and counts it for the metrics."""

import logging
import random
import re
import time
from typing import Final
from wsgiref.types import WSGIEnvironment

from flask import Flask, Response

from service.http.request import backend, this_request
from worker.process.counters import Metric
from worker.process.logs import fields, request_id

USABLE_ID: Final = re.compile(r"[A-Za-z0-9._-]{1,64}")

log = logging.getLogger("service.requests")


def _id_for(environ: WSGIEnvironment) -> str:
    sent: str = environ.get("HTTP_X_REQUEST_ID", "")
    # An id is no secret, so avoid `secrets`, whose system call releases the GIL.
    return sent if USABLE_ID.fullmatch(sent) else random.randbytes(8).hex()


def install(app: Flask) -> None:
    @app.before_request
    def begin() -> None:
        request = this_request()
        request.started = time.perf_counter()
        request_id.set(_id_for(request.environ))

    @app.after_request
    def end(response: Response) -> Response:
        request = this_request()
        seconds = time.perf_counter() - request.started
        # Use the URL rule, not the path, to keep a caller's text out of labels and logs.
        rule = request.url_rule
        route, method = (rule.rule, request.method) if rule else ("unmatched", "any")
        counters = backend().counters
        counters.add(Metric.REQUESTS, route, method, str(response.status_code))
        counters.time(Metric.REQUEST_SECONDS, route, seconds=seconds)
        log.log(
            logging.DEBUG if request.blueprint in {"health", "pages"} else logging.INFO,
            "Request",
            extra=fields(
                method=method,
                route=route,
                status=response.status_code,
                ms=round(seconds * 1000, 1),
                address=request.remote_addr,
                key=request.key_name,
            ),
        )
        response.headers.add("X-Request-ID", request_id.get())
        response.headers.add("X-Content-Type-Options", "nosniff")
        request_id.set(None)
        return response
