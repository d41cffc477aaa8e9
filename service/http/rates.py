"""Says who the caller is, and keeps it to its rate and to its share of the threads."""

import math
from contextlib import ExitStack, suppress
from ipaddress import IPv6Address, ip_network
from typing import Final

from flask import Flask

from service.http import problems
from service.http.access import has_secret_key, is_api_call
from service.http.request import Request, backend, charge, request, this_request
from worker.errors import Failure
from worker.jobs.policy import LOOKUP_POINTS, SEARCH_POINTS
from worker.process.quotas import Quota
from worker.process.settings import Settings

DEFAULT_BY_ADDRESS: Final = 60_000
DEFAULT_BY_KEY: Final = 600_000

# Results are kept for ever, at up to 400 bytes each. This allows an address about 1 MB a day.
RESULTS_SECONDS: Final = 6 * 3600
RESULTS_BY_ADDRESS: Final = 600


def install(app: Flask, settings: Settings, *, loopback_only: bool) -> None:
    by_address, by_key = limits(settings, loopback_only=loopback_only)
    by_public_key = min(filter(None, (by_address, by_key)), default=0)

    @app.before_request
    def limit_rate() -> None:
        if not is_api_call():
            return
        request = this_request()
        # Anyone can read a public key, so its callers share nothing.
        if has_secret_key():
            request.caller_name, rate = f"key:{request.key_name}", by_key
        else:
            request.caller_name = f"address:{_address()}"
            rate = by_public_key if request.key_name else by_address
        if not rate:
            return
        request.quota = quota = Quota(request.caller_name, rate)
        # A caller in debt can still fetch and cancel jobs, but only with a valid key.
        # Otherwise these routes would allow guessing keys without a limit.
        if request.blueprint == "jobs" and (request.key_name or not settings.needs_keys):
            charge(LOOKUP_POINTS)
            return
        price = SEARCH_POINTS if _is_search(request) else LOOKUP_POINTS
        if not backend().quotas.admit(quota, price):
            raise problems.rate_limited(seconds_in_debt(quota) or 1)


def install_thread_shares(app: Flask) -> None:
    """Count the requests that may wait for a job. A search is refused before its body is read."""

    @app.before_request
    def take_thread() -> None:
        request = this_request()
        is_search = _is_search(request)
        if request.caller_name and (is_search or request.blueprint == "jobs"):
            threads = backend().jobs.threads
            # A request counts even while it is being refused, so a flood gets fewer searches.
            request.held = ExitStack()
            request.held.enter_context(threads.hold(request.caller_name))
            if is_search and threads.is_over(request.caller_name):
                raise problems.job_failed(Failure.QUEUE_FULL)

    @app.teardown_request
    def return_thread(_: object) -> None:
        if held := request.held:
            held.close()


def results_quota() -> Quota | None:
    """An address's quota of new results. It grows with a rate above the default."""
    if request.quota is None or has_secret_key():
        return None
    results = RESULTS_BY_ADDRESS * max(request.quota.points / DEFAULT_BY_ADDRESS, 1)
    return Quota(f"results:{request.caller_name}", round(results), RESULTS_SECONDS)


def seconds_in_debt(quota: Quota | None) -> int:
    """How long the caller must wait until `quota` has a point again."""
    return math.ceil(backend().quotas.seconds_in_debt(quota)) if quota else 0


def limits(settings: Settings, *, loopback_only: bool) -> tuple[int, int]:
    """The limits by address and by key; 0 means no limit, the default on loopback."""
    reachable = settings.trusted_proxies > 0 or not loopback_only
    by_address, by_key = settings.rate_by_address, settings.rate_by_key
    return (
        DEFAULT_BY_ADDRESS * reachable if by_address is None else by_address,
        DEFAULT_BY_KEY * reachable if by_key is None else by_key,
    )


def _address() -> str:
    """The caller's address. An IPv6 subscriber has a whole /64, so that counts as one address."""
    address = request.remote_addr or "unknown"
    if ":" in address:
        with suppress(ValueError):
            return str(IPv6Address(address).ipv4_mapped or ip_network((address, 64), strict=False))
    return address


def _is_search(request: Request) -> bool:
    return request.blueprint == "searches" or request.endpoint == "deals.random_deal"
