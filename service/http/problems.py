"""The service's own errors, each with a status, a stable code and a message."""

from typing import Final

from freecell.wire import limits
from freecell.wire.jobs import ProblemJson
from freecell.words.messages import N_, Message
from worker.errors import Failure
from worker.jobs.policy import MAX_ATTEMPTS

TITLES: Final = {
    400: N_("Bad request"),
    401: N_("Key required"),
    403: N_("Not for this key"),
    404: N_("Not found"),
    405: N_("Method not allowed"),
    409: N_("Conflict"),
    413: N_("Request too large"),
    422: N_("Invalid request"),
    429: N_("Too many requests"),
    500: N_("Internal error"),
    503: N_("Service unavailable"),
}
RETRY_SECONDS: Final = 2


class ProblemError(Exception):
    """An RFC 9457 problem. `params` fill the template, and become fields of the body."""

    def __init__(self, status: int, code: str, template: str, /, **params: object) -> None:
        super().__init__(code)
        self.status = status
        self.code = code
        self.message = Message(template, params)

    def body(self) -> ProblemJson:
        usual = TITLES.get(self.status, TITLES[400])
        title = Message(N_("Job cancelled") if self.code == "job_cancelled" else usual, {})
        body = ProblemJson(status=self.status, title=title, code=self.code, detail=self.message)
        return body | self.message.params  # type: ignore[operator, no-any-return]


def malformed_request(status: int = 400) -> ProblemError:
    return ProblemError(
        status, "malformed_request", N_("The HTTP request is malformed, or its head is too long")
    )


def invalid_json(line: int, column: int) -> ProblemError:
    template = N_("The body is not JSON in UTF-8: see line {line}, character {column}")
    return ProblemError(400, "invalid_json", template, line=line, column=column)


def empty_body() -> ProblemError:
    return ProblemError(400, "invalid_json", N_("The body is empty; send a JSON object"))


def body_too_large() -> ProblemError:
    template = N_("The body is over the limit of {limit:# byte|# bytes}")
    return ProblemError(413, "body_too_large", template, limit=limits.MAX_BODY_BYTES)


def nested_too_deep() -> ProblemError:
    template = N_("The body is nested deeper than {limit:# level|# levels}")
    return ProblemError(422, "nested_too_deep", template, limit=limits.MAX_NESTING)


def too_many_values() -> ProblemError:
    template = N_("The body has more than {limit:# value|# values}")
    return ProblemError(422, "too_many_values", template, limit=limits.MAX_VALUES)


def invalid_field(field: str, template: str, **params: object) -> ProblemError:
    return ProblemError(422, "invalid_field", template, field=field, **params)


def unknown_field(field: str, known: list[str]) -> ProblemError:
    template = N_("Unknown field: {field}. This route takes {known}")
    return ProblemError(422, "unknown_field", template, field=field, known=known)


def missing_field(field: str) -> ProblemError:
    return ProblemError(422, "missing_field", N_("The request lacks {field}"), field=field)


def too_many_moves(field: str, found: int) -> ProblemError:
    template = N_("{field} has {found:# move|# moves}, and the limit is {limit}")
    return ProblemError(
        422, "too_many_moves", template, field=field, found=found, limit=limits.MAX_MOVES
    )


def key_required() -> ProblemError:
    template = N_("Send a valid API key in the header Authorization: Bearer KEY")
    return ProblemError(401, "key_required", template)


def admin_key_required() -> ProblemError:
    template = N_("Only the key in FREECELL_ADMIN_KEY opens this route; without one it is closed")
    return ProblemError(401, "admin_key_required", template)


def not_for_this_key() -> ProblemError:
    template = N_("A public key does not open this route; call it from a server, with a secret key")
    return ProblemError(403, "not_for_this_key", template)


def no_such_route() -> ProblemError:
    return ProblemError(404, "not_found", N_("There is no such route; /docs lists them"))


def method_not_allowed(allowed: list[str]) -> ProblemError:
    template = N_("This route takes only {allowed:or}")
    return ProblemError(405, "method_not_allowed", template, allowed=allowed)


def no_such_job() -> ProblemError:
    template = N_(
        "There is no such job. One that has ended is kept for an hour, unless the store is full"
    )
    return ProblemError(404, "job_not_found", template)


def job_cancelled() -> ProblemError:
    return ProblemError(409, "job_cancelled", N_("The job was cancelled before it had an answer"))


def no_daily(day: str) -> ProblemError:
    return ProblemError(404, "daily_not_found", N_("There is no daily deal for {date}"), date=day)


def daily_not_ready() -> ProblemError:
    template = N_("Today's deal is still being made; try again shortly")
    return ProblemError(503, "daily_not_ready", template)


def day_closed(day: str, grace_minutes: int) -> ProblemError:
    template = N_("Results for {date} closed {grace_minutes:# minute|# minutes} after its midnight")
    return ProblemError(422, "day_closed", template, date=day, grace_minutes=grace_minutes)


def daily_replaced(day: str) -> ProblemError:
    template = N_("The deal that was played has been replaced; {date} now has another")
    return ProblemError(409, "daily_replaced", template, date=day)


def not_a_win(cards_left: int) -> ProblemError:
    template = N_("The moves do not win: they leave {cards_left:# card|# cards} on the table")
    return ProblemError(422, "not_a_win", template, cards_left=cards_left)


def rate_limited(retry_after: int) -> ProblemError:
    template = N_("The quota of points is used up; try again in {retry_after} s")
    return ProblemError(429, "rate_limited", template, retry_after=retry_after)


def too_many_results(retry_after: int) -> ProblemError:
    template = N_("This address has sent too many results; try again in {retry_after} s")
    return ProblemError(429, "rate_limited", template, retry_after=retry_after)


def store_unavailable() -> ProblemError:
    template = N_("The service cannot use its store just now; try again shortly")
    return ProblemError(503, "store_unavailable", template)


def no_worker() -> ProblemError:
    return ProblemError(503, "no_worker", N_("No worker is serving the interactive queue"))


def internal_error() -> ProblemError:
    template = N_("The service failed; its log has the cause under this request's X-Request-ID")
    return ProblemError(500, Failure.INTERNAL_ERROR, template)


_FAILURES: Final = {
    Failure.QUEUE_FULL: (503, N_("Too many searches are waiting; try again shortly")),
    Failure.OUT_OF_MEMORY: (503, N_("The worker ran out of memory")),
    Failure.UPGRADED: (503, N_("The service was upgraded before the job ended; ask again")),
    Failure.NO_DEAL_FOUND: (
        422,
        N_("No such deal turned up in time; allow more cells or another difficulty"),
    ),
    Failure.TOO_FEW_DEALS: (
        422,
        N_("The range has too few such deals; raise max_deal, or allow another difficulty"),
    ),
    Failure.DAY_LOCKED: (
        409,
        N_(
            "Only a coming day can be changed freely. Today's deal can be replaced only with"
            " replace set to true, and only until its first result. A past day can only be filled"
        ),
    ),
    Failure.SUPERSEDED: (409, N_("This change was superseded: a later one to the same day stands")),
    Failure.TRACK_NOT_FOUND: (404, N_("There is no such track; FREECELL_DAILY_TRACKS lists them")),
    Failure.NO_WIN_FOUND: (422, N_("No win was found for this deal under these rules")),
}


def job_failed(code: Failure) -> ProblemError:
    """The error for a job that was refused or has failed."""
    if code == Failure.RATE_LIMITED:
        template = N_("The quota of points was used up before this search's turn came")
        return ProblemError(429, code, template, retry_after=RETRY_SECONDS)
    if code == Failure.WORKER_LOST:
        template = N_("The job was started {attempts:# time|# times}, and its worker was lost")
        return ProblemError(503, code, template, attempts=MAX_ATTEMPTS)
    if code in _FAILURES:
        status, template = _FAILURES[code]
        return ProblemError(status, code, template)
    return internal_error()
