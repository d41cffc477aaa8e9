"""Refuses searches ahead of Flask while this process has too many, at a fifth of the cost."""

from collections.abc import Iterable
from functools import cache
from typing import Final
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from freecell.wire.encoding import encode
from freecell.wire.questions import Kind
from service.http import problems
from service.http.language import DEFAULT_LANGUAGE, accepted_language, say
from service.http.observing import id_for
from service.http.request import PROBLEM_JSON
from worker.bootstrap import Backend
from worker.process.counters import Metric

_SEARCHES: Final = frozenset(f"/v1/{kind}" for kind in Kind)
_HEADERS: Final = (
    ("Content-Type", PROBLEM_JSON),
    ("Cache-Control", "no-store"),
    ("Retry-After", str(problems.RETRY_SECONDS)),
    ("Access-Control-Allow-Origin", "*"),  # It holds nothing private.
    ("Access-Control-Expose-Headers", "Retry-After"),
)


def shedding(app: WSGIApplication, backend: Backend) -> WSGIApplication:
    in_hand, waiting = backend.jobs.seats_for_searches, backend.jobs.seats_for_players

    def front(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if path not in _SEARCHES or environ["REQUEST_METHOD"] != "POST":
            return app(environ, start_response)
        with in_hand.take() as admitted:
            if admitted and not waiting.full:
                return app(environ, start_response)
        backend.counters.add(Metric.REQUESTS, path, "POST", "503")
        lang = accepted_language(environ.get("HTTP_ACCEPT_LANGUAGE", "")) or DEFAULT_LANGUAGE
        body = _refusal(lang)
        own = {
            "Content-Length": len(body),
            "Content-Language": lang[:2],
            "X-Request-ID": id_for(environ),
        }
        start_response(
            "503 Service Unavailable", [*_HEADERS, *((name, str(it)) for name, it in own.items())]
        )
        return [body]

    return front


@cache
def _refusal(lang: str) -> bytes:
    return encode(problems.queue_full().body(), lang, say)
