"""The entry point for `gunicorn service.wsgi:app` and `flask --app service.wsgi run`."""

from gunicorn.arbiter import Arbiter

from service.hosting import hosted_app
from worker.process.startup import exit_on_plain_errors, start_up

# With any other exit code, gunicorn would restart the failed worker for ever.
with exit_on_plain_errors(Arbiter.APP_LOAD_ERROR):
    app = hosted_app(start_up())
