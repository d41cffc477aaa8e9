"""The `FREECELL_*` environment variables, checked at start-up."""

import difflib
import logging
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Final, Self
from zoneinfo import ZoneInfo, available_timezones

import orjson

from freecell import FreeCellError, Rules
from freecell.coach.daily import Calendar
from freecell.game.deals import LAST_DEAL, LAST_DRAWN_DEAL
from freecell.wire.limits import MAX_WAIT
from freecell.wire.parts import read_rules
from freecell.wire.questions import Kind
from freecell.wire.tracks import MAIN_TRACK, Track, read_tracks
from freecell.words.catalogues import check_added_languages
from worker.errors import SettingError
from worker.process.redis_url import check_redis_url

PREFIX: Final = "FREECELL_"
ROUTES: Final = (*Kind, "inspect", "verify", "deals", "daily")
"""The names for FREECELL_PUBLIC_ROUTES: the word after /v1/ in a path."""

MIN_DAILY_RANGE: Final = 1000

log = logging.getLogger(__name__)


def default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "freecell"


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """Each field is the variable of the same name; docs/operations.md describes them."""

    redis_url: str | None = field(default=None, repr=False)
    data_dir: Path = field(default_factory=default_data_dir)
    host: str = "127.0.0.1"
    port: int = 8000
    processes: int | None = None
    threads: int = 256
    concurrency: int | None = None
    memory_mb: int = 512
    queue_limit: int = 1000
    lease_seconds: int = 8
    drain_seconds: int = 10
    api_keys: tuple[str, ...] = field(default=(), repr=False)
    public_keys: tuple[str, ...] = field(default=(), repr=False)
    public_routes: tuple[str, ...] = ("inspect", "verify", "deals", "daily", "hint")
    admin_key: str | None = field(default=None, repr=False)
    cors_origins: tuple[str, ...] = ()
    trusted_proxies: int = 0
    rate_by_address: int | None = None
    rate_by_key: int | None = None
    timezone: ZoneInfo = field(default_factory=lambda: ZoneInfo("UTC"))
    daily_seed: str | None = field(default=None, repr=False)
    daily_rules: Rules = field(default_factory=Rules)
    daily_pattern: tuple[str, ...] | None = None
    daily_max_deal: int = LAST_DRAWN_DEAL
    daily_tracks: str = "{}"  # JSON, which `tracks` reads.
    daily_local_dates: bool = False
    daily_grace_hours: int = 1
    days_ahead: int = 30
    stock_size: int = 100
    locale_dir: str | None = None  # Only checked here. The library reads the variable itself.
    log_level: str = "INFO"

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> Self:
        """An empty variable counts as unset. Raises `SettingError`."""
        values = {}
        has_keys = any(environment.get(f"{PREFIX}{kind}_KEYS") for kind in ("API", "PUBLIC"))
        for variable, text in environment.items():
            if not text.strip() or _is_from_kubernetes(variable, text):
                continue
            if name := VARIABLES.get(variable):
                values[name] = _read(variable, READERS[name], text.strip())
            else:
                _refuse_if_misspelled(variable, has_keys=has_keys)
        if environment.get("REDIS_URL") and "redis_url" not in values:
            # Hosting platforms set it. Adopting it would move an existing user's store.
            log.warning("REDIS_URL is ignored, and SQLite is used. Set %sREDIS_URL", PREFIX)
        return cls(**values)

    @property
    def needs_keys(self) -> bool:
        return bool(self.api_keys or self.public_keys)

    def tracks(self) -> dict[str, Track]:
        """The tracks that the scheduler fills, with the main one first."""
        try:
            others = read_tracks(self.daily_tracks, self.daily_rules)
        except ValueError as error:
            raise SettingError(f"{PREFIX}DAILY_TRACKS: {error}") from None
        return {MAIN_TRACK: Track(MAIN_TRACK, self.daily_rules, self.daily_pattern), **others}

    def __post_init__(self) -> None:
        if self.admin_key in self.api_keys:
            raise SettingError(f"{PREFIX}ADMIN_KEY must not be one of {PREFIX}API_KEYS")
        if {*self.public_keys} & {*self.api_keys, self.admin_key}:
            raise SettingError(f"{PREFIX}PUBLIC_KEYS must not hold a key that is also a secret one")
        try:
            Calendar("any seed", self.daily_rules, self.daily_pattern)
        except FreeCellError as error:
            raise SettingError(f"{PREFIX}DAILY_PATTERN: {error}") from None
        self.tracks()


def _read(variable: str, reader: Callable[[str], Any], text: str) -> Any:
    try:
        if text[0] in "\"'" and text[-1] == text[0] and variable != f"{PREFIX}DAILY_SEED":
            raise ValueError("has quotes around it. `docker run --env-file` does not remove them")
        return reader(text)
    except ValueError as error:  # The text may be a secret, so readers never quote it.
        raise SettingError(f"{variable}: {error}") from None


def _is_from_kubernetes(variable: str, text: str) -> bool:
    """Kubernetes sets such variables for every Service whose name begins with freecell."""
    by_name = re.search(r"_SERVICE_(HOST|PORT)|_PORT_\d+_(TCP|UDP|SCTP)", variable)
    return bool(by_name or (variable.endswith("_PORT") and re.match(r"(tcp|udp|sctp)://", text)))


def _refuse_if_misspelled(variable: str, *, has_keys: bool) -> None:
    name = _after_prefix(variable)
    if name is None:
        return
    meant = _closest(name, READERS)
    if not meant and "key" in name and not has_keys:  # Running with no keys would be a leak.
        meant = "api_keys"
    if meant:
        raise SettingError(f"{variable} is not a setting. Did you mean {PREFIX}{meant.upper()}?")
    log.warning("%s is not a setting, and is ignored", variable)


def _after_prefix(variable: str) -> str | None:
    """The rest of a name that starts with our prefix, or nearly so. MY_FREECELL_PORT does not."""
    words = re.findall(r"[A-Z]+", variable.upper().removeprefix("EXPORT "))
    for length in (1, 2):  # The prefix may have been written FREE_CELL.
        if words[1:2] != ["FREECELL"] and _closest("".join(words[:length]), ["FREECELL"]):
            return "_".join(words[length:]).lower()
    return None


def _closest(word: str, known: Iterable[str]) -> str | None:
    return next(iter(difflib.get_close_matches(word, known, n=1, cutoff=0.8)), None)


def _integer(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,12}", text) or not lowest <= int(text) <= highest:
            raise ValueError(f"must be a whole number from {lowest} to {highest}")
        return int(text)

    return read


def _boolean(text: str) -> bool:
    if text.lower() not in {"true", "false", "1", "0"}:
        raise ValueError("must be true or false")
    return text.lower() in {"true", "1"}


def _items(text: str) -> tuple[str, ...]:
    if items := tuple(filter(None, (item.strip() for item in text.split(",")))):
        return items
    raise ValueError("must be a list with commas between its items")


def _key(text: str) -> str:
    if not re.fullmatch(r"[!-~]+", text):
        raise ValueError("a key is made of ASCII letters, digits and signs, with no spaces")
    if re.search(r"""^["'\[({]|["'\]]$|\$\{""", text):
        raise ValueError("a key is written with no quotes, brackets or ${...} around it")
    return text


def _keys(text: str) -> tuple[str, ...]:
    if ";" in text:
        raise ValueError("must have commas between its keys, and no semicolon")
    return tuple(map(_key, _items(text)))


def _route(text: str) -> str:
    name = text.strip("/").removeprefix("v1/")
    if name not in ROUTES:
        raise ValueError(f"each route must be one of {', '.join(ROUTES)}")
    return name


def _origin(text: str) -> str:
    if not re.fullmatch(r"\*|null|[a-z][a-z0-9+.-]*://([\w.-]+|\[[0-9a-f:]+\])(:\d+)?/?", text):
        raise ValueError("each origin must look like https://game.example, or be *")
    # A browser leaves out the scheme's usual port, and sends the host in ASCII.
    origin = re.sub(r"^(https:.*):443$|^(http:.*):80$", r"\1\2", text.removesuffix("/"))
    scheme, separator, host = origin.rpartition("://")
    return scheme + separator + host.encode("idna").decode()


def _redis_url(text: str) -> str:
    check_redis_url(text)
    return text


def read_zone(name: str) -> ZoneInfo:
    if name not in _zone_names():  # ZoneInfo takes a name as a path, and fails in many ways.
        raise ValueError("must be a time zone's name, such as UTC or Europe/Moscow")
    return ZoneInfo(name)


_zone_names: Final = cache(available_timezones)


def _rules(text: str) -> Rules:
    try:
        return read_rules(orjson.loads(text))
    except orjson.JSONDecodeError:
        raise ValueError('must be a JSON object, such as {"take_back": true}') from None


def _daily_max_deal(text: str) -> int:
    max_deal = _integer(1, LAST_DEAL)(text)
    if max_deal < MIN_DAILY_RANGE:
        raise ValueError(f"must be at least {MIN_DAILY_RANGE}, as no deal repeats within a year")
    return max_deal


def _locale_dir(text: str) -> str:
    check_added_languages()
    return text


def _log_level(text: str) -> str:
    if text.upper() not in {"DEBUG", "INFO", "WARNING", "ERROR"}:
        raise ValueError("must be debug, info, warning or error")
    return text.upper()


READERS: Final[Mapping[str, Callable[[str], Any]]] = {
    "redis_url": _redis_url,
    "data_dir": lambda text: Path(os.path.expanduser(text)),  # noqa: PTH111 - Path's can raise
    "host": str,
    "port": _integer(1, 65535),
    "processes": _integer(1, 256),
    "threads": _integer(4, 2000),
    "concurrency": _integer(1, 256),
    "memory_mb": _integer(1, 1_000_000),
    "queue_limit": _integer(1, 1_000_000),
    "lease_seconds": _integer(2, 60),
    "drain_seconds": _integer(0, MAX_WAIT),
    "api_keys": _keys,
    "public_keys": _keys,
    "public_routes": lambda text: tuple(map(_route, _items(text.lower()))),
    "admin_key": _key,
    "cors_origins": lambda text: tuple(map(_origin, _items(text.lower()))),
    "trusted_proxies": _integer(0, 10),
    "rate_by_address": _integer(0, 10**9),
    "rate_by_key": _integer(0, 10**9),
    "timezone": read_zone,
    "daily_seed": str,
    "daily_rules": _rules,
    "daily_pattern": lambda text: _items(text.lower()),
    "daily_max_deal": _daily_max_deal,
    "daily_tracks": str,
    "daily_local_dates": _boolean,
    "daily_grace_hours": _integer(0, 720),
    "days_ahead": _integer(0, 366),
    "stock_size": _integer(0, 10_000),
    "locale_dir": _locale_dir,
    "log_level": _log_level,
}
VARIABLES: Final = {f"{PREFIX}{name.upper()}": name for name in READERS}
