"""`SecretStore` in Redis."""

from typing import Final

from worker.stores.redis.client import PREFIX, Client

SECRETS: Final = f"{PREFIX}secrets"


class RedisSecrets:
    def __init__(self, redis: Client) -> None:
        self._redis = redis

    def add(self, name: str, value: str) -> str:
        stored: bytes = self._redis.script("add_once", SECRETS, name, value)
        return stored.decode()

    def replace(self, name: str, value: str) -> None:
        self._redis.execute_command("HSET", SECRETS, name, value)

    def all(self) -> dict[str, str]:
        stored = self._redis.execute_command("HGETALL", SECRETS)
        return {name.decode(): value.decode() for name, value in stored.items()}
