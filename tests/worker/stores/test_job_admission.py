"""Which tasks are accepted, in what order they run, and how duplicate jobs share one."""

import pytest

from freecell.wire.jobs import State
from tests.support.jobs import add, admission, claim, claim_all, hint, status
from worker.errors import JobError
from worker.jobs import policy
from worker.jobs.policy import MAX_ATTEMPTS, Queue
from worker.jobs.ports import Added
from worker.jobs.records import JobSpec

LONG_SEARCH = {"deposit": 60, "credit": {"address": 1000, "key": 100}}


@pytest.fixture
def jobs(store):
    return store.jobs


def test_unwatched_jobs_come_last_until_they_are_polled(jobs):
    unwatched, polled, left = add(jobs, watched=False), add(jobs, watched=False), add(jobs)
    fresh = add(jobs)
    jobs.watch(polled, watched=True)
    jobs.watch(left, watched=False)
    assert claim_all(jobs) == [polled, fresh, unwatched, left]


def test_an_unwatched_job_lets_others_pass_only_until_its_delay_is_over(jobs, monkeypatch):
    monkeypatch.setattr(policy, "UNWATCHED_DELAY_SECONDS", 1e-6)
    ids = [add(jobs, watched=False), add(jobs)]
    assert claim_all(jobs) == ids


def test_a_full_queue_refuses_and_leaves_the_others_open(jobs):
    add(jobs)
    refused = JobSpec(hint(1))
    with pytest.raises(JobError, match="queue_full"):
        jobs.add(refused, admission(max_depth=1), watched=True)
    assert jobs.get(refused.id) is None
    assert jobs.get(add(jobs, Queue.BATCH, max_depth=1))


def test_in_a_full_queue_a_new_watched_job_displaces_the_last_unwatched_one(jobs):
    first, last = add(jobs, watched=False), add(jobs, watched=False)
    with pytest.raises(JobError, match="queue_full"):
        add(jobs, watched=False, max_depth=2)
    fresh = add(jobs, max_depth=2)
    assert status(jobs, last) == (State.FAILED, 0, {"code": "job_displaced"})
    assert claim_all(jobs) == [fresh, first]


@pytest.mark.parametrize(
    ("rule", "code"),
    [({"max_depth": 1}, "queue_full"), ({"deposit": 1, "credit": {"key": 60}}, "rate_limited")],
)
def test_a_task_that_moves_on_meets_the_same_rule_as_a_new_one(jobs, rule, code):
    earlier = add(jobs, Queue.LAST_TURN, **LONG_SEARCH)
    ids = [add(jobs, deal=1) for _ in range(2)]
    assert not jobs.move(claim(jobs), admission(Queue.LAST_TURN, **rule))
    assert [status(jobs, job_id) for job_id in ids] == [(State.FAILED, 1, {"code": code})] * 2
    assert claim_all(jobs, Queue.LAST_TURN) == [earlier]


@pytest.mark.parametrize("watched", [False, True])
def test_a_task_that_moves_on_displaces_another_only_if_it_is_watched(jobs, watched):
    bulk, moving = add(jobs, Queue.LAST_TURN, watched=False), add(jobs, watched=watched)
    assert jobs.move(claim(jobs), admission(Queue.LAST_TURN, max_depth=1)) is watched
    assert claim_all(jobs, Queue.LAST_TURN) == [moving if watched else bulk]


def test_a_job_whose_wait_has_just_run_out_is_not_displaced_yet(jobs):
    jobs.watch(add(jobs), watched=False)
    full = admission(max_depth=1)
    with pytest.raises(JobError, match="queue_full"):
        jobs.add(JobSpec(hint(1)), full, watched=True)
    assert (
        jobs.add(JobSpec(hint(1)), full._replace(grace_seconds=0), watched=True) is Added.NEW_TASK
    )


def test_deposits_are_taken_until_one_subjects_credit_is_used_up(jobs):
    add(jobs, **LONG_SEARCH)
    add(jobs)
    claim(jobs)
    assert jobs.move(claim(jobs), admission(Queue.LAST_TURN, **LONG_SEARCH))
    with pytest.raises(JobError, match="rate_limited"):
        add(jobs, **LONG_SEARCH)
    assert jobs.get(add(jobs, deposit=10**6, credit={"address": 1000, "other key": 1}))


def lose_workers(jobs, _):
    for _attempt in range(MAX_ATTEMPTS):
        claim(jobs, lease_seconds=-1)
        jobs.reap()


@pytest.mark.parametrize(
    "end",
    [
        lambda jobs, _: jobs.finish(claim(jobs), State.DONE, {}),
        lambda jobs, job_id: jobs.cancel(job_id),
        lambda jobs, job_id: claim(jobs) and jobs.cancel(job_id),
        lambda jobs, _: add(jobs, max_depth=1),
        lose_workers,
    ],
    ids=["finished", "cancelled", "cancelled while running", "displaced", "lost"],
)
def test_a_deposit_is_returned_however_its_task_ends(jobs, end):
    whole_credit = {"deposit": 100, "credit": {"key": 100}}
    job_id = add(jobs, watched=False, **whole_credit)
    with pytest.raises(JobError, match="rate_limited"):
        add(jobs, Queue.BATCH, **whole_credit)
    end(jobs, job_id)
    assert jobs.get(add(jobs, Queue.BATCH, **whole_credit))


def test_a_duplicate_needs_no_deposit_and_cannot_be_used_to_get_one_back(jobs):
    whole_credit = {"deposit": 100, "credit": {"key": 100}}
    first, _ = (add(jobs, deal=1, **whole_credit) for _ in range(2))
    jobs.cancel(first)
    with pytest.raises(JobError, match="rate_limited"):
        add(jobs, **whole_credit)


def test_duplicates_run_once_and_all_get_the_outcome(jobs):
    ids = [add(jobs, deal=1) for _ in range(2)]
    assert jobs.backlog(Queue.INTERACTIVE).depth == 1
    task, late = claim(jobs), JobSpec(hint(1))
    assert jobs.add(late, admission(), watched=True) is Added.DUPLICATE
    ids.append(late.id)
    assert {jobs.get(job_id).state for job_id in ids} == {State.RUNNING}
    assert claim(jobs) is None
    jobs.move(task, admission(Queue.SECOND_TURN))
    assert {jobs.get(job_id).queue for job_id in ids} == {Queue.SECOND_TURN}
    jobs.finish(claim(jobs, Queue.SECOND_TURN), State.DONE, {"a": 1})
    assert [status(jobs, job_id) for job_id in ids] == [(State.DONE, 1, {"a": 1})] * 3
    assert jobs.add(JobSpec(hint(1)), admission(), watched=True) is Added.NEW_TASK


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


def test_a_task_is_watched_if_any_of_its_duplicates_is(jobs):
    other, shared = add(jobs, watched=False), add(jobs, watched=False, deal=1)
    add(jobs, deal=1)
    add(jobs, watched=False, deal=1)
    jobs.watch(shared, watched=False)
    assert claim_all(jobs) == [shared, other]


def test_duplicates_are_bounded_too(jobs):
    add(jobs, deal=1)
    with pytest.raises(JobError, match="queue_full"):
        add(jobs, deal=1, max_depth=1)
