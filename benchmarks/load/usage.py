"""The processor time and memory of running processes, from /proc."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any


def pids_of(parts: Iterable[Any]) -> list[int]:
    """Those of a deployment's parts, and of their children."""
    return [pid for part in parts for pid in (part.pid, *part.children())]


def cpu_seconds(pids: Iterable[int]) -> float:
    ticks = 0
    for pid in pids:
        after_name = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        user, system = after_name[11:13]
        ticks += int(user) + int(system)
    return ticks / os.sysconf("SC_CLK_TCK")


def megabytes(pids: Iterable[int]) -> float:
    """Resident memory, with each page that processes share counted once (PSS)."""
    return sum(_kilobytes(pid, "smaps_rollup", "Pss") for pid in pids) / 1024


def peak_megabytes(pid: int) -> float:
    return _kilobytes(pid, "status", "VmHWM") / 1024


def resident_megabytes(pid: int) -> float:
    return _kilobytes(pid, "status", "VmRSS") / 1024


def _kilobytes(pid: int, file: str, field: str) -> int:
    return int(Path(f"/proc/{pid}/{file}").read_text().partition(f"\n{field}:")[2].split()[0])
