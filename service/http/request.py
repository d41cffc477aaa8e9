"""The request in hand."""

from contextlib import suppress
from typing import Any, Final, cast

import flask
from gunicorn.http.errors import ParseException
from werkzeug.exceptions import HTTPException
from werkzeug.utils import cached_property  # In Python 3.11, functools' has one lock for all.

from freecell.wire.limits import MAX_BODY_BYTES
from freecell.words.language import LANGUAGES
from service.http import problems
from service.http.bodies import parse_body
from service.http.language import DEFAULT_LANGUAGE, accepted_language
from worker.bootstrap import Backend
from worker.jobs.submitting import Caller

JSON: Final = "application/json"
PROBLEM_JSON: Final = "application/problem+json"
BYTES_A_POINT: Final = 16_384


class Request(flask.Request):
    @cached_property
    def document(self) -> Any:
        """The body as JSON, whatever its Content-Type says, so that a bare `curl -d` works."""
        self._reading_began = True
        if (self.content_length or 0) > MAX_BODY_BYTES:
            raise problems.body_too_large()
        try:
            data = self.get_data()
        except (OSError, ParseException):  # The body breaks off, or its chunks are malformed.
            raise problems.malformed_request() from None
        # A body of no stated length is cut off silently at MAX_CONTENT_LENGTH, one byte more.
        if len(data) > MAX_BODY_BYTES:
            raise problems.body_too_large()
        charge(len(data) // BYTES_A_POINT)
        return parse_body(data)

    @cached_property
    def asked_language(self) -> str | None:
        """From `lang` in the body or the query, or else from Accept-Language."""
        if self.method in ("POST", "PUT"):
            with suppress(problems.ProblemError, HTTPException):
                # A body that was refused is not read again.
                body = vars(self).get("document") if self._reading_began else self.document
                if isinstance(body, dict) and body.get("lang") in LANGUAGES:
                    return str(body["lang"])
        if self.query_string and self.args.get("lang") in LANGUAGES:
            return self.args["lang"]
        return accepted_language(self.environ.get("HTTP_ACCEPT_LANGUAGE", ""))

    @property
    def language(self) -> str:
        return self.asked_language or DEFAULT_LANGUAGE

    _reading_began = False
    key_name: str | None = None
    """Which key came with the request, by a name that gives nothing of it away."""

    payers: tuple[str, ...] = ()
    started: float = 0.0


request: Final = cast(Request, flask.request)


def backend() -> Backend:
    current: Backend = flask.current_app.extensions["backend"]
    return current


def caller(wait: float, retry_key: str | None = None) -> Caller:
    return Caller(wait, request.asked_language, request.payers, retry_key)


def charge(points: int) -> None:
    """On top of the route's own price."""
    if points:
        backend().allowances.charge(request.payers, points)
