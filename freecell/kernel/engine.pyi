from collections.abc import Callable, Iterable, Mapping, Sequence

MAX_DEALS_AT_ONCE: int
ONTO_CELL: int
ONTO_HOME: int
ONTO_EMPTY_COLUMN: int

class Search:
    def __init__(
        self,
        rules: Mapping[str, int],
        first_win: Mapping[str, int | Sequence[int]],
        short_win: Mapping[str, int | Sequence[int]],
        *,
        width: int,
        widens: bool,
        seconds: float,
        positions: int,
        memory: int,
        should_stop: Callable[[], bool] | None = None,
    ) -> None: ...
    @property
    def peak_bytes(self) -> int: ...
    @property
    def proof_size(self) -> int: ...
    @property
    def proof_rounds(self) -> int: ...
    @property
    def proved_shortest(self) -> bool: ...
    def solve(self, columns: Iterable[bytes], cells: bytes) -> tuple[bool | None, bytes, int]: ...
    def solve_deals(self, first: int, count: int) -> list[tuple[bool | None, bytes, int]]: ...
    def skip_best_first(self) -> None: ...
    def list_steps(self, columns: Iterable[bytes], cells: bytes) -> tuple[bytes, bytes]: ...
    def count_positions(self, columns: Iterable[bytes], cells: bytes) -> int | None: ...
