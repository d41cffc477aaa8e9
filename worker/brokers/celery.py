"""`Broker` on Celery and Redis."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final

from celery import Celery
from celery.loaders.base import BaseLoader
from kombu.exceptions import KombuError
from kombu.pools import ProducerPool
from redis import RedisError

from worker.jobs.policy import Queue
from worker.process.redis_url import plain_url, read_redis_url
from worker.stores.redis.pool import HEALTH_CHECK_SECONDS, TIMEOUT_SECONDS

WAKE_TASK: Final = "freecell.run"
_BROKER_ERRORS: Final = (KombuError, RedisError, OSError)

log = logging.getLogger(__name__)


def celery_queue(queue: Queue) -> str:
    return f"freecell.{queue}"


class _Loader(BaseLoader):
    def read_configuration(self, *_: object, **__: object) -> dict[str, Any]:
        return {}  # There is no configuration module.


class CeleryApp(Celery):
    """It ignores the CELERY_* and DJANGO_* variables, which may be meant for another app."""

    backend_cls = "disabled"

    def __init__(self, url: str) -> None:
        super().__init__("freecell", loader=_Loader, fixups=[], set_as_current=False)
        self._url = url

    def connection_for_read(self, url: str | None = None, **options: Any) -> Any:
        return super().connection_for_read(url or self._url, **options)

    def connection_for_write(self, url: str | None = None, **options: Any) -> Any:
        return super().connection_for_write(url or self._url, **options)


def celery_app(url: str, socket_timeout: float = TIMEOUT_SECONDS) -> Celery:
    """Acknowledgements and results are off, because the store's leases already make jobs safe."""
    options = read_redis_url(url)
    app = CeleryApp(plain_url(options))
    app.conf.update(
        broker_use_ssl={name: value for name, value in options.items() if name.startswith("ssl_")},
        broker_transport_options={
            "ack_emulation": False,  # It writes to Redis, so a full Redis would end the worker.
            "max_retries": 0,
            "socket_timeout": socket_timeout,
            "socket_connect_timeout": TIMEOUT_SECONDS,
            "socket_keepalive": True,
            "health_check_interval": HEALTH_CHECK_SECONDS,  # This notices a frozen primary.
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
    def __init__(self, url: str, producers: int) -> None:
        """With 0 `producers`, each message has a connection of its own, which is then closed."""
        self._app = celery_app(url)
        self._pooled = producers > 0
        # Celery's default pool is global to the process, so it could not be closed with us.
        self._connections = self._app.connection_for_write().Pool(producers)
        self._producers: Any = ProducerPool(self._connections, limit=producers)

    def wake(self, queue: Queue) -> None:
        try:
            with self._producer() as producer:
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
            with self._producer() as producer:
                for name in map(celery_queue, Queue):
                    if producer.channel.queue_declare(name).message_count > max_messages:
                        producer.channel.queue_purge(name)
        except _BROKER_ERRORS as error:
            log.warning("Surplus wake-up messages were not deleted: %s", error)

    def close(self) -> None:
        self._producers.force_close_all()
        self._connections.force_close_all()

    @contextmanager
    def _producer(self) -> Iterator[Any]:
        if self._pooled:
            with self._producers.acquire(block=True, timeout=TIMEOUT_SECONDS) as producer:
                yield producer
        else:
            with self._app.connection_for_write() as connection:
                yield connection.Producer()
