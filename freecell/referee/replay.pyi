from collections.abc import Iterable

POLICIES: tuple[str, ...]
RUN_LIMITS: tuple[str, ...]
INTO_CELL: int
ONTO_FOUNDATION: int
INTO_EMPTY_COLUMN: int

class Referee:
    def __init__(self, *, autoplay: str, runs: str, **more: int) -> None: ...
    def replay(
        self, columns: Iterable[bytes], cells: bytes, home: bytes, steps: bytes
    ) -> tuple[int, bool]: ...
    def replay_deal(self, number: int, steps: bytes) -> tuple[int, bool]: ...
