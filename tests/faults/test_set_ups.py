"""Set-ups that are unusual, or broken: each works, or says that it does not."""

import os
import signal

import pytest
from kombu.utils.url import parse_url

from tests.faults.failover import with_replica
from tests.faults.trial import ENDLESS, SHORT_LEASE, brief, lasting
from tests.support.contract import problem
from tests.support.processes import eventually
from worker.brokers.celery import celery_app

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
    conf = celery_app(f"rediss://:a%40b@[::1]:7/3?ssl_cert_reqs={query}").conf
    assert conf.broker_use_ssl == {"ssl_cert_reqs": check}
    parts = parse_url(conf.broker_read_url)
    assert [parts[name] for name in ("hostname", "port", "password", "virtual_host")] == [
        "::1",
        7,
        "a@b",
        "3",
    ]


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
    assert sum(part.output().count("seed was LOST") for part in trial.service.workers) == 2

    trial.service.api.kill()  # With it goes the last memory of that deal.
    trial.service.api.start()
    problem(trial.retry("POST", path, json=win | {"deal": played}), 409, "daily_replaced")


@pytest.mark.parametrize("arguments", [[], ["--queue=batch"]], ids=str)
def test_sighup_drains_a_worker_as_sigterm_does(deploy, arguments):
    trial = deploy("redis", workers=[arguments])
    running = trial.start(ENDLESS | {"time_limit": 2})
    [worker] = trial.service.workers
    os.killpg(worker.pid, signal.SIGHUP)
    assert worker.wait() == 0
    assert trial.record(running).state == "done"
