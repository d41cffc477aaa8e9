"""Our request class, and helpers for the current request."""

from contextlib import ExitStack, suppress
from typing import Any, Final, cast

import flask
from gunicorn.http.errors import ParseException
from werkzeug.exceptions import HTTPException
from werkzeug.utils import cached_property  # In Python 3.11, functools' takes a global lock.

from freecell.wire.limits import MAX_BODY_BYTES
from freecell.words.catalogues import languages
from service.http import problems
from service.http.bodies import parse_body
from service.http.language import DEFAULT_LANGUAGE, accepted_language
from worker.bootstrap import Backend
from worker.jobs.records import Caller
from worker.process.quotas import Quota

JSON: Final = "application/json"
PROBLEM_JSON: Final = "application/problem+json"
BYTES_PER_POINT: Final = 16_384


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
        # Flask silently cuts a chunked body at MAX_CONTENT_LENGTH, which is one above our limit.
        if len(data) > MAX_BODY_BYTES:
            raise problems.body_too_large()
        charge(len(data) // BYTES_PER_POINT)
        return parse_body(data)

    @cached_property
    def asked_language(self) -> str | None:
        """The language from `lang` in the body or the query, or else from Accept-Language."""
        if self.method in ("POST", "PUT"):
            with suppress(problems.ProblemError, HTTPException):
                body = self.document if self._is_cheap_to_read() else vars(self).get("document")
                if isinstance(body, dict) and body.get("lang") in languages():
                    return str(body["lang"])
        if self.query_string and self.args.get("lang") in languages():
            return self.args["lang"]
        return accepted_language(self.environ.get("HTTP_ACCEPT_LANGUAGE", ""))

    @property
    def language(self) -> str:
        return self.asked_language or DEFAULT_LANGUAGE

    def _is_cheap_to_read(self) -> bool:
        """A refusal reads only a small body for its language, and none that was refused itself."""
        return not self._reading_began and 0 < (self.content_length or 0) < BYTES_PER_POINT

    _reading_began = False
    key_name: str | None = None
    """The name of the request's key, such as `key1`. Unlike the key, it is safe to log."""

    caller_name = ""
    quota: Quota | None = None
    held: ExitStack | None = None  # Its place among the threads that callers share.
    started: float = 0.0


request: Final = cast(Request, flask.request)


def this_request() -> Request:
    """The object behind `request`, for code that runs on every request and uses it often."""
    return cast(Request, flask.globals.request_ctx.request)


def backend() -> Backend:
    current: Backend = flask.current_app.extensions["get_backend"]()
    return current


def caller(wait: float) -> Caller:
    return Caller(request.caller_name, wait, request.asked_language, request.quota)


def charge(points: int) -> None:
    """Charge the caller's quota, even if that puts it in debt."""
    if points:
        backend().quotas.charge(request.quota, points)
