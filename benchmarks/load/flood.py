"""Requests at a fixed rate, whether or not answers come. wrk would slow down with the server."""

import asyncio
import re
import time
from collections.abc import Iterator
from typing import Final, NamedTuple, TypeAlias

Connection: TypeAlias = tuple[asyncio.StreamReader, asyncio.StreamWriter]
Request: TypeAlias = tuple[str, str]  # A path, and a body unless it is a GET.

CONNECTIONS: Final = 800
"""A request that finds all of them busy waits, and that counts."""

TIMEOUT_SECONDS: Final = 60
NO_ANSWER: Final = 0


class Outcome(NamedTuple):
    status: int
    milliseconds: float  # From the moment at which the request was due.
    retry_after: bool = False


def flood(port: int, asked: Iterator[Request], rate: float, seconds: float) -> list[Outcome]:
    return asyncio.run(_Flood(port).run(asked, rate, seconds))


class _Flood:
    def __init__(self, port: int) -> None:
        self._port = port
        self._idle: list[Connection] = []
        self._free = asyncio.Semaphore(CONNECTIONS)

    async def run(self, asked: Iterator[Request], rate: float, seconds: float) -> list[Outcome]:
        started = time.perf_counter()
        asking = []
        for number in range(round(rate * seconds)):
            due = started + number / rate
            if (early := due - time.perf_counter()) > 0:
                await asyncio.sleep(early)
            asking.append(asyncio.create_task(self._ask(next(asked), due)))
        outcomes = await asyncio.gather(*asking)
        for _, writer in self._idle:
            writer.close()
        return outcomes

    async def _ask(self, asked: Request, due: float) -> Outcome:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS), self._free:
                head = await self._exchange(*asked)
        except (OSError, asyncio.IncompleteReadError):
            return Outcome(NO_ANSWER, (time.perf_counter() - due) * 1000)
        milliseconds = (time.perf_counter() - due) * 1000
        return Outcome(int(head.split()[1]), milliseconds, b"\nretry-after:" in head)

    async def _exchange(self, path: str, body: str) -> bytes:
        """The answer's head, in lower case."""
        reader, writer = connection = (
            self._idle.pop()
            if self._idle
            else await asyncio.open_connection("127.0.0.1", self._port)
        )
        start = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        writer.write(f"{start}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        [length] = re.findall(rb"\ncontent-length: (\d+)", head)
        await reader.readexactly(int(length))
        if b"\nconnection: close" in head:
            writer.close()
        else:
            self._idle.append(connection)
        return head
