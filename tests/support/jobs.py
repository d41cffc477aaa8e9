"""Short ways to drive a job store directly."""

from functools import cache
from itertools import count

from freecell.wire.games import read_game
from freecell.wire.questions import HintQuestion
from worker.jobs.policy import Admission, Queue
from worker.jobs.records import Caller, JobSpec, Slots

_DEALS = count(1)


@cache
def hint(deal, effort="normal"):
    return HintQuestion(read_game({"deal": deal}), effort)


def admission(queue=Queue.INTERACTIVE, max_depth=1000, cost=1000, essential=True):
    return Admission(queue, cost, max_depth, essential)


def add(jobs, queue=Queue.INTERACTIVE, *, deal=None, effort="normal", caller="ann", **rule):
    """Add a hint's job, and return its id. Jobs for the same `deal` are duplicates."""
    spec = JobSpec(hint(deal or 10**6 + next(_DEALS), effort), caller=Caller(caller))
    jobs.add(spec, admission(queue, **rule))
    return spec.id


def claim(jobs, queue=Queue.INTERACTIVE, lease_seconds=600):
    return jobs.claim(Slots("test", queue, 1000), lease_seconds)


def id_of(task):
    """The id of the job that created the task."""
    return JobSpec.decode(task.spec).id


def claim_all(jobs, queue=Queue.INTERACTIVE):
    """The ids, in the order in which workers get them."""
    return [id_of(task) for task in iter(lambda: claim(jobs, queue), None)]


def status(jobs, job_id):
    job = jobs.get(job_id)
    return job.state, job.attempts, job.outcome
