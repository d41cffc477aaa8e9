"""A signal to a whole process group reaches a worker twice: the supervisor passes it on too."""

import subprocess
import sys

from tests.support.processes import PATIENCE

NESTED_HANDLERS = """
from celery.signals import worker_shutting_down
import worker.celery_worker.children

worker_shutting_down.connect(lambda **_: print("draining"), weak=False)
with worker_shutting_down.lock:  # The first handler is interrupted here.
    worker_shutting_down.send(sender="worker")
"""


def test_a_signal_during_anothers_handler_does_not_deadlock():
    command = [sys.executable, "-c", NESTED_HANDLERS]
    assert subprocess.check_output(command, text=True, timeout=PATIENCE) == "draining\n"
