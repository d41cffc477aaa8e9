"""The main process's event loop: how it reconnects, and the periodic work that it does."""

import logging
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from celery import bootsteps
from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown

from worker.process.background import log_errors

log = logging.getLogger(__name__)


class EagerConsumer(Consumer):
    def ensure_connected(self, conn: Any) -> Any:
        """Retry every second. Celery's own pauses grow to 30 s, which players would wait out."""
        return conn.ensure_connection(
            lambda error, _: log.warning("The broker is unavailable: %s", error),
            max_retries=None,
            interval_start=1,
            interval_step=0,
            callback=maybe_shutdown,
        )


def periodic_step(periods: Mapping[Callable[[], None], float], on_stop: Callable[[], None]) -> type:
    """A Celery bootstep that calls each action at its period, in seconds.

    The actions run on the consumer's event loop, so a heartbeat proves that the loop is alive.
    """

    class PeriodicStep(bootsteps.StartStopStep):
        requires = ("celery.worker.consumer.tasks:Tasks",)
        timers: Sequence[Any] = ()

        def start(self, parent: Any) -> None:
            for action, seconds in periods.items():
                guarded = log_errors()(action)
                guarded()
                self.timers = [*self.timers, parent.timer.call_repeatedly(seconds, guarded)]

        def stop(self, parent: Any) -> None:  # noqa: ARG002
            timers, self.timers = self.timers, ()
            for timer in timers:
                timer.cancel()
            if timers:
                with log_errors():
                    on_stop()

        shutdown = stop

    return PeriodicStep
