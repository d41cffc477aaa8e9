from collections.abc import Iterable, Mapping

INTO_CELL: int
ONTO_FOUNDATION: int
INTO_EMPTY_COLUMN: int

class Referee:
    def __init__(self, rules: Mapping[str, int]) -> None: ...
    def replay(
        self, columns: Iterable[bytes], cells: bytes, home: bytes, steps: bytes
    ) -> tuple[int, bool]: ...
    def replay_deal(self, number: int, steps: bytes) -> tuple[int, bool]: ...
