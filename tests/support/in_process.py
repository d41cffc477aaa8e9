"""The application inside the test's own process, where the test controls its clock and its jobs."""

from contextlib import ExitStack, contextmanager
from datetime import datetime

from service.app import build_app
from service.server import is_loopback
from worker.bootstrap import connect, start_runner
from worker.jobs.leases import Shutdown
from worker.jobs.policy import Queue
from worker.process.background import periodically


class Clock:
    def __init__(self, now):
        self.set(now)

    def set(self, now):
        self._now = datetime.fromisoformat(now)

    def __call__(self):
        return self._now


class InProcess:
    def __init__(self, backend, runner):
        self.backend = backend
        self.store = backend.store
        self.runner = runner
        loopback_only = is_loopback(backend.settings.host)
        self.app = build_app(backend.settings, lambda: backend, loopback_only=loopback_only)

    def get(self, path, **options):
        return self.app.test_client().get(path, **options)

    def post(self, path, body=None, **options):
        if body is not None:
            options["json"] = body
        return self.app.test_client().post(path, **options)

    def delete(self, path, **options):
        return self.app.test_client().delete(path, **options)

    def run_chores(self):
        self.backend.schedule()
        self.run_jobs(Queue.CHORES)

    def run_jobs(self, *queues):
        """Run all that waits in `queues`; by default, every job that a request has started."""
        for queue in queues or (Queue.INTERACTIVE, Queue.SECOND_TURN, Queue.LAST_TURN, Queue.BATCH):
            while self.store.jobs.backlog(queue).depth:
                self.runner.run_next(queue)


@contextmanager
def in_process(settings, clock=None, *, working=True):
    """If `working`, a thread runs the requests' jobs. Otherwise they wait for `run_jobs`."""
    with ExitStack() as stack:
        backend = stack.enter_context(connect(settings, clock) if clock else connect(settings))
        runner = stack.enter_context(start_runner(backend.worker_context("test"), Shutdown()))
        api = InProcess(backend, runner)
        if working:
            stack.enter_context(periodically("test", 0.01, api.run_jobs))
        yield api
