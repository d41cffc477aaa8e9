"""Allowances by address and by key, in points a minute."""

import math
import time
from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Final

from flask import Flask, Response
from flask_limiter import ApplicationLimit, Limiter, RequestLimit

from service.http import problems
from service.http.access import needs_allowance
from service.http.error_handlers import answer_problem
from service.http.request import request
from worker.bootstrap import redis_options
from worker.process.settings import Settings

DEFAULT_BY_ADDRESS: Final = 60_000
DEFAULT_BY_KEY: Final = 600_000
SEARCH_POINTS: Final = 5
"""A look-up costs 1."""

PATIENCE_SECONDS: Final = 0.3
"""With Redis. After that, each process counts by itself until Redis is back."""


def install(app: Flask, settings: Settings) -> None:
    by_address, by_key = allowances(settings)
    limits = []
    if by_address:
        limits.append(ApplicationLimit(f"{by_address}/minute", _address, cost=_cost))
    if by_key and (settings.needs_keys or settings.admin_key):
        limits.append(
            ApplicationLimit(
                f"{by_key}/minute",
                lambda: request.key_name or "",
                cost=_cost,
                exempt_when=lambda: request.key_name is None,
            )
        )
    if not limits:
        return
    limiter = Limiter(
        _address,
        application_limits=[*limits],
        storage_uri=settings.redis_url or "memory://",
        storage_options=redis_options(PATIENCE_SECONDS) if settings.redis_url else {},
        key_prefix="freecell",
        in_memory_fallback_enabled=True,
        swallow_errors=True,  # Those of requests that were under way when Redis failed.
        on_breach=_refuse,
    )
    limiter.request_filter(lambda: not needs_allowance())
    limiter.init_app(app)


def allowances(settings: Settings) -> tuple[int, int]:
    """By address and by key; 0 is no limit. A server for this host alone has none by default."""
    shared = settings.trusted_proxies > 0 or not is_loopback(settings.host)
    by_address, by_key = settings.rate_by_address, settings.rate_by_key
    return (
        DEFAULT_BY_ADDRESS * shared if by_address is None else by_address,
        DEFAULT_BY_KEY * shared if by_key is None else by_key,
    )


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def _address() -> str:
    """An IPv6 subscriber has a whole /64 to choose from, so that counts as one address."""
    address = request.remote_addr or "unknown"
    if ":" in address:
        with suppress(ValueError):
            return str(IPv6Address(address).ipv4_mapped or ip_network((address, 64), strict=False))
    return address


def _cost() -> int:
    searches = request.blueprint == "searches" or request.endpoint == "deals.random_deal"
    return SEARCH_POINTS if searches else 1


def _refuse(limit: RequestLimit) -> Response:
    seconds = min(max(math.ceil(limit.reset_at - time.time()), 1), 60)
    return answer_problem(problems.rate_limited(seconds))
