"""What one HTTP request may ask. Each limit is far above real use; docs/api.md lists them."""

from typing import Final

MAX_BODY_BYTES: Final = 1024 * 1024
MAX_NESTING: Final = 32
MAX_VALUES: Final = 100_000
MAX_MOVES: Final = 1000
MAX_MOVES_TEXT: Final = 100_000
MAX_MOVES_LINES: Final = 10_000
MAX_PLAYER_LENGTH: Final = 256
MAX_LABEL_LENGTH: Final = 256
MAX_IDEMPOTENCY_KEY_LENGTH: Final = 256
MAX_RESCUE_COUNT: Final = 200
MAX_CALENDAR_DAYS: Final = 366
MAX_DAYS_AHEAD: Final = 3660

DEFAULT_WAIT: Final = 10
MAX_WAIT: Final = 25
MAX_TIME_LIMIT: Final = 120

SHORTEST_GAME_MS: Final = 5_000
LONGEST_GAME_MS: Final = 24 * 3_600_000
