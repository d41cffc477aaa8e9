"""Real processes on loopback, each in a group of its own so that none outlives its test."""

import json
import os
import random
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PATIENCE = 60
"""Seconds. Only a failing test waits this long."""

_FIRST_PORT = 10_000 + 2000 * (int(os.environ.get("PYTEST_XDIST_WORKER", "gw9")[2:]) % 10)
_PORTS = cycle(random.sample(range(_FIRST_PORT, _FIRST_PORT + 2000), 2000))


def eventually(condition, what="the condition", seconds=PATIENCE):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.02)
    return value


def free_port():
    """A port that stays free until its server binds it, also while the server restarts.

    The system could give an ephemeral port to any connection meanwhile. These lie below that range,
    and each process of pytest-xdist has its own.
    """
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", next(_PORTS))) as listener:
            return listener.getsockname()[1]


def program(name, package):
    """The path of a system program; without it the test is skipped."""
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return path or pytest.skip(f"{name} IS MISSING: sudo apt-get install {package}")


def environment(**settings):
    """Ours without any FREECELL_* variable, plus `settings`: `port=1` is FREECELL_PORT=1."""
    clean = {name: text for name, text in os.environ.items() if not name.startswith("FREECELL_")}
    return clean | {f"FREECELL_{name.upper()}": str(value) for name, value in settings.items()}


class Process:
    """It can be started again after it has ended. All that it prints goes to `log_path`."""

    def __init__(self, command, log_path, env=None):
        self.command = [str(part) for part in command]
        self.log_path = log_path
        self.env = env
        self._popen = None

    def start(self):
        with self.log_path.open("ab") as log:
            self._popen = subprocess.Popen(
                self.command,
                cwd=ROOT,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    @property
    def pid(self):
        return self._popen.pid

    @property
    def running(self):
        return self._popen is not None and self._popen.poll() is None

    def children(self):
        """The pids of its live children."""
        listed = subprocess.run(
            ["ps", "-A", "-o", "pid=,ppid=,stat="], capture_output=True, text=True, check=True
        )
        rows = (line.split() for line in listed.stdout.splitlines())
        return [int(pid) for pid, ppid, stat in rows if int(ppid) == self.pid and stat[0] != "Z"]

    def busiest_child(self):
        """The pid of the first child to use a tenth of a second of CPU from now. Linux only."""

        def ticks(pid):
            return int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11])

        before = {pid: ticks(pid) for pid in self.children()}
        return eventually(
            lambda: next((pid for pid in before if ticks(pid) > before[pid] + 10), None)
        )

    def wait_until(self, condition, what):
        def reached():
            assert self.running, f"{self.command} ended:\n{self.output()}"
            return condition()

        return eventually(reached, what)

    def signal(self, number):
        """To the first process alone."""
        self._popen.send_signal(number)

    def wait(self):
        return self._popen.wait(PATIENCE)

    def terminate(self):
        """SIGTERM, and then the exit code."""
        self.signal(signal.SIGTERM)
        return self.wait()

    def kill(self):
        """`kill -9` of it and all its children."""
        if self._popen is not None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)
            self.wait()
            self._popen = None

    def output(self):
        return self.log_path.read_text(errors="replace")

    def log(self):
        """Its whole lines as JSON; it fails on any that is not."""
        return [json.loads(line) for line in self.output().split("\n")[:-1] if line]
