"""Runs several commands as one: signals reach them all, and when one ends, all end."""

import os
import signal
import subprocess
from collections.abc import Sequence

from celery.platforms import set_pdeathsig  # type: ignore[attr-defined]


def supervise(commands: Sequence[Sequence[str]]) -> int:
    """The exit code is 0 only if every command's is."""
    children = [
        subprocess.Popen(command, preexec_fn=_die_with_parent)  # noqa: PLW1509
        for command in commands
    ]
    not_told = iter(children)

    def stop_all(*_: object) -> None:
        for child in not_told:  # Once each: a second signal could kill a child that is ending.
            child.terminate()

    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, stop_all)
    ended, status = os.wait()
    others = [child for child in children if child.pid != ended]
    stop_all()
    return int(any([status, *(child.wait() for child in others)]))


def _die_with_parent() -> None:
    set_pdeathsig("SIGKILL")
