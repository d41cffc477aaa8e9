"""Questions for the coach: answered from a stored line, or else by a job."""

import time
from dataclasses import replace
from functools import partial
from hashlib import blake2b
from typing import Final

import orjson

from freecell import Effort, answers
from freecell.answers import LineQuestion
from freecell.wire import Answer, Json
from freecell.wire.questions import DEFAULT_TIME_LIMIT, QUESTIONS, Kind, Question
from worker.jobs.record import Handler, Job, Lane, Order, ShouldStop
from worker.jobs.submitting import Caller, Dispatcher
from worker.process.counters import Counters, Metric
from worker.stores.ports import Store
from worker.stores.signing import job_ids

MOVES_A_FIRST_TURN: Final = 100
"""Putting a longer review into words takes more than a first turn, and cannot be broken off."""


class Searches:
    def __init__(self, store: Store, jobs: Dispatcher, counters: Counters, memory_mb: int) -> None:
        self._store = store
        self._jobs = jobs
        self._counters = counters
        self._memory_mb = memory_mb

    def ask(self, question: Question, caller: Caller) -> Answer | Job:
        job_id = caller.retry_key and self._id_for(question, caller.retry_key)
        if job_id and (earlier := self._jobs.get(job_id)):
            if earlier.worth_a_retry:
                self._jobs.forget(earlier)
            elif polled := self._jobs.poll(earlier, caller.wait):
                return polled
        if isinstance(question, LineQuestion) and (stored := self._recall(question)):
            return stored
        order = _order_for(question, caller)
        if job_id:
            return self._jobs.submit_and_wait(replace(order, id=job_id), caller.wait)
        return self._jobs.run(order, caller.wait)

    def handlers(self) -> dict[str, Handler]:
        return {asked.kind: partial(self._search, asked) for asked in QUESTIONS}

    def _id_for(self, question: Question, retry_key: str) -> str:
        purpose = orjson.dumps([retry_key, question.kind, question.to_json()])
        return job_ids(self._store.secrets, purpose)[0]

    def _recall(self, question: LineQuestion) -> Answer | None:
        answer = answers.stored_answer(question, self._store.lines)
        self._counters.add(Metric.STORED_LINES, "hit" if answer else "miss")
        if answer:
            self._counters.add(Metric.VERDICTS, question.kind, answer["verdict"])
        return answer

    def _search(self, asked: type[Question], payload: Json, should_stop: ShouldStop) -> Answer:
        started = time.monotonic()
        question = asked.from_json(payload)
        answer = answers.answer(
            question, self._store.lines, memory_mb=self._memory_mb, should_stop=should_stop
        )
        self._counters.time(Metric.SEARCH_SECONDS, asked.kind, seconds=time.monotonic() - started)
        if not should_stop():
            self._counters.add(Metric.VERDICTS, asked.kind, answer["verdict"])
        return answer


def _order_for(question: Question, caller: Caller) -> Order:
    """Nobody knows beforehand which search is hard, so each starts with a short turn."""
    payload = question.to_json()
    lanes = [Lane.INTERACTIVE, Lane.SECOND_TURN, Lane.LAST_TURN]
    if question.effort == Effort.BEST or question.time_limit > DEFAULT_TIME_LIMIT:
        lanes = [Lane.BATCH]
    elif question.kind is Kind.REVIEW and len(payload.get("history", ())) > MOVES_A_FIRST_TURN:
        del lanes[0]
    asked = blake2b(orjson.dumps([question.kind, payload]), digest_size=16).hexdigest()
    return caller.order(question.kind, lanes, payload, question=asked)
