"""A worker can get a second signal while it handles the first.

A signal to the whole process group reaches it directly, and again through its supervisor.
"""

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


def test_a_second_signal_during_shutdown_does_not_deadlock():
    command = [sys.executable, "-c", NESTED_HANDLERS]
    assert subprocess.check_output(command, text=True, timeout=PATIENCE) == "draining\n"
