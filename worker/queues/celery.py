"""`Queue` on Celery, with Redis as its broker."""

import logging
import ssl
from typing import Final

from celery import Celery
from kombu.exceptions import KombuError
from redis import RedisError

from worker.jobs.record import Lane
from worker.stores.redis.connection import PATIENCE_SECONDS, Connection

RUN_TASK: Final = "freecell.run"
SCHEDULE_QUEUE: Final = "schedule"

log = logging.getLogger(__name__)


def queue_name(lane: str) -> str:
    return f"freecell.{lane}"


def celery_app(url: str, socket_timeout: float) -> Celery:
    """The store's leases make jobs safe, so Celery's acknowledgements and results are off."""
    app = Celery("freecell", set_as_current=False)
    app.conf.update(
        broker_read_url=url,  # Unlike broker_url, these two ignore another app's CELERY_BROKER_URL.
        broker_write_url=url,
        # Left to itself, Celery checks no certificate.
        broker_use_ssl={"ssl_cert_reqs": ssl.CERT_REQUIRED} if _wants_default_tls(url) else False,
        broker_pool_limit=1000,  # The threads are the limit.
        broker_transport_options={
            "ack_emulation": False,  # It writes to Redis, so a full Redis would end the worker.
            "max_retries": 0,
            "socket_timeout": socket_timeout,
            "socket_connect_timeout": PATIENCE_SECONDS,
            "socket_keepalive": True,
        },
        accept_content=["json"],
        task_serializer="json",
        task_ignore_result=True,
        task_publish_retry=False,
        task_queues={
            # Declaring a queue is a write too.
            queue_name(name): {"no_declare": True}
            for name in (*Lane, SCHEDULE_QUEUE)
        },
        task_default_queue=queue_name(Lane.INTERACTIVE),
    )
    return app


def _wants_default_tls(url: str) -> bool:
    return url.startswith("rediss:") and "ssl_" not in url.partition("?")[2]


class CeleryQueue:
    def __init__(self, url: str) -> None:
        self._app = celery_app(url, PATIENCE_SECONDS)
        self._broker = Connection(url)

    def wake(self, lane: Lane) -> None:
        try:
            self._app.send_task(RUN_TASK, [lane], queue=queue_name(lane), ignore_result=True)
        except (KombuError, RedisError, OSError) as error:
            log.warning("No worker was woken for the %s queue: %s", lane, error)

    def withdraw(self, lane: Lane) -> None:
        self._broker.call("LPOP", queue_name(lane))

    def pending(self, lane: Lane) -> int:
        return int(self._broker.call("LLEN", queue_name(lane)))

    def close(self) -> None:
        self._app.close()
        self._broker.close()
