"""The request in hand."""

from contextlib import suppress
from typing import Any, Final, cast

import flask
import orjson
from gunicorn.http.errors import ParseException
from werkzeug.exceptions import HTTPException
from werkzeug.utils import cached_property  # In Python 3.11, functools' has one lock for all.

from freecell.wire.limits import MAX_BODY_BYTES, MAX_NESTING
from freecell.words.language import LANGUAGES
from service.http import problems
from service.http.language import DEFAULT_LANGUAGE, accepted_language
from worker.bootstrap import Backend

JSON: Final = "application/json"
PROBLEM_JSON: Final = "application/problem+json"


class Request(flask.Request):
    @cached_property
    def document(self) -> Any:
        """The body as JSON, whatever its Content-Type says, so that a bare `curl -d` works."""
        if (self.content_length or 0) > MAX_BODY_BYTES:
            raise problems.body_too_large()
        try:
            data = self.get_data()
        except (OSError, ParseException):  # The body breaks off, or its chunks are malformed.
            raise problems.malformed_request() from None
        # A body of no stated length is cut off silently at MAX_CONTENT_LENGTH, one byte more.
        if len(data) > MAX_BODY_BYTES:
            raise problems.body_too_large()
        return _parse(data.removeprefix(b"\xef\xbb\xbf"))

    @cached_property
    def asked_language(self) -> str | None:
        """From `lang` in the body or the query, or else from Accept-Language."""
        if self.method in ("POST", "PUT"):
            with suppress(problems.ProblemError, HTTPException):
                body = self.document
                if isinstance(body, dict) and body.get("lang") in LANGUAGES:
                    return str(body["lang"])
        if self.query_string and self.args.get("lang") in LANGUAGES:
            return self.args["lang"]
        return accepted_language(self.environ.get("HTTP_ACCEPT_LANGUAGE", ""))

    @property
    def language(self) -> str:
        return self.asked_language or DEFAULT_LANGUAGE

    key_name: str | None = None
    """Which key came with the request, by a name that gives nothing of it away."""

    started: float = 0.0


request: Final = cast(Request, flask.request)


def backend() -> Backend:
    current: Backend = flask.current_app.extensions["backend"]
    return current


def _parse(data: bytes) -> Any:
    """orjson refuses NaN, endless numbers and half surrogate pairs, none of which is JSON."""
    if not data:
        raise problems.empty_body()
    try:
        document = orjson.loads(data)
    except orjson.JSONDecodeError as error:
        if "depth" in error.msg or "recursion" in error.msg:
            raise problems.nested_too_deep() from None
        raise problems.invalid_json(error.lineno, error.colno) from None
    if data.count(b"[") + data.count(b"{") > MAX_NESTING:
        _check_nesting(document)
    return document


def _check_nesting(document: object) -> None:
    level = [document]
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
    if level:
        raise problems.nested_too_deep()
