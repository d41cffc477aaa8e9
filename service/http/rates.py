"""Rate limits by address and by key, in points a minute."""

from contextlib import suppress
from ipaddress import IPv6Address, ip_network
from typing import Final

from flask import Flask

from service.http import problems
from service.http.access import is_api_call
from service.http.request import backend, charge, request, seconds_in_debt
from worker.jobs.policy import LOOKUP_POINTS, SEARCH_POINTS
from worker.process.quotas import Quota
from worker.process.settings import Settings

DEFAULT_BY_ADDRESS: Final = 60_000
DEFAULT_BY_KEY: Final = 600_000


def install(app: Flask, settings: Settings, *, loopback_only: bool) -> None:
    by_address, by_key = limits(settings, loopback_only=loopback_only)

    def limit_rate() -> None:
        if not is_api_call():
            return
        if by_address:
            request.quotas += (Quota(f"address:{_address()}", by_address),)
        if by_key and request.key_name:
            request.quotas += (Quota(f"key:{request.key_name}", by_key),)
        # A caller in debt can still fetch and cancel jobs, but only with a valid key.
        # Otherwise these routes would allow guessing keys without a limit.
        if request.blueprint == "jobs" and (request.key_name or not settings.needs_keys):
            charge(LOOKUP_POINTS)
        elif backend().quotas.admit(request.quotas, price := _price()):
            request.points_paid += price
        else:
            raise problems.rate_limited(seconds_in_debt() or 1)

    if by_address or by_key:
        app.before_request(limit_rate)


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


def _price() -> int:
    is_search = request.blueprint == "searches" or request.endpoint == "deals.random_deal"
    return SEARCH_POINTS if is_search else LOOKUP_POINTS
