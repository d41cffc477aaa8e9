"""Where we lean on a library's private parts, for want of a setting. An upgrade that changes one
must fail here, with the reason, and not in production."""

import inspect
import logging

import gunicorn.util
from celery.worker.consumer import Consumer
from gunicorn.workers import base

from tests.support.fixtures import empty_redis, shared_redis  # noqa: F401
from worker.jobs.record import Lane
from worker.queues.celery import CeleryQueue, queue_name


def test_logging_skips_looking_for_the_caller_without_its_srcfile(monkeypatch, caplog):
    """Each request writes a line, and walking the stack would be a good part of its cost."""
    monkeypatch.setattr(logging, "_srcfile", None)
    logging.getLogger("ours").warning("A line")
    assert caplog.records[0].lineno == 0


def test_gunicorn_writes_its_errors_through_one_function_that_can_be_replaced():
    """They would be HTML, and every error of ours is problem+json."""
    assert len(inspect.signature(gunicorn.util.write_error).parameters) == 4
    assert "util.write_error(" in inspect.getsource(base.Worker.handle_error)


def test_celery_reconnects_through_one_method_that_can_be_overridden():
    """Its pauses grow to 30 s, which players would wait after Redis is back."""
    assert list(inspect.signature(Consumer.ensure_connected).parameters) == ["self", "conn"]
    assert "self.ensure_connected(" in inspect.getsource(Consumer)


def test_kombu_keeps_a_queue_as_one_redis_list_of_that_name(empty_redis):  # noqa: F811
    """Celery can neither count the waiting calls cheaply nor take one back."""
    queue = CeleryQueue(empty_redis.url)
    for _ in range(2):
        queue.wake(Lane.BATCH)
    queue.close()
    assert empty_redis.call("LLEN", queue_name(Lane.BATCH)) == 2
