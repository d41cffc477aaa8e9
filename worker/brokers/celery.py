"""`Broker` on Celery and Redis."""

import logging
from typing import Any, Final

from celery import Celery
from kombu.exceptions import KombuError
from kombu.pools import ProducerPool
from redis import RedisError

from worker.jobs.policy import Queue
from worker.process.redis_url import plain_url, read_redis_url
from worker.stores.redis.client import TIMEOUT_SECONDS

WAKE_TASK: Final = "freecell.run"
MAX_PRODUCERS: Final = 16
_BROKER_ERRORS: Final = (KombuError, RedisError, OSError)

log = logging.getLogger(__name__)


def celery_queue(queue: Queue) -> str:
    return f"freecell.{queue}"


def celery_app(url: str, socket_timeout: float = TIMEOUT_SECONDS) -> Celery:
    """Acknowledgements and results are off, because the store's leases already make jobs safe."""
    options = read_redis_url(url)
    app = Celery("freecell", backend="disabled", set_as_current=False)
    app.conf.update(
        broker_read_url=plain_url(options),  # Unlike broker_url, these two ignore the
        broker_write_url=plain_url(options),  # environment's CELERY_BROKER_URL.
        broker_use_ssl={name: it for name, it in options.items() if name.startswith("ssl_")},
        broker_transport_options={
            "ack_emulation": False,  # It writes to Redis, so a full Redis would end the worker.
            "max_retries": 0,
            "socket_timeout": socket_timeout,
            "socket_connect_timeout": TIMEOUT_SECONDS,
            "socket_keepalive": True,
        },
        accept_content=["json"],
        task_serializer="json",
        task_ignore_result=True,
        # One retry on a new connection reaches the new primary after a failover.
        task_publish_retry_policy={"max_retries": 1, "interval_start": 0, "interval_step": 0},
        # Declaring a queue writes to Redis too.
        task_queues={celery_queue(queue): {"no_declare": True} for queue in Queue},
        task_default_queue=celery_queue(Queue.INTERACTIVE),
    )
    return app


class CeleryBroker:
    def __init__(self, url: str) -> None:
        self._app = celery_app(url)
        # Celery's default pool is global to the process, so it could not be closed with us.
        self._connections = self._app.connection_for_write().Pool(MAX_PRODUCERS)
        self._producers: Any = ProducerPool(self._connections, limit=MAX_PRODUCERS)

    def wake(self, queue: Queue) -> None:
        try:
            with self._producers.acquire(block=True, timeout=TIMEOUT_SECONDS) as producer:
                self._app.send_task(
                    WAKE_TASK,
                    args=(queue.value,),
                    queue=celery_queue(queue),
                    producer=producer,
                    ignore_result=True,
                    add_to_parent=False,
                    # These spare Celery about a quarter of its work for each message.
                    declare=[],
                    argsrepr=queue.value,
                    kwargsrepr="",
                )
        except _BROKER_ERRORS as error:
            log.warning("No worker was woken for the %s queue: %s", queue, error)

    def purge_surplus(self, max_messages: int) -> None:
        """Delete the messages of any queue that has too many. Its tasks stay in the store.

        Messages pile up while workers are down or busy. Housekeeping sends the few that are needed.
        """
        try:
            with self._app.connection_for_write() as connection:
                channel: Any = connection.default_channel
                for name in map(celery_queue, Queue):
                    if channel.queue_declare(name).message_count > max_messages:
                        channel.queue_purge(name)
        except _BROKER_ERRORS as error:
            log.warning("Surplus wake-up messages were not deleted: %s", error)

    def close(self) -> None:
        self._producers.force_close_all()
        self._connections.force_close_all()
