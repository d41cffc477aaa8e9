"""The application inside the test's own process, where its clock and its jobs can be steered."""

from contextlib import ExitStack, contextmanager
from datetime import datetime

from service.app import create_app
from worker.bootstrap import connect, running
from worker.jobs.leases import Closing
from worker.jobs.record import Lane
from worker.process.background import Repeater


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
        self.app = create_app(backend)

    def get(self, path, **options):
        return self.app.test_client().get(path, **options)

    def post(self, path, body=None, **options):
        if body is not None:
            options["json"] = body
        return self.app.test_client().post(path, **options)

    def do_chores(self):
        self.backend.schedule()
        self.run_jobs(Lane.CHORES)

    def run_jobs(self, lane):
        """Those that wait in `lane`, through all their turns."""
        lanes = [lane, Lane.SECOND_TURN, Lane.LAST_TURN] if lane is Lane.INTERACTIVE else [lane]
        for each in lanes:
            while self.store.jobs.backlog(each).depth:
                batch_depth = self.store.jobs.backlog(Lane.BATCH).depth
                self.runner.run_next(each)
                if self.store.jobs.backlog(Lane.BATCH).depth > batch_depth:  # A wish went on there.
                    self.runner.run_next(Lane.BATCH)


@contextmanager
def in_process(settings, clock=None, *, working=True):
    """If `working`, a thread runs the interactive jobs; all others wait for `run_jobs`."""
    with ExitStack() as stack:
        backend = stack.enter_context(connect(settings, clock) if clock else connect(settings))
        runner = stack.enter_context(running(backend, Closing()))
        api = InProcess(backend, runner)
        if working:
            stack.callback(Repeater("test", 0.005, lambda: api.run_jobs(Lane.INTERACTIVE)).stop)
        yield api
