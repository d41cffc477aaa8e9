"""What can go wrong around a job, as opposed to inside a game."""


class SettingError(Exception):
    """A setting cannot be used. The text names it."""


class StoreUnavailableError(Exception):
    """The store is down, frozen or full. The same call may succeed later."""


class UnfitStoreError(StoreUnavailableError):
    """The store lacks something that the service relies on, and waiting will not mend that."""


class NewerFormatError(UnfitStoreError):
    """A later release wrote the data, so this one must not touch it."""

    def __init__(self, where: str, found: object, known: int) -> None:
        super().__init__(
            f"{where} has format version {found}, and this release reads up to {known}."
            " Upgrade freecell-service."
        )


class QueueFullError(Exception):
    """The queue holds as many jobs as it may."""


class BackupError(Exception):
    """A backup cannot be imported. The text says why."""


class DayChangedError(Exception):
    """The day's deal is no longer the one that was read."""


class JobFailedError(Exception):
    """A job cannot do what was asked. The one argument is the `Failure`."""
