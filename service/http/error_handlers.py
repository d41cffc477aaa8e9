"""Turns every exception into problem+json."""

import logging
from typing import Any, Final

from flask import Flask, Response
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from freecell import AmbiguousError, FreeCellError, IllegalMoveError, InvalidGameError
from freecell.wire.jobs import error_json
from freecell.words.messages import N_, Message
from service.http import problems
from service.http.problems import RETRY_SECONDS, TITLES, ProblemError
from service.http.request import PROBLEM_JSON, request
from service.http.responses import respond
from worker.errors import JobError, StoreUnavailableError

NOT_ABOUT_A_POSITION: Final = frozenset(
    {"invalid_deal", "invalid_rules", "invalid_difficulty", "impossible_difficulty"}
)

log = logging.getLogger(__name__)


def install(app: Flask) -> None:
    app.register_error_handler(FreeCellError, _game_error_response)
    app.register_error_handler(HTTPException, _http_error_response)
    app.register_error_handler(Exception, lambda error: problem_response(_as_problem(error)))


def _as_problem(error: Exception) -> ProblemError:
    match error:
        case ProblemError():
            return error
        case JobError():
            return problems.job_failed(error.failure)
        case StoreUnavailableError():
            log.warning("The store is unavailable: %s", error)
            return problems.store_unavailable()
        case _:
            log.error("The request failed", exc_info=error)
            return problems.internal_error()


def _http_error_response(error: HTTPException) -> Response:
    if isinstance(error, MethodNotAllowed):
        return problem_response(problems.method_not_allowed(sorted(error.valid_methods or ())))
    if error.code == 404:
        return problem_response(problems.no_such_route())
    return problem_response(problems.malformed_request(error.code or 400))


def problem_response(problem: ProblemError) -> Response:
    params: Any = problem.message.params
    lang = request.language
    headers = {"Content-Language": lang.partition("-")[0]}
    if problem.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    elif problem.status == 405:
        headers["Allow"] = ", ".join(params["allowed"])
    elif problem.status in {429, 503}:
        headers["Retry-After"] = str(params.get("retry_after", RETRY_SECONDS))
    return respond(problem.body(), problem.status, headers, PROBLEM_JSON, lang)


def _game_error_response(error: FreeCellError) -> Response:
    lang = request.language
    body = {"status": 422, "title": Message(_title(error), {}), **error_json(error, lang)}
    return respond(body, 422, {"Content-Language": lang.partition("-")[0]}, PROBLEM_JSON)


def _title(error: FreeCellError) -> str:
    match error:
        case IllegalMoveError():
            return N_("Illegal move")
        case AmbiguousError():
            return N_("Ambiguous text")
        case InvalidGameError() if error.code not in NOT_ABOUT_A_POSITION:
            return N_("Invalid position")
        case _:
            return TITLES[422]
