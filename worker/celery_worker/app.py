"""The Celery app that both `celery` and `freecell-worker` run."""

import time
from functools import partial
from typing import Any, Final, cast

from celery import Celery

from worker.bootstrap import check_store, connect
from worker.brokers.celery import celery_app
from worker.celery_worker.main_process import MainProcess
from worker.errors import SettingError
from worker.features.scheduler import SCHEDULE_SECONDS
from worker.process.background import log_errors
from worker.process.redis_url import MAIN_PROCESS_CONNECTIONS
from worker.process.settings import Settings
from worker.process.startup import exit_on_plain_errors

SOCKET_TIMEOUT_SECONDS: Final = 5.0  # Longer than the second for which Celery blocks on a queue.

WORKER_CONFIG: Final = {
    "worker_disable_prefetch": True,
    "worker_prefetch_multiplier": 1,
    "worker_pool_start_method": "fork",
    "worker_enable_remote_control": False,
    "worker_lost_wait": 1.0,
    "worker_proc_alive_timeout": 30.0,
    # This has no effect without late acknowledgements, but Celery warns if it is unset.
    "worker_cancel_long_running_tasks_on_connection_loss": True,
    "broker_connection_retry_on_startup": True,
    "broker_channel_error_retry": True,
}


class _Beat:
    """Runs our scheduler alone, for `celery beat`. It keeps no state, so any signal may end it."""

    def __init__(self, settings: Settings, **_: object) -> None:
        self._settings = settings

    def run(self) -> None:
        with exit_on_plain_errors():
            check_store(self._settings)
        with connect(self._settings, connections=MAIN_PROCESS_CONNECTIONS) as backend:
            while True:
                with log_errors():
                    backend.schedule()
                time.sleep(SCHEDULE_SECONDS)


def create_celery_app(settings: Settings) -> Celery:
    if not settings.redis_url:
        raise SettingError(
            "FREECELL_REDIS_URL is not set. Without Redis, freecell-server needs no worker."
        )
    app: Any = celery_app(settings.redis_url, SOCKET_TIMEOUT_SECONDS)
    app.conf.update(WORKER_CONFIG)
    app.Worker = partial(MainProcess, settings, app)
    app.Beat = partial(_Beat, settings)
    return cast(Celery, app)
