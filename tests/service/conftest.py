from contextlib import ExitStack

import pytest

from tests.support.fixtures import *  # noqa: F403
from tests.support.in_process import in_process
from worker.process.settings import Settings


@pytest.fixture
def make_api(tmp_path):
    """Makes an embedded application in this process, with the given settings."""
    with ExitStack() as stack:

        def make(working=True, **settings):
            chosen = Settings(**{"data_dir": tmp_path} | settings)
            return stack.enter_context(in_process(chosen, working=working))

        yield make


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with in_process(Settings(data_dir=tmp_path_factory.mktemp("api"))) as shared:
        yield shared
