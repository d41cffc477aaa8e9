"""Runs several commands as one: signals reach them all, and when one ends, all end."""

import os
import signal
import subprocess
from collections.abc import Sequence

from celery.platforms import set_pdeathsig  # type: ignore[attr-defined]


def supervise(commands: Sequence[Sequence[str]]) -> int:
    """Run the commands, and return 0 only if they all exit with 0."""
    children = [
        subprocess.Popen(command, preexec_fn=_die_with_parent)  # noqa: PLW1509
        for command in commands
    ]
    not_signalled = iter(children)

    def stop_all(*_: object) -> None:
        for child in not_signalled:  # A second signal could kill a child while it shuts down.
            child.terminate()

    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, stop_all)
    ended, status = os.wait()
    others = [child for child in children if child.pid != ended]
    stop_all()
    return int(any([status, *(child.wait() for child in others)]))


def _die_with_parent() -> None:
    set_pdeathsig("SIGKILL")
