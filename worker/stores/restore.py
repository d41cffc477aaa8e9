"""Puts a backup into a store. Either way of doing so is safe to interrupt and to run again."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from typing import Final

from freecell.coach.own_deals import DailyDeal
from worker.errors import BackupError, DayChangedError
from worker.stores.backup import Backup
from worker.stores.format import Result, day_key
from worker.stores.ports import Store, Swapped
from worker.stores.signing import Secret

RESULTS_PER_WRITE: Final = 500
MAY_BE_OPEN_WITHIN: Final = timedelta(days=2)


def import_backup(store: Store, backup: Backup) -> None:
    """Add the backup, unless it conflicts with what is stored. Nothing is overwritten."""
    _refuse_conflicts(store, backup)
    for name, value in backup.secrets.items():
        store.secrets.add(name, value)
    for (day, track), daily in backup.dailies.items():
        store.dailies.add(day, daily, track)
    _refuse_conflicts(store, backup)  # A running service may have filled a day meanwhile.
    for results in _batches(backup):
        store.results.add(results)


def restore_backup(store: Store, backup: Backup) -> int:
    """Overwrite the store's secrets, days and results. Returns how many results were dropped."""
    dropped = _restore_secrets(store, backup)
    for (day, track), daily in backup.dailies.items():
        dropped += _restore_day(store, day, track, daily)
    for results in _batches(backup):
        for result, stored in zip(results, store.results.add(results), strict=True):
            if stored and stored != result:  # Only a player's first win counts.
                store.results.remove(stored)
                store.results.add([result])
                dropped += 1
    return dropped


def _batches(backup: Backup) -> Iterator[list[Result]]:
    for start in range(0, len(backup.results), RESULTS_PER_WRITE):
        yield backup.results[start : start + RESULTS_PER_WRITE]


def _refuse_conflicts(store: Store, backup: Backup) -> None:
    secrets = store.secrets.all()
    conflicts = [
        *(name for name, value in backup.secrets.items() if secrets.get(name, value) != value),
        *(
            f"deal for {day_key(*day)}"
            for day, daily in backup.dailies.items()
            if (store.dailies.get(*day) or daily).deal != daily.deal
        ),
    ]
    if conflicts:
        raise BackupError(
            f"The store already has another {conflicts[0]}, so no result was imported."
            " To restore the backup over it, add --replace"
        )


def _restore_secrets(store: Store, backup: Backup) -> int:
    """Results that were hashed with another key are dropped, as no player could be matched to them.

    They go before the key does, in case this is interrupted, and again after it, in case a running
    service has added one meanwhile.
    """
    stored, wanted = (keys.get(Secret.PLAYER_KEY) for keys in (store.secrets.all(), backup.secrets))
    days = store.dailies.all_days() if stored and wanted and stored != wanted else []
    # A store that was emptied has no results from well before the backup's last ones.
    since = max((result.day for result in backup.results), default=datetime.now(UTC).date())
    if any(
        day < since - MAY_BE_OPEN_WITHIN and any(store.results.of_day(day, track))
        for day, track in days
    ):
        raise BackupError(
            "The backup is of another store, and restoring it would drop this one's older results."
            " Import it into an empty store"
        )
    dropped = sum(store.results.delete(*day) for day in days)
    for name, value in backup.secrets.items():
        store.secrets.replace(name, value)
    return dropped + sum(store.results.delete(*day) for day in days)


def _restore_day(store: Store, day: date, track: str, daily: DailyDeal) -> int:
    """Store the day's deal, and drop the results of any other deal. Returns their number."""
    dropped = 0
    while True:  # A running service may change the day, or add a result, between these steps.
        stored, new = store.dailies.get(day, track), daily
        is_same_game = stored is not None and stored.deal.position == daily.deal.position
        if stored and not is_same_game:
            dropped += store.results.delete(day, track)
            if day <= datetime.now(UTC).date() + MAY_BE_OPEN_WITHIN:  # Players may have fetched it.
                new = replace(daily, replaced=(*daily.replaced, stored.deal))
        elif stored and stored.deal == daily.deal:
            return dropped
        change = store.dailies.next_change(day, track)
        with suppress(DayChangedError):
            swapped = store.dailies.swap(day, stored, new, track, change)
            # A day that differs only in its label keeps that label if it has results.
            if swapped is Swapped.DONE or is_same_game or not stored:
                return dropped
