"""`LineStore` in Redis."""

from freecell.coach.lines import StoredLine
from worker.stores.format import line_key
from worker.stores.redis.connection import PREFIX, Connection


class RedisLines:
    def __init__(self, connection: Connection, kept_ms: int) -> None:
        self._connection = connection
        self._kept_ms = kept_ms

    def get(self, key: str) -> StoredLine | None:
        stored = self._connection.call("GETEX", _name(key), "PX", self._kept_ms)
        return _line(stored) if stored else None

    def offer(self, key: str, line: StoredLine) -> StoredLine:
        return _line(
            self._connection.script(
                "offer_line", _name(key), line.effort, line.moves, self._kept_ms
            )
        )

    def discard(self, key: str) -> None:
        self._connection.call("DEL", _name(key))


def _name(key: str) -> str:
    return f"{PREFIX}line:{line_key(key).hex()}"


def _line(stored: bytes) -> StoredLine:
    effort, moves = stored.decode().split(" ", 1)
    return StoredLine(moves, int(effort))
