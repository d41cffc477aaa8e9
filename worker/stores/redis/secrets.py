"""`SecretStore` in Redis."""

from typing import Final

from worker.stores.redis.connection import PREFIX, Connection, pairs

SECRETS: Final = f"{PREFIX}secrets"


class RedisSecrets:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(self, name: str, value: str) -> str:
        stored: bytes = self._connection.script("add_once", SECRETS, name, value)
        return stored.decode()

    def all(self) -> dict[str, str]:
        stored = pairs(self._connection.call("HGETALL", SECRETS))
        return {name: value.decode() for name, value in stored.items()}
