"""What the service is compared with: an empty route, and a job that does nothing.

Each command is the product's own, with only the application or one kind of job changed.
"""

from typing import Final
from unittest.mock import patch

import click
from flask import Flask, Response

from service.http.request import backend
from service.http.responses import respond_now_or_later
from service.server import Server
from worker.bootstrap import WorkerBackend
from worker.jobs.record import Lane, Order
from worker.main import main as worker_main
from worker.process.startup import start_up

NOTHING: Final = "nothing"


class EmptyServer(Server):
    def load(self) -> Flask:
        app = Flask(__name__)
        app.add_url_rule("/healthz", "empty", lambda: "")
        return app


class ServerOfNothing(Server):
    def load(self) -> Flask:
        app = super().load()
        app.add_url_rule(f"/{NOTHING}", NOTHING, _do_nothing, methods=["POST"])
        return app


def _do_nothing() -> Response:
    return respond_now_or_later(backend().jobs.run(Order(NOTHING, Lane.INTERACTIVE, {}), 10))


@click.group()
def main() -> None:
    """The benchmark starts these itself."""


@main.command()
@click.option("--port", type=int)
def empty(port: int) -> None:
    EmptyServer(start_up(port=port)).run()


@main.command()
@click.option("--port", type=int)
def api(port: int) -> None:
    ServerOfNothing(start_up(port=port)).run()


@main.command()
@click.option("--queue")
def worker(queue: str) -> None:
    usual = WorkerBackend.handlers
    with patch.object(WorkerBackend, "handlers", lambda it: {**usual(it), NOTHING: lambda *_: {}}):
        worker_main([f"--queue={queue}"])


if __name__ == "__main__":
    main()
