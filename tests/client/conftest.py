import pytest

from tests.support.deployment import Deployment
from tests.support.js_package import install_package


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    return install_package(tmp_path_factory.mktemp("package"))


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    settings = {"admin_key": "boss", "daily_pattern": "easy," * 7}
    with Deployment(tmp_path_factory.mktemp("api"), "embedded", **settings) as deployment:
        yield deployment
