"""Measures the CPU time and wall time of a command or a function call."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

FREECELL = (sys.executable, "-m", "freecell")

_Result = TypeVar("_Result")


class Run(NamedTuple):
    output: str
    cpu: float
    wall: float


def run(command: Sequence[object], text: str = "") -> Run:
    """Run `command` with `text` as its input, and time it from start-up to exit."""
    started = time.perf_counter()
    with subprocess.Popen(
        [str(word) for word in command], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        if process.stdin is None or process.stdout is None:
            raise OSError("The pipes were not opened")
        process.stdin.write(text)
        process.stdin.close()
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    return Run(output, usage.ru_utime + usage.ru_stime, time.perf_counter() - started)


def timed(call: Callable[[], _Result]) -> tuple[_Result, float]:
    """Return the result of `call` and the CPU seconds that it took."""
    started = time.process_time()
    result = call()
    return result, time.process_time() - started
