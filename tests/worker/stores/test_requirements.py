"""A store that lacks what the service relies on is refused, with the cause."""

import re
import socket
import sqlite3
from contextlib import ExitStack, closing

import pytest
from redis import Redis

from freecell.coach.lines import StoredLine
from tests.support.processes import Process, free_port, program
from tests.support.redis_server import RedisServer
from worker.bootstrap import check_store, open_store
from worker.errors import StoreUnavailableError, UnusableStoreError
from worker.process.settings import Settings
from worker.stores.redis import client
from worker.stores.sqlite import FILE_NAME, sqlite_store


@pytest.fixture
def start_redis(tmp_path):
    with ExitStack() as stack:

        def start(**options):
            server = RedisServer(tmp_path, **options)
            stack.callback(server.kill)
            return server.start()

        yield start


def as_user(redis, *rules, password="pw"):
    redis.call("ACL", "SETUSER", "game", "on", ">pw", "~freecell*", "+@all", *rules)
    return Settings(redis_url=redis.url.replace("//", f"//game:{password}@"))


@pytest.mark.parametrize(
    ("rule", "cause"),
    [("-@dangerous", "INFO"), ("-@scripting", "EVAL"), ("-brpop", "BRPOP"), ("-zadd", "ZADD")],
)
def test_a_missing_permission_is_named(start_redis, rule, cause):
    with pytest.raises(UnusableStoreError, match=f"permission for {cause}"):
        check_store(as_user(start_redis(), rule))


def test_a_wrong_password_is_named_but_not_shown(start_redis):
    with pytest.raises(UnusableStoreError, match="password") as refusal:
        check_store(as_user(start_redis(), password="hunter2"))
    assert "hunter2" not in str(refusal.value)


def test_the_permissions_that_the_manual_gives_are_enough(start_redis, caplog):
    redis = start_redis()
    check_store(as_user(redis, "-@dangerous", "+info", "resetchannels", "&freecell:*"))
    assert not caplog.text
    assert [key for key in redis.call("KEYS", "*") if b"probe" in key] == []


def test_lesser_problems_get_a_warning(start_redis, caplog):
    redis = start_redis(maxmemory="100mb", maxmemory_policy="allkeys-lru", appendonly="no")
    check_store(as_user(redis, "resetchannels"))
    assert "&freecell:*" in caplog.text
    assert "noeviction" in caplog.text
    assert "append-only file" in caplog.text


def test_any_field_of_info_may_be_missing(start_redis, monkeypatch):
    redis = start_redis(maxmemory="100mb")
    parse, hidden = Redis.parse_response, None

    def parse_without_one(*arguments, **options):
        reply = parse(*arguments, **options)
        if arguments[2] == "INFO":
            reply.pop(hidden, None)
        return reply

    monkeypatch.setattr(Redis, "parse_response", parse_without_one)
    names = [
        name for name in redis.call("INFO") if re.match("redis_|maxmem|used_memory|aof_en", name)
    ]
    for hidden in names:
        assert hidden not in redis.call("INFO")
        check_store(Settings(redis_url=redis.url))
    assert "used_memory_startup" in names


def test_cluster_mode_is_refused(start_redis):
    redis = start_redis(cluster_enabled="yes")
    for _ in range(2):  # With no slots, and then with all.
        with pytest.raises(UnusableStoreError, match="cluster mode"):
            check_store(Settings(redis_url=redis.url))
        if not redis.call("CLUSTER", "SLOTS"):
            redis.call("CLUSTER", "ADDSLOTS", *range(16384))


def test_a_sentinel_is_refused_in_a_short_line(tmp_path):
    port = free_port()
    (tmp_path / "sentinel.conf").write_text(f"bind 127.0.0.1\nport {port}\n")
    command = [program("redis-server", "redis-server"), tmp_path / "sentinel.conf", "--sentinel"]
    sentinel = Process(command, tmp_path / "sentinel.log").start()
    try:
        sentinel.wait_until(lambda: "Sentinel ID" in sentinel.output(), "the sentinel")
        settings = Settings(redis_url=f"redis://127.0.0.1:{port}")
        with pytest.raises(UnusableStoreError, match=r"^Redis runs in sentinel mode, .*primary$"):
            check_store(settings)
        with closing(open_store(settings)) as store, pytest.raises(UnusableStoreError) as refusal:
            store.lines.get("a")  # As in a service that started before the sentinel did.
        assert "sentinel mode" in str(refusal.value)
    finally:
        sentinel.kill()


def test_a_database_that_redis_lacks_is_refused(empty_redis):
    with pytest.raises(UnusableStoreError, match="DB index"):
        check_store(Settings(redis_url=empty_redis.url.replace("/0", "/99")))


@pytest.mark.parametrize("words", ["svc.cluster.local", "READONLY", "unknown-command", "maxmemory"])
def test_a_host_that_is_not_up_yet_is_awaited_whatever_its_name(words, caplog, monkeypatch):
    def no_such_host(*_):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", no_such_host)
    check_store(Settings(redis_url=f"redis://redis.{words}:6379/0"))
    assert "Starting without the store" in caplog.text
    assert words.lower() in caplog.text


@pytest.mark.parametrize(
    "option",
    ["decode_responses=True", "encoding=utf-16", "protocol=3", "retry=3", "parser_class=a"],
)
def test_options_that_are_meant_for_another_app_do_no_harm(empty_redis, option):
    with closing(open_store(Settings(redis_url=f"{empty_redis.url}?{option}"))) as store:
        store.check()
        store.lines.offer("key", line := StoredLine("AS-h", 1))
        assert store.lines.get("key") == line


def test_versions_that_are_too_old_are_refused(empty_redis, tmp_path, monkeypatch):
    monkeypatch.setattr(client, "OLDEST_VERSION", (99, 0))
    with pytest.raises(UnusableStoreError, match=r"Redis is version \d"):
        check_store(Settings(redis_url=empty_redis.url))
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(UnusableStoreError, match=r"needs 3\.35"):
        check_store(Settings(data_dir=tmp_path))


def overwrite(folder, at, data):
    with (folder / FILE_NAME).open("r+b") as file:
        file.seek(at)
        file.write(data)


def test_a_file_that_cannot_be_written_is_refused(tmp_path):
    check_store(Settings(data_dir=tmp_path))
    overwrite(tmp_path, 18, b"\3")  # The header's own mark, which binds root too.
    with pytest.raises(StoreUnavailableError, match="readonly"):
        check_store(Settings(data_dir=tmp_path))


@pytest.mark.parametrize("deep", [False, True])
def test_damage_fails_the_check_at_the_latest_once_it_is_met(tmp_path, deep):
    with closing(sqlite_store(tmp_path)) as store:
        for number in range(200):
            store.lines.offer(str(number), StoredLine("AS-h" * 50, 1))
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        [(root,)] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'lines'")
        [(last,)] = database.execute("PRAGMA page_count")
    overwrite(tmp_path, ((last if deep else root) - 1) * 4096, b"x" * 4096)
    with closing(sqlite_store(tmp_path)) as store:
        if deep:
            with pytest.raises(StoreUnavailableError):
                list(map(store.lines.discard, map(str, range(200))))
        with pytest.raises(StoreUnavailableError, match="damaged"):
            store.check()
