"""Fixtures for the conftest.py files of the tests that need a store or a server."""

from contextlib import closing

import pytest

from tests.support.deployment import BACK_ENDS, Deployment
from tests.support.redis_server import RedisServer
from worker.bootstrap import open_store
from worker.process.settings import Settings

__all__ = ["back_end", "empty_redis", "service", "settings", "shared_redis", "store"]


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    server = RedisServer(tmp_path_factory.mktemp("redis"), appendonly="no")
    try:
        yield server.start()
    finally:
        server.kill()


@pytest.fixture
def empty_redis(shared_redis):
    shared_redis.call("FLUSHALL")
    return shared_redis


@pytest.fixture(params=BACK_ENDS)
def back_end(request):
    return request.param


@pytest.fixture
def settings(back_end, request, tmp_path):
    """For an empty store of each back end."""
    if back_end == "redis":
        return Settings(redis_url=request.getfixturevalue("empty_redis").url)
    return Settings(data_dir=tmp_path / "data")


@pytest.fixture
def store(settings):
    with closing(open_store(settings)) as opened:
        yield opened


@pytest.fixture(scope="module", params=BACK_ENDS)
def service(request, tmp_path_factory):
    """A whole deployment of each back end, which a module's tests share and must not break."""
    with Deployment(tmp_path_factory.mktemp("service"), request.param) as deployment:
        yield deployment
