"""The jobs that ask the coach. A payload is the request's checked body."""

import time
from functools import partial
from typing import Final

from freecell import Effort, Limit
from freecell.coach import RESCUE_MOVES, LineStore
from freecell.request import GameState, read_game
from freecell.shapes import Kind, Question, answer, recall
from worker.counters import Counters, Metric
from worker.jobs import Handler, Json, Lane, ShouldStop

DEFAULT_TIME_LIMIT: Final = 5.0
FROM_STORED_LINES: Final = frozenset({Kind.SOLVE, Kind.HINT, Kind.RESCUE})


def lane_for(payload: Json) -> Lane:
    """A search that is meant to be long must not hold a worker that hints need."""
    long = payload["effort"] == Effort.BEST or payload["time_limit"] > DEFAULT_TIME_LIMIT
    return Lane.BATCH if long else Lane.INTERACTIVE


class Searches:
    def __init__(self, lines: LineStore, counters: Counters, memory_mb: int) -> None:
        self._lines = lines
        self._counters = counters
        self._memory_mb = memory_mb

    def recall(self, kind: Kind, game: GameState, payload: Json) -> Json | None:
        """The answer from stored lines alone; None means that it takes a job."""
        if kind not in FROM_STORED_LINES:
            return None
        body = recall(self._question(kind, game, payload), self._lines)
        self._counters.add(Metric.STORED_LINES, "hit" if body else "miss")
        if body:
            self._counters.add(Metric.VERDICTS, kind, body["verdict"])
        return body

    def handlers(self) -> dict[str, Handler]:
        return {kind: partial(self._search, kind) for kind in Kind}

    def _search(self, kind: Kind, payload: Json, should_stop: ShouldStop) -> Json:
        started = time.monotonic()
        question = self._question(kind, read_game(payload), payload)
        body = answer(question, self._lines, should_stop=should_stop)
        self._counters.time(Metric.SEARCH_SECONDS, kind, seconds=time.monotonic() - started)
        if not should_stop():
            self._counters.add(Metric.VERDICTS, kind, body["verdict"])
        return body

    def _question(self, kind: Kind, game: GameState, payload: Json) -> Question:
        return Question(
            kind,
            game,
            effort=Effort(payload["effort"]),
            limit=Limit(seconds=payload["time_limit"], memory_mb=self._memory_mb),
            count=payload.get("count", RESCUE_MOVES),
            single_cards=payload.get("single_cards", False),
        )
