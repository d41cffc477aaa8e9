"""Ways to break a deployment from outside. Linux only.

A crash is a function, which also restarts what a supervisor would. An outage is a context manager.
"""

import os
import resource
import signal
from contextlib import contextmanager, suppress

from tests.support.processes import eventually


def kill_children(process):
    """The process itself must replace them."""
    for pid in process.children():
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


def kill_pool_children(service):
    for worker in service.workers:
        kill_children(worker)


def kill_workers(service):
    for worker in service.workers:
        worker.kill()
        worker.start()


def kill_api_process(service):
    """Without Redis, the jobs run in it."""
    kill_children(service.api)


def kill_server(service):
    service.api.kill()
    service.api.start()


def kill_redis(service):
    with redis_down(service):
        pass


def kill_whoever_runs(trial, job_id, start):
    """Act as if the job killed its worker at its start number `start`."""
    trial.wait_for_start(job_id, start)
    service = trial.service
    kill_children(service.workers[-1] if service.redis else service.api)


@contextmanager
def redis_down(service):
    service.redis.kill()
    yield
    service.redis.start()


@contextmanager
def redis_frozen(service):
    service.redis.signal(signal.SIGSTOP)
    yield
    service.redis.signal(signal.SIGCONT)


@contextmanager
def redis_full(service):
    service.redis.call("CONFIG", "SET", "maxmemory", 1)
    yield
    service.redis.call("CONFIG", "SET", "maxmemory", 0)


@contextmanager
def disk_full(service):
    """No write to any file succeeds, the log included. A limit on file size needs no root."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    pids = eventually(service.api.children, "the API's process")
    for pid in pids:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    yield
    for pid in pids:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)


WORKER_DEATHS = [
    ("redis", kill_pool_children),
    ("redis", kill_workers),
    ("embedded", kill_api_process),
    ("embedded", kill_server),
]
OUTAGES = [
    ("redis", redis_frozen),
    ("redis", redis_down),
    ("redis", redis_full),
    ("embedded", disk_full),
]
