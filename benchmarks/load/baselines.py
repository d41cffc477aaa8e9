"""What the service is compared with: an empty route, and a job that does nothing.

Each command is the product's own server, with only its application changed.
"""

from typing import Final

import click
from flask import Flask, Response

from service.http.request import backend
from service.http.responses import respond_or_accept
from service.server import Server
from worker.jobs.payloads import MakeDaily
from worker.jobs.records import Caller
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
    """Ask a worker for today's deal. Once the deal exists, that is one read of the store."""
    return respond_or_accept(
        backend().jobs.run(
            MakeDaily(backend().dates.today(), "main", overdue=True), Caller(wait=10)
        )
    )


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


if __name__ == "__main__":
    main()
