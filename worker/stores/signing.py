"""Secrets that are made once and shared through the store."""

import hmac
import secrets
from enum import StrEnum

from worker.stores.ports import SecretStore


class Secret(StrEnum):
    DAILY_SEED = "daily_seed"
    PLAYER_KEY = "player_key"
    JOB_KEY = "job_key"


def secret(store: SecretStore, name: Secret) -> str:
    return store.add(name, secrets.token_hex(32))


def sign(key: str, text: str | bytes) -> str:
    """A name for `text` that is the same each time, and that nobody without `key` can work out."""
    message = text.encode() if isinstance(text, str) else text
    return hmac.digest(key.encode(), message, "sha256")[:16].hex()


def job_ids(store: SecretStore, *purposes: str | bytes) -> list[str]:
    """Ids that make a job exist once for each purpose, yet cannot be guessed."""
    key = secret(store, Secret.JOB_KEY)
    return [sign(key, purpose) for purpose in purposes]
