"""A waiting caller holds a thread. Some always stay free, for look-ups and refusals."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Seats:
    def __init__(self, count: int) -> None:
        self._free = count
        self._lock = threading.Lock()

    @property
    def full(self) -> bool:
        return not self._free

    @contextmanager
    def take(self) -> Iterator[bool]:
        """Gives whether there was a seat."""
        with self._lock:
            seated = not self.full
            self._free -= seated
        try:
            yield seated
        finally:
            with self._lock:
                self._free += seated
