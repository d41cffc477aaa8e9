"""Starts the service as an operator would: with its default processes, threads and log."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final

from tests.support.deployment import ApiServer, Deployment
from tests.support.nginx_server import NginxServer

BACK_ENDS: Final = ("redis", "embedded")
DEFAULT_SIZES: Final = {"processes": "", "concurrency": ""}
RATE_LIMITED: Final = {"rate_by_address": 10**9}
"""Every request is counted, as on a public address, and none is refused."""


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="freecell-load-") as folder:
        yield Path(folder)


@contextmanager
def deployed(back_end: str, **options: object) -> Iterator[Any]:
    with (
        scratch_folder() as folder,
        Deployment(folder, back_end, **DEFAULT_SIZES | options) as service,
    ):
        yield service


@contextmanager
def second_api(service: Any, baseline: str | None = None, **settings: object) -> Iterator[Any]:
    """Another gunicorn with the same settings and store; `baseline` swaps its application."""
    with scratch_folder() as folder:
        api = ApiServer(folder / "api.log", service.settings | settings)
        if baseline:
            api.command = baseline_command(baseline, f"--port={api.port}")
        try:
            yield api.start()
        finally:
            api.kill()


@contextmanager
def nginx_in_front_of(service: Any) -> Iterator[Any]:
    nginx = NginxServer(service.folder, service.api.port)
    try:
        yield nginx.start()
    finally:
        nginx.kill()


def baseline_command(*arguments: str) -> list[str]:
    return [sys.executable, "-m", "benchmarks.load.baselines", *arguments]
