"""`LineStore` in Redis."""

from freecell.coach.lines import StoredLine
from worker.stores.format import line_key
from worker.stores.redis.client import PREFIX, Client


class RedisLines:
    def __init__(self, redis: Client, retention_ms: int) -> None:
        self._redis = redis
        self._retention_ms = retention_ms

    def get(self, key: str) -> StoredLine | None:
        stored = self._redis.execute_command("GETEX", _name(key), "PX", self._retention_ms)
        return _line(stored) if stored else None

    def offer(self, key: str, line: StoredLine) -> StoredLine:
        return _line(
            self._redis.script(
                "offer_line", _name(key), line.thoroughness, line.moves, self._retention_ms
            )
        )

    def discard(self, key: str) -> None:
        self._redis.execute_command("DEL", _name(key))


def _name(key: str) -> str:
    return f"{PREFIX}line:{line_key(key).hex()}"


def _line(stored: bytes) -> StoredLine:
    thoroughness, moves = stored.decode().split(" ", 1)
    return StoredLine(moves, int(thoroughness))
