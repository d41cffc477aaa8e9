"""The private parts of libraries that we use because they have no setting for what we need.

An upgrade that changes one must fail here, and not in production.
"""

import inspect
import logging

import gunicorn.util
from celery.worker.consumer import Consumer
from gunicorn.workers import base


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
