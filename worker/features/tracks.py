"""Puts together the features of the daily deal, once for each track."""

from datetime import date, timedelta
from typing import NamedTuple

from freecell import Rules
from freecell.wire.tracks import EXAMPLE_TRACK, Track
from worker.errors import Failure, JobError
from worker.features.dailies import Dailies
from worker.features.dates import Dates
from worker.features.own_days import OwnDays
from worker.features.results import Results
from worker.jobs.dispatcher import Dispatcher
from worker.process.settings import Settings
from worker.stores.ports import Store


class TrackFeatures(NamedTuple):
    dailies: Dailies
    own_days: OwnDays
    results: Results


class Tracks:
    def __init__(self, store: Store, jobs: Dispatcher, settings: Settings, dates: Dates) -> None:
        def features(track: Track) -> TrackFeatures:
            dailies = Dailies(track, store, jobs, settings, dates)
            own_days = OwnDays(store.dailies, dailies, dates, settings.memory_mb)
            return TrackFeatures(dailies, own_days, Results(store, track.name, settings.daily_seed))

        self._store = store
        self._dates = dates
        self._cleared_on: date | None = None
        self._by_name = {name: features(track) for name, track in settings.tracks().items()}
        self.scheduled = [each.dailies for each in self._by_name.values()]
        self._by_name[EXAMPLE_TRACK] = features(Track(EXAMPLE_TRACK, Rules()))

    def named(self, name: str) -> TrackFeatures:
        if name not in self._by_name:
            raise JobError(Failure.TRACK_NOT_FOUND)
        return self._by_name[name]

    def remember_open_dates(self) -> None:
        for dailies in self.scheduled:
            dailies.remember_open_dates()

    def clear_example(self) -> None:
        """Once a day, delete the example track's days before yesterday, with their results."""
        today = self._dates.first_open()
        if today != self._cleared_on:
            for day, track in self._store.dailies.all_days():
                if track == EXAMPLE_TRACK and day < today - timedelta(days=1):
                    self._store.results.delete(day, track)
                    self._store.dailies.delete(day, track)
            self._cleared_on = today
