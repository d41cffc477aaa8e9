"""Puts together the features of the daily deal, once for each track."""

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
            return TrackFeatures(dailies, own_days, Results(store, track.name))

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
