import fcntl
import os
import shutil

import pytest

from tests.support.deployment import Deployment
from tests.support.in_process import in_process
from tests.support.js_package import comparable, install_package, offline_coach
from worker.process.settings import Settings


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """A project with the package installed, built once for all of pytest-xdist's processes.

    The lock also keeps two builds from writing to client/dist at the same time.
    """
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    folder, finished = shared / "js-package", shared / "js-package.finished"
    with (shared / "js-package.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not finished.exists():
            shutil.rmtree(folder, ignore_errors=True)  # Another process may have failed halfway.
            folder.mkdir()
            install_package(folder)
            finished.touch()
    return folder / "project"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    settings = {"admin_key": "boss", "daily_pattern": "easy," * 7}
    settings["daily_tracks"] = '{"extra": {"rules": {"take_back": true}}}'
    with Deployment(tmp_path_factory.mktemp("api"), "embedded", **settings) as deployment:
        yield deployment


@pytest.fixture(scope="module")
def offline(project):
    with offline_coach(project) as ask:
        yield ask


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with in_process(Settings(data_dir=tmp_path_factory.mktemp("api"))) as api:
        yield api


@pytest.fixture
def both(offline, server):
    """A function that asks both, asserts that they agree, and returns the offline answer."""

    def ask(route, body):
        answer = offline(route, body)
        assert comparable(answer) == comparable(server.post(f"/v1/{route}", body).json), body
        return answer

    return ask
