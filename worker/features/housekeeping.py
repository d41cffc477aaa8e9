"""Periodic work that every worker does, so that none of it depends on a single process."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass

from worker.features.health import Health
from worker.jobs.policy import Queue
from worker.jobs.ports import Broker
from worker.process.counters import Counters, Metric
from worker.stores.ports import Store

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Housekeeping:
    store: Store
    broker: Broker
    counters: Counters
    health: Health
    concurrency: Mapping[Queue, int]  # Of each queue that this worker serves.

    def run(self) -> None:
        self.store.sweep()  # First: on a full disk, it may free the space that the rest needs.
        self.health.heartbeat(self.concurrency)
        if reaped := self.store.jobs.reap():
            self.counters.add(Metric.REAPED_JOBS, amount=reaped)
            log.warning("%d jobs had lost their worker", reaped)
        # These messages make up for any that were lost. An empty queue gets one too, which
        # shows health checks that the queue is being served.
        for queue, slots in self.concurrency.items():
            for _ in range(max(min(self.store.jobs.backlog(queue).depth, slots), 1)):
                self.broker.wake(queue)
        self.health.report_data_loss()

    def deregister(self) -> None:
        self.health.heartbeat(self.concurrency, leaving=True)
