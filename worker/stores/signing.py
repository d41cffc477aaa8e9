"""Secret keys, generated once and shared through the store, and the hashes made with them."""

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


def player_key(store: SecretStore, daily_seed: str | None) -> str:
    """Derived from the seed if one is set, so that an emptied store hashes players as before."""
    if daily_seed:
        return store.add(Secret.PLAYER_KEY, sign(daily_seed, Secret.PLAYER_KEY))
    return secret(store, Secret.PLAYER_KEY)


def sign(key: str, text: str | bytes) -> str:
    """A keyed hash of `text`: always the same, and impossible to compute without `key`."""
    message = text.encode() if isinstance(text, str) else text
    return hmac.digest(key.encode(), message, "sha256")[:16].hex()


def job_ids(store: SecretStore, *keys: str | bytes) -> list[str]:
    """Unguessable job ids, one for each deduplication key, so that no job is queued twice."""
    job_key = secret(store, Secret.JOB_KEY)
    return [sign(job_key, key) for key in keys]
