"""Finds out how many CPU cores this process can use."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath


def usable_cores(root: Path = Path("/")) -> int:
    """The number of cores that this process may run on, capped by any cgroup CPU quota.

    A container sees all of its host's cores, so only the quota shows how many it can really use.
    `root` is the root of the file system, which tests replace.
    """
    visible = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([visible or 1, *map(math.ceil, _quotas(root))])


def _quotas(root: Path) -> Iterator[float]:
    """Yield the CPU quotas, in cores, of this process's cgroup and its ancestors."""
    groups, own = root / "sys/fs/cgroup", PurePosixPath()
    with suppress(OSError, IndexError):
        own = PurePosixPath((root / "proc/self/cgroup").read_text().split("0::/")[1].strip())
    files = [[groups / group / "cpu.max"] for group in (own, *own.parents)]
    # cgroup v1 keeps the quota and the period in separate files.
    files.append([groups / f"cpu/cpu.cfs_{name}_us" for name in ("quota", "period")])
    for parts in files:
        with suppress(OSError, ValueError):  # An unlimited quota reads "max" or -1.
            quota, period = map(int, " ".join(part.read_text() for part in parts).split())
            if quota > 0:
                yield quota / period
