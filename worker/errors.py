"""Errors of settings, stores and jobs. Errors in a game are in `freecell.game.errors`."""

from enum import StrEnum


class SettingError(Exception):
    """A setting cannot be used. The message names it."""


class StoreUnavailableError(Exception):
    """The store is down, frozen or full. The same call may succeed later."""


class UnusableStoreError(StoreUnavailableError):
    """The store lacks something that the service needs, so waiting will not help."""


class NewerFormatError(UnusableStoreError):
    """A later release wrote the data, so this one must not touch it."""

    def __init__(self, where: str, found: object, known: int) -> None:
        super().__init__(
            f"{where} has format version {found}, and this release reads up to {known}."
            " Upgrade freecell-service."
        )


class OlderFormatError(UnusableStoreError):
    """An earlier release wrote the data and may still use it, so only a start may upgrade it."""

    def __init__(self, where: str, found: int) -> None:
        super().__init__(
            f"{where} has format version {found}, which only starting the service upgrades."
            " Until then, run this command with the release that wrote it, 1.0.0."
        )


class BackupError(Exception):
    """A backup cannot be written or imported. The message says why."""


class DayChangedError(Exception):
    """The day's deal was replaced after it was read."""


class Failure(StrEnum):
    """Why a job was refused or failed: the `code` that its caller gets."""

    QUEUE_FULL = "queue_full"
    RATE_LIMITED = "rate_limited"
    WORKER_LOST = "worker_lost"
    UPGRADED = "service_upgraded"
    OUT_OF_MEMORY = "out_of_memory"
    NO_DEAL_FOUND = "no_deal_found"
    TOO_FEW_DEALS = "too_few_deals"
    NO_WIN_FOUND = "no_win_found"
    DAY_LOCKED = "day_locked"
    SUPERSEDED = "superseded"
    TRACK_NOT_FOUND = "track_not_found"
    INTERNAL_ERROR = "internal_error"

    @property
    def temporary(self) -> bool:
        """Whether the same request may succeed if it is sent again."""
        return self not in {
            Failure.NO_DEAL_FOUND,
            Failure.TOO_FEW_DEALS,
            Failure.NO_WIN_FOUND,
            Failure.DAY_LOCKED,
            Failure.SUPERSEDED,
            Failure.TRACK_NOT_FOUND,
            Failure.INTERNAL_ERROR,
        }


class JobError(Exception):
    """A job was refused, or cannot do what was asked."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure
