"""Which tasks are accepted, in what order they run, and how duplicate jobs share one."""

from collections import Counter

import pytest

from freecell.wire.jobs import State
from tests.support.jobs import add, admission, claim, claim_all, hint, id_of, status
from worker.errors import JobError
from worker.jobs.policy import Queue
from worker.jobs.ports import Added
from worker.jobs.records import Caller, JobSpec

FULL = (State.FAILED, {"code": "queue_full"})


@pytest.fixture
def jobs(store):
    return store.jobs


def ending(jobs, job_id):
    return jobs.get(job_id).state, jobs.get(job_id).outcome


def callers_served(jobs, count, queue=Queue.INTERACTIVE):
    return [JobSpec.decode(claim(jobs, queue).spec).caller.name for _ in range(count)]


def test_newcomers_go_next_and_in_the_order_in_which_they_came(jobs):
    backlog = [add(jobs, caller="bulk") for _ in range(20)]
    claim(jobs)
    newcomers = [add(jobs, caller=f"player {number}") for number in range(20)]
    assert claim_all(jobs) == [*newcomers, *backlog[1:]]


def test_callers_with_a_backlog_get_equal_time(jobs):
    for caller, cost in ("long", 4000), ("short", 1000):
        for _ in range(20):
            add(jobs, caller=caller, cost=cost)
    assert Counter(callers_served(jobs, 20)) == {"long": 4, "short": 16}


def test_callers_who_ask_one_at_a_time_do_not_starve_a_backlog(jobs):
    for caller in ["bulk"] * 20 + ["ann", "bob"]:
        add(jobs, caller=caller)
    served = Counter()
    for _ in range(30):
        task = claim(jobs)
        jobs.finish(task, State.DONE, {})
        caller = JobSpec.decode(task.spec).caller.name
        served[caller] += 1
        if caller != "bulk":
            add(jobs, caller=caller)
    assert served == {"bulk": 10, "ann": 10, "bob": 10}


def test_work_done_while_nobody_else_waited_is_not_held_against_a_caller(jobs):
    for _ in range(20):
        add(jobs, caller="ann")
        jobs.finish(claim(jobs), State.DONE, {})
    for caller in ["bob"] * 5 + ["ann"] * 5:
        add(jobs, caller=caller)
    assert callers_served(jobs, 5).count("ann") == 2


def test_a_full_queue_refuses_the_caller_who_filled_it_and_leaves_the_others_open(jobs):
    add(jobs)
    refused = JobSpec(hint(1), caller=Caller("ann"))
    with pytest.raises(JobError, match="queue_full"):
        jobs.add(refused, admission(max_depth=1))
    assert jobs.get(refused.id) is None
    assert jobs.get(add(jobs, Queue.BATCH, max_depth=1))


def test_a_full_queue_drops_the_last_task_of_the_caller_who_is_furthest_ahead(jobs):
    *kept, last = [add(jobs, caller=name) for name in ("bulk", "bob", "bulk", "bulk")]
    fresh = add(jobs, max_depth=4)
    assert ending(jobs, last) == FULL
    assert claim_all(jobs) == [*kept[:2], fresh, kept[2]]


def test_a_queue_that_is_full_of_single_tasks_drops_none(jobs):
    ids = [add(jobs, caller=name) for name in ("bob", "cid")]
    with pytest.raises(JobError, match="queue_full"):
        add(jobs, max_depth=2)
    assert claim_all(jobs) == ids


def test_a_refusal_changes_nobodys_turn(jobs):
    first = [add(jobs, caller="bob"), add(jobs)]
    for _ in range(5):
        with pytest.raises(JobError):
            add(jobs, max_depth=2)
    later = [add(jobs, caller="bob"), add(jobs), add(jobs, caller="bob")]
    assert claim_all(jobs) == first + later


@pytest.mark.parametrize("caller", ["bulk", "ann"])
def test_a_task_that_moves_on_meets_the_same_rule_as_a_new_one(jobs, caller):
    first, last = (add(jobs, Queue.LAST_TURN, caller="bulk") for _ in range(2))
    moving = add(jobs, caller=caller)
    assert jobs.move(claim(jobs), admission(Queue.LAST_TURN, max_depth=2)) == (caller == "ann")
    kept, dropped = (moving, last) if caller == "ann" else (last, moving)
    assert ending(jobs, dropped) == FULL
    assert claim_all(jobs, Queue.LAST_TURN) == [first, kept]


def test_a_question_that_another_caller_has_far_back_gets_the_askers_own_turn(jobs):
    for deal in range(1, 6):
        add(jobs, caller="bulk", deal=deal)
    claim(jobs)
    own = add(jobs, deal=5)
    assert id_of(claim(jobs)) == own
    assert len(claim_all(jobs)) == 3


def test_a_shared_task_moves_on_with_the_earliest_turn_of_its_callers(jobs):
    for _ in range(3):
        add(jobs, Queue.LAST_TURN, caller="bulk")
    claim(jobs, Queue.LAST_TURN)
    add(jobs, caller="bulk", deal=1)
    task, own = claim(jobs), add(jobs, deal=1)
    assert jobs.move(task, admission(Queue.LAST_TURN))
    assert id_of(claim(jobs, Queue.LAST_TURN)) == own


def test_duplicates_run_once_and_all_get_the_outcome(jobs):
    ids = [add(jobs, deal=1) for _ in range(2)]
    assert jobs.backlog(Queue.INTERACTIVE).depth == 1
    task, late = claim(jobs), JobSpec(hint(1))
    assert jobs.add(late, admission()) is Added.DUPLICATE
    ids.append(late.id)
    assert {jobs.get(job_id).state for job_id in ids} == {State.RUNNING}
    assert claim(jobs) is None
    jobs.move(task, admission(Queue.SECOND_TURN))
    assert {jobs.get(job_id).queue for job_id in ids} == {Queue.SECOND_TURN}
    jobs.finish(claim(jobs, Queue.SECOND_TURN), State.DONE, {"a": 1})
    assert [status(jobs, job_id) for job_id in ids] == [(State.DONE, 1, {"a": 1})] * 3
    assert jobs.add(JobSpec(hint(1)), admission()) is Added.NEW_TASK


@pytest.mark.parametrize("running", [False, True])
@pytest.mark.parametrize("cancelled", [0, 1])
def test_cancelling_one_duplicate_does_not_disturb_the_task(jobs, running, cancelled):
    ids = [add(jobs, deal=1) for _ in range(2)]
    task = claim(jobs) if running else None
    gone = ids.pop(cancelled)
    assert jobs.cancel(gone).state is State.CANCELLED
    assert jobs.get(ids[0]).state is (State.RUNNING if running else State.QUEUED)
    assert jobs.finish(task or claim(jobs), State.DONE, {"a": 1}) == 0
    assert jobs.get(gone).state is State.CANCELLED
    assert status(jobs, ids[0]) == (State.DONE, 1, {"a": 1})


def test_a_task_with_too_many_duplicates_refuses_nobody(jobs):
    shared = [add(jobs, deal=1, max_depth=2, caller="bulk") for _ in range(2)]
    own = add(jobs, deal=1, max_depth=2)
    assert claim_all(jobs) == [shared[0], own]
