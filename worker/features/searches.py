"""Questions for the coach: answered from a stored line if possible, and otherwise by a job."""

import time

import orjson

from freecell.answers import LineQuestion, answer, stored_answer
from freecell.wire import Answer
from freecell.wire.questions import Question
from worker.jobs.dispatcher import Caller, Dispatcher
from worker.jobs.records import Job
from worker.jobs.runner import ShouldStop
from worker.process.counters import Counters, Metric
from worker.stores.ports import Store
from worker.stores.signing import job_ids


class Searches:
    def __init__(self, store: Store, jobs: Dispatcher, counters: Counters, memory_mb: int) -> None:
        self._store = store
        self._jobs = jobs
        self._counters = counters
        self._memory_mb = memory_mb

    def ask(self, question: Question, caller: Caller, idempotency_key: str | None) -> Answer | Job:
        """The same `idempotency_key` and question get the same job."""
        job_id = idempotency_key and self._job_id(question, idempotency_key)
        if job_id and (earlier := self._jobs.get(job_id)):
            if earlier.failure and earlier.failure.temporary:
                self._jobs.delete_if_ended(job_id)
            elif polled := self._jobs.poll(earlier, caller.wait):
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

    def _job_id(self, question: Question, idempotency_key: str) -> str:
        key = orjson.dumps([idempotency_key, question.kind, question.to_json()])
        return job_ids(self._store.secrets, key)[0]

    def _stored_answer(self, question: LineQuestion) -> Answer | None:
        result = stored_answer(question, self._store.lines)
        self._counters.add(Metric.STORED_LINES, "hit" if result else "miss")
        if result:
            self._counters.add(Metric.VERDICTS, question.kind, result["verdict"])
        return result
