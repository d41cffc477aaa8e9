"""Set-ups that are unusual, or broken: each works, or says that it does not."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import Redis

from tests.faults.failover import with_replica
from tests.faults.trial import ENDLESS, SHORT_LEASE, brief, hopeless, lasting
from tests.support.contract import problem
from tests.support.deployment import CELERY
from tests.support.processes import eventually
from worker.brokers.celery import celery_app
from worker.stores.redis.subscriber import CHANNEL

pytestmark = pytest.mark.slow


def test_after_a_failover_it_recovers_by_itself_and_has_lost_nothing(tmp_path):
    with with_replica(tmp_path) as (trial, fail_over):
        trial.report_win("before")
        running = trial.start(lasting(1, 2))
        fail_over()
        trial.assert_works(2)
        trial.assert_won_once(running, lasting(1, 2))
        trial.assert_won_once(trial.accept(brief(3)), brief(3))
        assert trial.report_win("after")["stats"]["players"] == 2


def burst(service, deals, wait=25):
    """The statuses of as many hints at once."""
    with ThreadPoolExecutor(len(deals)) as pool:
        answers = pool.map(
            lambda number: service.post("/v1/hint", {"deal": number, "wait": wait}), deals
        )
        return {answer.status_code for answer in answers}


def test_after_a_failover_from_a_frozen_primary_no_old_connection_is_used(tmp_path):
    with with_replica(tmp_path, processes=2) as (trial, fail_over):
        assert burst(trial.service, range(1, 31)) == {200}  # This opens many connections.
        running = trial.start(lasting(1, 2))
        fail_over(frozen=True)
        trial.assert_won_once(running, lasting(1, 2))
        trial.assert_works(99)
        assert burst(trial.service, range(101, 181)) == {200}
        with Redis.from_url(trial.service.settings["redis_url"], protocol=2) as promoted:
            eventually(lambda: promoted.pubsub_numsub(CHANNEL)[0][1] == 2, "both subscribers")


def test_a_burst_leaves_room_on_a_redis_with_few_connections(deploy):
    options = {"redis": {"maxclients": 40}, "reach": lambda redis: f"{redis.url}?max_connections=5"}
    trial = deploy("redis", processes=2, concurrency=2, **options)
    assert burst(trial.service, range(1, 101)) == {200}
    trial.service.add_worker("--queue=interactive")
    trial.assert_works(101)
    assert trial.service.redis.call("INFO")["rejected_connections"] == 0


@pytest.mark.parametrize(("query", "most"), [("", 16), ("?max_connections=5", 5)])
def test_an_api_process_keeps_to_its_connections(deploy, query, most):
    service = deploy("redis", workers=[], reach=lambda redis: redis.url + query).service
    assert burst(service, range(1, 101), wait=1) == {202}
    assert 3 <= service.redis.call("INFO")["connected_clients"] - 1 <= most


def test_a_worker_keeps_one_connection_for_each_child_and_five_more(deploy):
    trial = deploy("redis", workers=[["--queue=interactive"]], concurrency=2)
    for number in range(4):  # Each sends messages to the later queues.
        trial.ended(trial.accept(hopeless(number, 0.7), "hint"))
    trial.service.api.kill()
    trial.store.close()
    [worker], redis = trial.service.workers, trial.service.redis
    most = len(worker.children()) + 5
    eventually(lambda: redis.call("INFO")["connected_clients"] - 1 <= most, seconds=5)


def test_every_client_reads_the_url_alike_and_a_user_needs_no_channels(deploy):
    def reach(redis):
        rules = ["~freecell*", "+@all", "-@dangerous", "+info", "resetchannels"]
        redis.call("ACL", "SETUSER", "game", "on", ">a;b/c", *rules)
        return f"redis://game:a;b%2Fc@127.0.0.1:{redis.port}?db=2&socket_timeout=5"

    trial = deploy("redis", reach=reach)
    trial.assert_works(1)
    trial.assert_won_once(trial.accept(brief(3)), brief(3))
    assert trial.service.redis.call("DBSIZE") == 0
    assert "lacks the channels" in trial.service.api.output()


@pytest.mark.parametrize(("query", "check"), [("", 2), ("CERT_REQUIRED", 2), ("none", 0)])
def test_celery_checks_certificates_as_the_store_does(query, check):
    app = celery_app(f"rediss://:a%40b@[::1]:7/3?ssl_cert_reqs={query}")
    for connection in (app.connection_for_read(), app.connection_for_write()):
        assert connection.ssl == {"ssl_cert_reqs": check}
        assert connection.hostname == "::1"
        assert connection.port == 7
        assert connection.password == "a@b"
        assert connection.virtual_host == "3"


def add_worker_after(service, code, tmp_path):
    """One whose Python has run `code` first."""
    (tmp_path / "sitecustomize.py").write_text(code)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(tmp_path))
        return service.add_worker("--queue=interactive", wait=False)


def test_a_worker_runs_jobs_where_processes_are_spawned_by_default(deploy, tmp_path):
    trial = deploy("redis", workers=[])
    as_on_macos = "import billiard; billiard.set_start_method('spawn')"
    add_worker_after(trial.service, as_on_macos, tmp_path)
    trial.assert_works(1)


def test_a_worker_that_is_alive_but_takes_no_jobs_is_no_worker(deploy):
    trial = deploy("redis", workers=[["--queue=interactive"]], **SHORT_LEASE)
    service = trial.service
    trial.assert_works(1)
    children = service.workers[0].children()
    for pid in children:
        os.kill(pid, signal.SIGSTOP)
    eventually(lambda: service.get("/readyz").status_code == 503, "/readyz to fail")
    problem(service.get("/readyz"), 503, "no_worker")
    assert 'freecell_live_workers{queue="interactive"} 0' in service.get("/metrics").text
    assert trial.store.monitor.workers("interactive")
    for pid in children:
        os.kill(pid, signal.SIGCONT)
    trial.assert_works(2)


def test_a_lost_seed_is_in_the_log_and_an_honest_win_is_told_why_it_fails(deploy):
    trial = deploy("redis")
    path, win = trial.daily_win("ann")
    played = trial.retry("GET", "/v1/daily").json()["deal"]
    trial.service.redis.call("FLUSHALL")
    problem(trial.retry("POST", path, json=win), 409, "daily_replaced")
    [line] = [line for line in trial.service.api.log() if line["level"] == "error"]
    assert "LOST" in line["message"]

    trial.service.api.kill()  # With it goes the last memory of that deal.
    trial.service.api.start()
    problem(trial.retry("POST", path, json=win | {"deal": played}), 409, "daily_replaced")


@pytest.mark.parametrize("seed", ["", "ours"])
def test_every_worker_logs_one_error_when_the_store_is_emptied(deploy, seed):
    trial = deploy("redis", daily_seed=seed, **SHORT_LEASE)
    trial.report_win("ann")
    trial.service.redis.call("FLUSHALL")

    def errors():
        logs = (worker.log() for worker in trial.service.workers)
        return [[line["message"] for line in log if line["level"] == "error"] for log in logs]

    eventually(lambda: all(errors()), "the errors")
    assert errors() == [["The store has LOST its data; restore a backup with import --replace"]] * 2


def test_a_worker_sends_no_events_even_if_told_to(deploy):
    def reach(redis):
        rules = ["~freecell*", "&freecell:*", "+@all", "-@dangerous", "+info"]
        redis.call("ACL", "SETUSER", "game", "on", ">pw", "resetchannels", *rules)
        return redis.url.replace("//", "//game:pw@")

    trial = deploy("redis", reach=reach, workers=[[*CELERY, "worker", "-E"]])
    trial.assert_works(1)
    assert trial.service.redis.call("ACL", "LOG") == []


@pytest.mark.parametrize("arguments", [[], ["--queue=batch"]], ids=str)
def test_sighup_drains_a_worker_as_sigterm_does(deploy, arguments):
    trial = deploy("redis", workers=[arguments])
    running = trial.start(ENDLESS | {"time_limit": 2})
    [worker] = trial.service.workers
    os.killpg(worker.pid, signal.SIGHUP)
    assert worker.wait() == 0
    assert trial.record(running).state == "done"
