import fcntl
import os
import shutil

import pytest

from tests.support.deployment import Deployment
from tests.support.js_package import install_package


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
