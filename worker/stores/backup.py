"""The backup file: users' data as JSON Lines. restore.py puts one into a store."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import BinaryIO, Final

import orjson

from freecell.coach.own_deals import DailyDeal
from freecell.wire import Json
from freecell.wire.deals import read_own_deal, write_own_deal
from freecell.wire.limits import MAX_GAME_MS, MAX_MOVES, MIN_GAME_MS
from freecell.wire.tracks import MAIN_TRACK, check_track_name
from worker.errors import BackupError, NewerFormatError
from worker.stores.format import FORMAT_VERSION, Result, daily_from_json, daily_to_json
from worker.stores.ports import Store
from worker.stores.signing import Secret

EXPORTED_SECRETS: Final = (Secret.DAILY_SEED, Secret.PLAYER_KEY)
MAX_LINE_BYTES: Final = 4 * 2**20  # The longest record, a daily deal, takes about a kilobyte.


@dataclass
class Backup:
    secrets: dict[str, str] = field(default_factory=dict)
    dailies: dict[tuple[date, str], DailyDeal] = field(default_factory=dict)
    results: list[Result] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)

    def add(self, record: Json) -> None:
        track, moves = check_track_name(record.get("track", MAIN_TRACK)), record.get("moves")
        match record:
            case {"type": "secret", "name": name, "value": str(value)} if value:
                self.secrets[Secret(name)] = value
            case {"type": "daily", "date": str(day), "par": int(), "cells_needed": int()}:
                daily = daily_from_json(record)
                _check_valid(daily)
                self.dailies[date.fromisoformat(day), track] = daily
            case {
                "type": "result",
                "date": str(day),
                "player": str(player),
                "elapsed_ms": int(elapsed_ms),
                "assisted": bool(assisted),
            } if player and MIN_GAME_MS <= elapsed_ms <= MAX_GAME_MS:
                if not (moves is None or (type(moves) is int and 0 <= moves <= MAX_MOVES)):
                    raise ValueError(f"moves must be a whole number from 0 to {MAX_MOVES}")
                result = Result(date.fromisoformat(day), player, elapsed_ms, assisted, moves, track)
                if (result.day, track) not in self.dailies:
                    raise ValueError(f"no daily deal for {day} comes before this result")
                self.results.append(result)
            case _:
                raise ValueError("it is not a whole secret, daily deal or result")
        self.counts[record["type"]] += 1


def export_store(store: Store, file: BinaryIO) -> Counter[str]:
    """Write every secret, daily deal and result, and count them. The service may be running."""
    if not store.dailies.all_days():
        raise BackupError("The store has no daily deals or results, so nothing was exported")
    counts: Counter[str] = Counter()
    _write(file, {"type": "header", "format": FORMAT_VERSION})
    for record in _records(store):
        _write(file, record)
        counts[record["type"]] += 1
    _write(file, {"type": "end", "records": counts.total()})
    return counts


def read_lines(file: BinaryIO) -> Iterator[bytes]:
    """The file's lines. One that is too long for a backup is refused before it is read whole."""
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES), b""), start=1):
        if len(line) == MAX_LINE_BYTES:
            raise BackupError(f"Line {number} is over {MAX_LINE_BYTES} bytes, so it is no record")
        yield line


def read_backup(lines: Iterable[bytes]) -> Backup:
    """Read and check a whole backup, so that a damaged one changes nothing."""
    with suppress(MemoryError):  # Leaving this block frees what was read.
        return _read(lines)
    raise BackupError("The backup does not fit in memory, so nothing was imported")


def _records(store: Store) -> Iterator[Json]:
    for name, value in sorted(store.secrets.all().items()):
        if name in EXPORTED_SECRETS:
            yield {"type": "secret", "name": name, "value": value}
    for day, track in store.dailies.all_days():
        if daily := store.dailies.get(day, track):  # A coming day may just have been dropped.
            about: Json = {"date": day} if track == MAIN_TRACK else {"date": day, "track": track}
            yield {"type": "daily", **about, **daily_to_json(daily)}
            for _, player, ms, assisted, moves, _ in sorted(store.results.of_day(day, track)):
                result = {"player": player, "elapsed_ms": ms, "assisted": assisted}
                counted = {} if moves is None else {"moves": moves}
                yield {"type": "result", **about, **result, **counted}


def _write(file: BinaryIO, record: Json) -> None:
    file.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))


def _check_valid(daily: DailyDeal) -> None:
    for own in (daily.deal, *daily.replaced):
        read_own_deal(write_own_deal(own))
    if daily.score not in (None, *range(101)):
        raise ValueError("a score is from 0 to 100")


def _read(lines: Iterable[bytes]) -> Backup:
    records = _parse(lines)
    match next(records, None):
        case (_, {"type": "header", "format": int(version)}):
            if version > FORMAT_VERSION:
                raise NewerFormatError("The backup", version, FORMAT_VERSION)
        case _:
            raise BackupError("This is not a backup: its first line is no header")
    backup = Backup()
    for number, record in records:
        if record.get("type") == "end":
            if record.get("records") != backup.counts.total() or next(records, None):
                raise BackupError(f"Line {number} ends the backup, but lines were lost or added")
            return backup
        try:
            backup.add(record)
        except KeyError as error:
            raise BackupError(f"Line {number} lacks the field {error}") from None
        except (ValueError, TypeError) as error:
            raise BackupError(f"Line {number}: {error}") from None
    raise BackupError("The backup is cut short: its last line is missing")


def _parse(lines: Iterable[bytes]) -> Iterator[tuple[int, Json]]:
    for number, line in enumerate(lines, start=1):
        if text := line.removeprefix(b"\xef\xbb\xbf").strip():
            try:
                record = orjson.loads(text)
            except orjson.JSONDecodeError:
                record = None
            if not isinstance(record, dict):
                raise BackupError(f"Line {number} is not a JSON object in UTF-8")
            yield number, record
