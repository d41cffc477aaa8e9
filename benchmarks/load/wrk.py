"""As many requests as a server will take, sent by wrk."""

import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Final, NamedTuple

import click
import orjson

from freecell.wire import Json
from tests.support.processes import eventually

CONNECTIONS: Final = 16
SCRIPT: Final = Path(__file__).with_name("wrk.lua")
FROM_A_STORED_LINE: Final = '"cached":true'
FROM_A_SEARCH: Final = '"cached":false'


class Round(NamedTuple):
    answers: int
    seconds: float

    @property
    def rate(self) -> float:
        return self.answers / self.seconds


class Load:
    """Each round goes on in `bodies` where the last one stopped. No bodies means GET."""

    def __init__(self, url: str, file: Path, bodies: Iterable[Json] = (), expect: str = "") -> None:
        file.write_bytes(b"\n".join(map(orjson.dumps, bodies)) + b"\n")
        self._url = url
        self._file = file
        self._expect = expect
        self.sent = 0

    def warm_up(self, requests: int = 200) -> None:
        eventually(
            lambda: self.run_round(1).answers and self.sent >= requests, f"{self._url} to answer"
        )

    def run_round(self, seconds: int) -> Round:
        """It fails unless every answer is a 200 with the expected text."""
        options = ["-t1", f"-c{CONNECTIONS}", f"-d{seconds}", "--timeout=30", f"-s{SCRIPT}"]
        arguments = [str(self._file), str(self.sent), self._expect]
        finished = subprocess.run(
            ["wrk", *options, self._url, "--", *arguments], capture_output=True, check=True
        )
        report = orjson.loads(finished.stdout.splitlines()[-1])
        if report["wrong"]:
            raise click.ClickException(f"{self._url} did not answer as expected: {report}")
        self.sent += report["sent"]
        return Round(report["right"], report["seconds"])


def new_hints(url: str, folder: Path, first_deal: int) -> Load:
    deals = ({"deal": number} for number in range(first_deal, first_deal + 100_000))
    return Load(f"{url}/v1/hint", folder / "new", deals, FROM_A_SEARCH)
