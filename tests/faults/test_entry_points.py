"""The service under plain `gunicorn`, `flask` and `celery`."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from service.routes.daily import WIN_OF_DEAL_1
from tests.faults.trial import ENDLESS, SHORT_LEASE, brief, lasting
from tests.support.contract import problem
from tests.support.deployment import CELERY, Deployment
from tests.support.processes import PATIENCE, ROOT, environment, eventually, free_port
from worker.jobs.policy import Queue
from worker.process.background import LOW_PRIORITY

pytestmark = pytest.mark.slow

GUNICORN = "gunicorn service.wsgi:app --bind 127.0.0.1:{port} --no-control-socket"
FLASK = "flask --app service.wsgi run --port {port}"
WORKER = [*CELERY, "worker"]
RUNNING = lasting(1, 2)
# gunicorn's master prints this if a second worker fails while it is already stopping.
SECOND_HALT = re.compile(
    r'^Traceback [^\n]*\n  File "[^"]*/gunicorn/arbiter.py", line \d+, in run\n'
    r".*^gunicorn.errors.HaltServer: [^\n]*\n\Z",
    re.MULTILINE | re.DOTALL,
)


def days_ready(service):
    return "freecell_daily_days_ready 2" in service.get("/metrics").text


@pytest.mark.parametrize("flags", ["--workers 2 --threads 8", "--workers 2 --preload"])
def test_jobs_survive_the_processes_that_run_them(deploy, back_end, flags):
    options = {"server": f"{GUNICORN} {flags}", "workers": [[*WORKER, "--beat"]], "days_ahead": 2}
    trial = deploy(back_end, **options, **SHORT_LEASE)
    service = trial.service
    eventually(lambda: days_ready(service), "the scheduler")
    running = trial.start(RUNNING)
    for parent in (service.api, *service.workers):
        for child in parent.children():
            os.kill(child, signal.SIGKILL)

    trial.assert_won_once(running, RUNNING)
    assert trial.record(running).attempts == 2
    trial.assert_works(2)
    threads_of_the_master = list(Path(f"/proc/{service.api.pid}/task").iterdir())
    assert len(threads_of_the_master) == 1


def test_sigterm_drains_the_jobs_of_embedded_workers(deploy):
    trial = deploy("embedded", server=f"{GUNICORN} --preload", drain_seconds=1)
    endless = trial.start(ENDLESS)
    assert trial.service.api.terminate() == 0
    assert trial.record(endless).state == "queued"
    assert trial.record(endless).attempts == 0


def test_sigterm_drains_a_celery_worker(deploy):
    trial = deploy("redis", workers=[WORKER])
    running = trial.start(RUNNING)
    [worker] = trial.service.workers
    assert worker.terminate() == 0
    assert trial.record(running).state == "done"
    assert {line["level"] for line in worker.log()} <= {"info", "warning"}


def test_flask_run_serves_hints(deploy, back_end):
    deploy(back_end, server=FLASK, workers=[WORKER]).assert_works(1)


def test_the_scheduler_runs_only_where_it_is_asked_for(deploy):
    trial = deploy("redis", server=GUNICORN, workers=[WORKER], days_ahead=2)
    trial.assert_won_once(trial.accept(brief(2)), brief(2))
    assert "freecell_daily_days_ready 0" in trial.service.get("/metrics").text
    trial.service.add_worker(*CELERY, "beat", wait=False)
    eventually(lambda: days_ready(trial.service), "the scheduler")


def test_a_worker_serves_the_queues_that_it_is_given(deploy):
    trial = deploy("redis", workers=[[*WORKER, "-Q", "freecell.batch,freecell.chores", "-c", "3"]])
    [worker] = trial.service.workers
    trial.assert_won_once(trial.accept(brief(2)), brief(2))
    assert [queue for queue in Queue if trial.store.monitor.workers(queue)] == ["batch", "chores"]
    assert len(worker.children()) == 3
    assert os.getpriority(os.PRIO_PROCESS, worker.pid) >= LOW_PRIORITY


def test_another_apps_celery_variables_are_ignored(deploy, monkeypatch):
    for name in ("BROKER_URL", "BROKER_READ_URL", "BROKER_WRITE_URL"):
        monkeypatch.setenv(f"CELERY_{name}", f"redis://127.0.0.1:{free_port()}")
    for name in ("CELERY_RESULT_BACKEND", "CELERY_CONFIG_MODULE", "DJANGO_SETTINGS_MODULE"):
        monkeypatch.setenv(name, "another_app")
    trial = deploy("redis", workers=[WORKER, ["--queue=batch"]])
    trial.assert_works(1)
    for process in (trial.service.api, *trial.service.workers):
        assert "another_app" not in process.output()
        assert "No worker was woken" not in process.output()


def test_rate_limits_are_on_when_the_address_is_unknown(tmp_path):
    with Deployment(tmp_path, "embedded", server=GUNICORN) as service:
        path = f"/v1/daily/{service.get('/v1/daily').json()['date']}/results?track=example"
        win = {"moves": WIN_OF_DEAL_1, "elapsed_ms": 9000}
        answers = (service.post(path, win | {"player": str(number)}) for number in range(700))
        problem(next(answer for answer in answers if not answer.ok), 429, "rate_limited")


def failure_of(command, **settings):
    """The lines that `python -m command` prints as it fails, without gunicorn's own."""
    arguments = [sys.executable, "-m", *command.format(port=free_port()).split()]
    options = {"cwd": ROOT, "env": environment(**settings), "timeout": PATIENCE}
    done = subprocess.run(arguments, capture_output=True, text=True, check=False, **options)
    assert done.returncode
    output = done.stdout + SECOND_HALT.sub("", done.stderr)
    return {line for line in output.splitlines() if not line.startswith("[")}


@pytest.mark.parametrize(
    "command", [f"{GUNICORN} --workers 2", f"{GUNICORN} --preload", FLASK, " ".join(WORKER)]
)
def test_a_wrong_setting_or_store_stops_start_up_with_one_line(command, empty_redis):
    [line] = failure_of(command, timezone="Moscow")
    assert "FREECELL_TIMEZONE" in line
    empty_redis.call("SET", "freecell:format", 9)
    [line] = failure_of(command, redis_url=empty_redis.url)
    assert "format version 9" in line


@pytest.mark.parametrize(
    ("flags", "cause"), [("-P threads", "prefork"), ("-Q interactive", "freecell.interactive")]
)
def test_flags_that_cannot_work_are_refused(flags, cause, empty_redis):
    [line] = failure_of(f"{' '.join(WORKER)} {flags}", redis_url=empty_redis.url)
    assert cause in line
