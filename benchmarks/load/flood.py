"""Requests at a fixed rate, whether or not answers come. wrk would slow down with the server."""

import asyncio
import re
import time
from collections.abc import Iterator
from typing import Final, NamedTuple, TypeAlias

Link: TypeAlias = tuple[asyncio.StreamReader, asyncio.StreamWriter]

CONNECTIONS: Final = 800
"""Within nginx's usual limit. A request that finds all of them busy waits, and that counts."""

PATIENCE_SECONDS: Final = 60
NO_ANSWER: Final = 0


class Outcome(NamedTuple):
    status: int
    milliseconds: float  # From the moment at which the request was due.
    retry_after: bool = False


def flood(port: int, deals: Iterator[int], rate: float, seconds: float) -> list[Outcome]:
    """Ask for a hint about each of the next deals."""
    return asyncio.run(_Flood(port).run(deals, rate, seconds))


class _Flood:
    def __init__(self, port: int) -> None:
        self._port = port
        self._idle: list[Link] = []
        self._free = asyncio.Semaphore(CONNECTIONS)

    async def run(self, deals: Iterator[int], rate: float, seconds: float) -> list[Outcome]:
        started = time.perf_counter()
        asking = []
        for number in range(round(rate * seconds)):
            due = started + number / rate
            if (early := due - time.perf_counter()) > 0:
                await asyncio.sleep(early)
            asking.append(asyncio.create_task(self._ask(next(deals), due)))
        outcomes = await asyncio.gather(*asking)
        for _, writer in self._idle:
            writer.close()
        return outcomes

    async def _ask(self, deal: int, due: float) -> Outcome:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS), self._free:
                head = await self._exchange(b'{"deal":%d}' % deal)
        except (OSError, asyncio.IncompleteReadError):
            return Outcome(NO_ANSWER, (time.perf_counter() - due) * 1000)
        milliseconds = (time.perf_counter() - due) * 1000
        return Outcome(int(head.split()[1]), milliseconds, b"\nretry-after:" in head)

    async def _exchange(self, body: bytes) -> bytes:
        """The answer's head, in lower case."""
        reader, writer = link = (
            self._idle.pop()
            if self._idle
            else await asyncio.open_connection("127.0.0.1", self._port)
        )
        writer.write(
            b"POST /v1/hint HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: %d\r\n\r\n%s"
            % (len(body), body)
        )
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        [length] = re.findall(rb"\ncontent-length: (\d+)", head)
        await reader.readexactly(int(length))
        if b"\nconnection: close" in head:
            writer.close()
        else:
            self._idle.append(link)
        return head
