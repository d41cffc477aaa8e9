"""`Queue` on Celery, with Redis as its broker."""

import logging
import random
from base64 import b64encode
from typing import Final

import orjson
from celery import Celery

from worker.errors import StoreUnavailableError
from worker.jobs.record import Lane
from worker.process.redis_url import plain_url, read_redis_url
from worker.stores.redis.connection import PATIENCE_SECONDS, Connection

RUN_TASK: Final = "freecell.run"
SCHEDULE_QUEUE: Final = "schedule"
SOCKET_TIMEOUT_SECONDS: Final = 5.0  # Longer than the second for which Celery blocks on a queue.

log = logging.getLogger(__name__)


def queue_name(lane: str) -> str:
    return f"freecell.{lane}"


def celery_app(url: str) -> Celery:
    """The store's leases make jobs safe, so Celery's acknowledgements and results are off."""
    options = read_redis_url(url)
    broker = plain_url(options)
    app = Celery("freecell", set_as_current=False)
    app.conf.update(
        broker_read_url=broker,  # Unlike broker_url, these two ignore any CELERY_BROKER_URL.
        broker_write_url=broker,
        broker_use_ssl={name: it for name, it in options.items() if name.startswith("ssl_")},
        broker_pool_limit=None,  # A kept link would outlast a failover.
        broker_transport_options={
            "ack_emulation": False,  # It writes to Redis, so a full Redis would end the worker.
            "max_retries": 0,
            "socket_timeout": SOCKET_TIMEOUT_SECONDS,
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


def task_message(lane: Lane) -> bytes:
    """Version 2 of Celery's protocol. Its own `send_task` costs a sixth of the API's time."""
    name = random.randbytes(16).hex()
    return orjson.dumps(
        {
            "body": b64encode(orjson.dumps([[lane], {}, {}])).decode(),
            "content-encoding": "utf-8",
            "content-type": "application/json",
            "headers": {"lang": "py", "task": RUN_TASK, "id": name, "ignore_result": True},
            "properties": {
                "correlation_id": name,
                "delivery_tag": name,
                "delivery_info": {"exchange": "", "routing_key": queue_name(lane)},
                "body_encoding": "base64",
            },
        }
    )


class CeleryQueue:
    def __init__(self, url: str) -> None:
        self._broker = Connection(url)

    def wake(self, lane: Lane) -> None:
        try:
            self._broker.call("LPUSH", queue_name(lane), task_message(lane))
        except StoreUnavailableError as error:
            log.warning("No worker was woken for the %s queue: %s", lane, error)

    def withdraw(self, lane: Lane) -> bool:
        return self._broker.call("LPOP", queue_name(lane)) is not None

    def pending(self, lane: Lane) -> int:
        return int(self._broker.call("LLEN", queue_name(lane)))

    def close(self) -> None:
        self._broker.close()
