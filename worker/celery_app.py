"""The entry point for `celery -A worker.celery_app worker`, with or without `--beat`."""

from worker.celery_worker.app import create_celery_app
from worker.process.startup import exit_on_plain_errors, start_up

with exit_on_plain_errors():
    app = create_celery_app(start_up())
