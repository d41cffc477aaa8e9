"""Allowances by address and by key, in points a minute."""

import math
from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Final

from flask import Flask

from service.http import problems
from service.http.access import needs_allowance
from service.http.request import request
from worker.process.allowances import Allowances
from worker.process.settings import Settings

DEFAULT_BY_ADDRESS: Final = 60_000
DEFAULT_BY_KEY: Final = 600_000
SEARCH_POINTS: Final = 5
"""A look-up costs 1. A point is about a millisecond, and the rest is charged as it is used."""


def install(app: Flask, settings: Settings, spending: Allowances) -> None:
    by_address, by_key = allowances(settings)

    def admit() -> None:
        if not needs_allowance():
            return
        limits = {f"address:{_address()}": by_address} if by_address else {}
        if by_key and request.key_name:
            limits[f"key:{request.key_name}"] = by_key
        for payer, limit in limits.items():
            if seconds := spending.spend(payer, _cost(), limit):
                raise problems.rate_limited(math.ceil(seconds))
        request.payers = (*limits,)

    if by_address or by_key:
        app.before_request(admit)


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
