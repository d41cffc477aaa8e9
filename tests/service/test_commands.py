"""`freecell-server` and `freecell-worker` as an operator runs them."""

import os
import shutil
import signal
import socket
import subprocess
import sys

import pytest

from service import server
from tests.support.contract import problem
from tests.support.deployment import Deployment
from tests.support.processes import PATIENCE, ROOT, environment, eventually
from tests.support.redis_server import RedisServer
from worker import bootstrap
from worker.errors import SettingError
from worker.process.settings import Settings

BACKUP = ROOT / "tests/worker/stores/saved/format2/export.jsonl"


def run(package, *arguments, stdin=b"", **settings):
    command = [sys.executable, "-m", f"{package}.main", *map(str, arguments)]
    env = environment(**settings)
    return subprocess.run(
        command, cwd=ROOT, env=env, input=stdin, capture_output=True, timeout=PATIENCE, check=False
    )


def refusal(finished):
    assert finished.returncode == 1
    [line] = finished.stderr.decode().splitlines()
    return line


@pytest.mark.parametrize("package", ["service", "worker"])
def test_a_wrong_setting_stops_start_up_with_its_name(package):
    assert "FREECELL_TIMEZONE" in refusal(run(package, timezone="Moscow"))


@pytest.mark.parametrize("package", ["service", "worker"])
def test_a_newer_store_stops_start_up(package, empty_redis):
    empty_redis.call("SET", "freecell:format", 9)
    assert "format version 9" in refusal(run(package, redis_url=empty_redis.url))


def test_a_file_that_is_no_store_stops_start_up(tmp_path):
    (tmp_path / "freecell.sqlite3").write_text(
        "not a database, but long enough to be taken for one"
    )
    assert str(tmp_path) in refusal(run("service", "--data-dir", tmp_path))


def test_a_read_only_system_is_told_to_give_a_temporary_folder(monkeypatch):
    def none_is_writable():
        raise FileNotFoundError

    monkeypatch.setattr("tempfile.gettempdir", none_is_writable)
    with pytest.raises(SettingError, match="TMPDIR"):
        server.Server(Settings())


def test_a_worker_needs_redis():
    assert "FREECELL_REDIS_URL" in refusal(run("worker"))


@pytest.mark.parametrize(
    ("settings", "warns"),
    [({}, False), ({"host": "0.0.0.0"}, True), ({"host": "0.0.0.0", "api_keys": ("k",)}, False)],
)
def test_listening_beyond_loopback_without_keys_is_warned_of(settings, warns, caplog):
    server.Server(Settings(**settings)).cfg.when_ready(None)
    assert ("FREECELL_API_KEYS" in caplog.text) == warns


def test_export_and_import_move_the_data_from_sqlite_to_redis(tmp_path, empty_redis):
    data, file = tmp_path / "data", tmp_path / "backup.jsonl"
    assert "no store" in refusal(run("service", "export", "--data-dir", data))
    assert run("service", "--data-dir", data, "import", BACKUP).returncode == 0
    assert b"results 3" in run("service", "export", file, "--data-dir", data).stderr
    assert file.read_bytes().splitlines()[1:] == BACKUP.read_bytes().splitlines()[1:]
    assert file.stat().st_mode & 0o077 == 0
    run("service", "import", stdin=file.read_bytes(), redis_url=empty_redis.url)
    assert run("service", "export", redis_url=empty_redis.url).stdout == file.read_bytes()


def test_only_starting_the_service_upgrades_a_store(tmp_path, back_end, request):
    folder = shutil.copytree(ROOT / "tests/released/c1f012c", tmp_path / "saved")
    where = {"data_dir": folder}
    commands = [("service", "export"), ("service", "prune", "--before=2026-01-01")]
    commands += [("service", "import", "--replace", BACKUP)]
    contents = (folder / "freecell.sqlite3").read_bytes
    if back_end == "redis":
        redis = RedisServer(folder, appendonly="no")
        request.addfinalizer(redis.kill)
        where["redis_url"] = redis.start().url
        commands += [("worker", "--check")]

        def contents():
            return redis.call("INFO", "persistence")["rdb_changes_since_last_save"]

    before = contents()
    for command in commands:
        assert "the release that wrote it, 1.0.0" in refusal(run(*command, **where))
    assert contents() == before


def test_a_start_that_finds_its_port_taken_upgrades_nothing(tmp_path):
    folder = shutil.copytree(ROOT / "tests/released/c1f012c", tmp_path / "saved")
    with socket.create_server(("127.0.0.1", 0)) as old_release:
        assert run("service", "--port", old_release.getsockname()[1], data_dir=folder).returncode
    assert "has format version 3" in refusal(run("service", "export", data_dir=folder))


def test_an_export_follows_a_link_but_never_overwrites_the_store(tmp_path):
    run("service", "import", BACKUP, data_dir=tmp_path)
    (tmp_path / "latest").symlink_to("real")
    assert run("service", "export", tmp_path / "latest", data_dir=tmp_path).returncode == 0
    assert (tmp_path / "real").read_bytes().startswith(b'{"type":"header"')
    own = tmp_path / "freecell.sqlite3"
    assert "the store itself" in refusal(run("service", "export", own, data_dir=tmp_path))


def test_an_empty_or_wrong_store_replaces_no_backup(tmp_path, settings):
    file = shutil.copy(BACKUP, tmp_path)
    where = {"data_dir": settings.data_dir, "redis_url": settings.redis_url or ""}
    assert "no store" in refusal(run("service", "export", file, **where))
    assert not bootstrap.has_store(settings)
    bootstrap.check_store(settings)
    assert "no daily deals or results" in refusal(run("service", "export", file, **where))
    assert (tmp_path / BACKUP.name).read_bytes() == BACKUP.read_bytes()


def test_a_backup_is_restored_over_a_running_service(tmp_path, back_end):
    with Deployment(tmp_path, back_end) as service:
        assert service.get("/v1/daily").ok
        assert "add --replace" in refusal(run("service", "import", BACKUP, **service.settings))
        restored = run("service", "import", "--replace", BACKUP, **service.settings)
        assert b"Dropped: newer results 0" in restored.stderr
        exported = run("service", "export", **service.settings).stdout
    assert set(BACKUP.read_bytes().splitlines()[1:3]) < set(exported.splitlines())


def test_a_file_of_settings_that_is_not_read_gets_one_line(tmp_path):
    (tmp_path / ".env").write_text("# FREECELL_PORT=1\nexport FREECELL_API_KEYS=hunter2\n")

    def said(**settings):
        command = [sys.executable, "-m", "service.main", "export", "--data-dir", "."]
        env = environment(**settings)
        return subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, check=False
        ).stderr

    assert b".env is not read, so FREECELL_API_KEYS is not set" in said()
    assert b".env" not in said(api_keys="hunter2")


def test_a_header_cannot_change_the_route(service):
    for prefix in ("/x", "/v1"):
        assert service.get("/v1/metrics", headers={"SCRIPT_NAME": prefix}).status_code == 404


def test_an_import_refuses_an_endless_line_without_reading_it(tmp_path):
    assert "Line 1 is over" in refusal(
        run("service", "import", "/dev/zero", "--data-dir", tmp_path)
    )


def test_a_platforms_port_gets_a_warning_and_is_not_adopted(tmp_path, monkeypatch):
    monkeypatch.setenv("PORT", "5")
    with Deployment(tmp_path, "embedded") as service:
        assert any("Set FREECELL_PORT" in line["message"] for line in service.api.log())


def test_a_first_start_fills_the_calendar_and_the_stock_and_sigterm_ends_it(tmp_path, back_end):
    with Deployment(
        tmp_path, back_end, workers=[["--beat"]], days_ahead=2, stock_size=1
    ) as service:
        eventually(lambda: "freecell_daily_days_ready 2" in service.get("/metrics").text)
        with service.store() as store:
            eventually(lambda: sum(store.stock.sizes().values()) >= 4)
        processes = [service.api, *service.workers]
        assert [process.terminate() for process in processes] == [0] * len(processes)
        lines = [line for process in processes for line in process.log()]
        assert [line for line in lines if line["level"] == "error" or "LOST" in str(line)] == []


def test_the_scheduler_goes_on_refilling(tmp_path, back_end):
    settings = {"stock_size": 2, "workers": [["--queue=batch", "--beat", "--concurrency=1"]]}
    with Deployment(tmp_path, back_end, **settings) as service, service.store() as store:

        def easy_ones():
            return sum(n for shelf, n in store.stock.sizes().items() if shelf.difficulty == "easy")

        def take_one_and_see_it_replaced():
            assert service.get("/v1/deals/random?difficulty=easy&wait=0").status_code == 200
            eventually(lambda: easy_ones() == 2)

        eventually(lambda: easy_ones() == 2)
        take_one_and_see_it_replaced()
        for worker in service.workers:
            for child in worker.children():
                os.kill(child, signal.SIGKILL)
            take_one_and_see_it_replaced()
            assert any("signal 9" in line["message"] for line in worker.log())


def test_with_no_worker_a_job_waits_and_the_service_is_not_ready(tmp_path):
    with Deployment(tmp_path, "redis", workers=[], processes=2) as service:
        problem(service.get("/readyz"), 503, "no_worker")
        assert "heartbeat" in refusal(run("worker", "--check", **service.settings))
        accepted = service.post("/v1/hint", {"deal": 1, "wait": 0.1})
        assert accepted.status_code == 202
        service.add_worker("--queue=interactive")
        assert service.ended_job(accepted.json()["id"])["result"]["verdict"] == "solvable"
        assert run("worker", "--check", **service.settings).returncode == 0
        for _ in range(20):
            assert service.get("/readyz").ok
        counted = 'freecell_requests_total{method="GET",route="/readyz",status="200"} 20.0'
        eventually(lambda: counted in service.get("/metrics").text, "both processes' counts")
