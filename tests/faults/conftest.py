from contextlib import ExitStack

import pytest

from tests.faults.trial import trial
from tests.support.fixtures import back_end, empty_redis, shared_redis  # noqa: F401


@pytest.fixture
def deploy(tmp_path):
    """Starts a service that the test may break, and kills what is left of it afterwards."""
    with ExitStack() as stack:
        yield lambda name, **options: stack.enter_context(trial(tmp_path, name, **options))
