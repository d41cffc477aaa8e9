"""The limits on one HTTP request. Each is far above normal use; docs/api.md lists them."""

from typing import Final

MAX_BODY_BYTES: Final = 1024 * 1024
MAX_NESTING: Final = 32  # The depth of the JSON body's lists and objects.
MAX_VALUES: Final = 100_000  # The number of values in the JSON body.
MAX_MOVES: Final = 1000
MAX_MOVES_TEXT: Final = 100_000  # Characters, for moves that are sent as one text.
MAX_MOVES_LINES: Final = 10_000  # The lines of that text.
MAX_EARLIER: Final = 500  # The positions of an undo stack.
MAX_PLAYER_LENGTH: Final = 256
MAX_LABEL_LENGTH: Final = 256
MAX_IDEMPOTENCY_KEY_LENGTH: Final = 256
MAX_RESCUE_COUNT: Final = 200
MAX_CALENDAR_DAYS: Final = 366
MAX_DAYS_AHEAD: Final = 3660

# In seconds: how long a request waits for its job, and how long a search may run.
DEFAULT_WAIT: Final = 10
MAX_WAIT: Final = 25
MAX_TIME_LIMIT: Final = 120

# The playing times that are accepted in a result for the daily deal.
MIN_GAME_MS: Final = 5_000
MAX_GAME_MS: Final = 24 * 3_600_000
