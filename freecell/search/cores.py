"""How many cores this process may keep busy."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath


def usable_cores(root: Path = Path("/")) -> int:
    """A container sees all of its host's cores, and only its quota says how many are its own."""
    visible = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([visible or 1, *map(math.ceil, _quotas(root))])


def _quotas(root: Path) -> Iterator[float]:
    groups, own = root / "sys/fs/cgroup", PurePosixPath()
    with suppress(OSError, IndexError):
        own = PurePosixPath((root / "proc/self/cgroup").read_text().split("0::/")[1].strip())
    files = [[groups / group / "cpu.max"] for group in (own, *own.parents)]
    files.append([groups / f"cpu/cpu.cfs_{name}_us" for name in ("quota", "period")])  # Version 1.
    for parts in files:
        with suppress(OSError, ValueError):  # No limit is written as "max" or -1.
            quota, period = map(int, " ".join(part.read_text() for part in parts).split())
            if quota > 0:
                yield quota / period
