"""Questions for the coach: answered from a stored line if possible, and otherwise by a job."""

import time
from typing import NamedTuple

import orjson

from freecell.answers import LineQuestion, answer, stored_answer
from freecell.wire import Answer, Json
from freecell.wire.questions import Question
from worker.jobs.dispatcher import Dispatcher
from worker.jobs.records import Caller, Job
from worker.jobs.runner import ShouldStop
from worker.process.counters import Counters, Metric
from worker.stores.ports import Store
from worker.stores.signing import job_ids


class Retryable(NamedTuple):
    """A request with an Idempotency-Key. It is kept as sent, so that no upgrade changes its id."""

    key: str
    body: Json


class Searches:
    def __init__(self, store: Store, jobs: Dispatcher, counters: Counters, memory_mb: int) -> None:
        self._store = store
        self._jobs = jobs
        self._counters = counters
        self._memory_mb = memory_mb

    def ask(self, question: Question, caller: Caller, retry: Retryable | None) -> Answer | Job:
        """Requests with the same `retry` get the same job."""
        job_id = self._job_id(question, retry) if retry else None
        if job_id and (earlier := self._jobs.get(job_id)):
            if earlier.failure and earlier.failure.temporary:
                self._jobs.delete_if_ended(job_id)
            elif polled := self._jobs.poll(earlier, caller):
                return polled
        if isinstance(question, LineQuestion) and (stored := self._stored_answer(question)):
            return stored
        return self._jobs.run(question, caller, job_id)

    def search(self, question: Question, should_stop: ShouldStop) -> Answer:
        """Runs on a worker."""
        started, lines = time.monotonic(), self._store.lines
        result = answer(question, lines, memory_mb=self._memory_mb, should_stop=should_stop)
        self._counters.time(
            Metric.SEARCH_SECONDS, question.kind, seconds=time.monotonic() - started
        )
        return result

    def _job_id(self, question: Question, retry: Retryable) -> str:
        as_sent = orjson.dumps([question.kind, *retry], option=orjson.OPT_SORT_KEYS)
        [job_id] = job_ids(self._store.secrets, as_sent)
        return job_id

    def _stored_answer(self, question: LineQuestion) -> Answer | None:
        result = stored_answer(question, self._store.lines)
        self._counters.add(Metric.STORED_LINES, "hit" if result else "miss")
        if result:
            self._counters.add(Metric.VERDICTS, question.kind, result["verdict"])
        return result
