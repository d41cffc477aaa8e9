"""Two defaults of the runtime that do not suit a process with many threads."""

import ctypes
import platform
import sys
from typing import Final

SWITCH_SECONDS: Final = 0.025
LARGE_BYTES: Final = 4 * 2**20
M_TRIM_THRESHOLD: Final = -1
M_MMAP_THRESHOLD: Final = -3


def tune_process() -> None:
    # Each thread that waits for the GIL wakes this often. In a flood, hundreds wait.
    sys.setswitchinterval(SWITCH_SECONDS)
    if platform.libc_ver()[0] == "glibc":
        # Left to adapt, it lets each thread keep up to 64 MB that a large search has freed.
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)
        mallopt(M_TRIM_THRESHOLD, 2 * LARGE_BYTES)
