import signal
import sys

import pytest

from tests.support.processes import Process

# It ends after `pause`, and as Python does on its way out, stops handling signals first.
CHILD = """
import signal, sys, time
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
print("ready", flush=True)
signal.sigwait([signal.SIGTERM])
signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
time.sleep({pause})
sys.exit({code})
"""


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.parametrize("code", [0, 1])
def test_a_child_that_ends_later_is_told_to_stop_only_once(tmp_path, number, code):
    children = [CHILD.format(pause=0, code=0), CHILD.format(pause=0.5, code=code)]
    commands = [[sys.executable, "-c", child] for child in children]
    script = f"from worker.process.supervisor import supervise; exit(supervise({commands!r}))"
    parent = Process([sys.executable, "-c", script], tmp_path / "log").start()
    try:
        parent.wait_until(lambda: parent.output().count("ready") == 2, "both children")
        parent.signal(number)
        assert parent.wait() == code
    finally:
        parent.kill()
