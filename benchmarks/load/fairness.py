"""What a few hard, large or identical requests do to everybody else."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from statistics import median
from typing import Any, Final

from benchmarks.load.caller import Caller
from benchmarks.load.report import Plan, Row, percentile
from benchmarks.load.servers import deployed
from freecell import deal, solve
from freecell.notation import write_moves
from freecell.wire import Json
from tests.support.positions import HOPELESS

RARE_DEAL: Final = "/v1/deals/random?game=bakers_game&cells=0&difficulty=easy"
LONGEST_GAME: Final = "1a " + 499 * "ab ba "


def beside_hard_work(back_end: str, _: Plan) -> Iterator[Row]:
    """The first easy hint is sent along with the rest, and more until the searches have ended."""
    with deployed(back_end) as service, ThreadPoolExecutor(216) as pool:
        alone = _result(service, HOPELESS)
        hard = [
            pool.submit(_result, service, HOPELESS | {"time_limit": 5 - number / 10**6})
            for number in range(1, 17)
        ]
        for _number in range(200):
            pool.submit(_rare_deal, service.api.port)
        waits, deals = [], count(1)
        with Caller(service.api.port) as caller:
            while not all(each.done() for each in hard):
                waits.append(caller.new_hint({"deal": next(deals)}).milliseconds)
                time.sleep(0.05)
    first, *waits = waits
    yield Row("An easy hint that is sent along with all the 216 requests", f"{first:.0f} ms")
    yield Row(
        f"{len(waits):,} easy hints beside 16 hopeless searches and 200 rare random deals",
        f"p50 {median(waits):.0f} ms, p99 {percentile(waits, 99):.0f}, worst {max(waits):.0f}",
        "p99 within 100 ms, and the worst within 1,000",
        percentile(waits, 99) <= 100 and max(waits) <= 1000,
    )
    results = [each.result() for each in hard]
    least = {name: min(result["search"][name] for result in results) for name in alone["search"]}
    positions = median(result["search"]["positions"] for result in results)
    yield Row(
        "Those searches, against one alone",
        f"at least {least['milliseconds']:,.0f} ms against {alone['search']['milliseconds']:,.0f};"
        f" {positions / alone['search']['positions']:.2f} of its positions at the median,"
        f" {least['positions'] / alone['search']['positions']:.2f} at the least",
        "the same verdict",
        all(result["verdict"] == alone["verdict"] for result in results),
    )


def _rare_deal(port: int) -> None:
    with Caller(port, "127.0.0.2") as caller:
        caller.send("GET", RARE_DEAL)


def identical_questions(back_end: str, _: Plan) -> Iterator[Row]:
    with deployed(back_end) as service, ThreadPoolExecutor(100) as pool:
        started = time.monotonic()
        results = list(pool.map(lambda _: _result(service, HOPELESS), range(100)))
        seconds = time.monotonic() - started
    searches = len({tuple(result["search"].values()) for result in results})
    measured = f"searches: {searches}; all answered in {seconds:.1f} s"
    yield Row("100 identical hard hints at once", measured, "one search", searches == 1)


def _result(service: Any, body: Json) -> Any:
    answer = service.post("/v1/hint", body).json()
    while answer.get("state") in ("queued", "running"):
        answer = service.get(f"/v1/jobs/{answer['id']}?wait=25").json()
        time.sleep(0.2)  # With many threads busy, it answers at once.
    return answer.get("result", answer)


def expensive_look_ups(back_end: str, plan: Plan) -> Iterator[Row]:
    if back_end != "embedded":  # A look-up uses no store.
        return
    with deployed(back_end) as service, Caller(service.api.port) as caller:
        win = write_moves(solve(deal(1)).turns).split()
        whole = service.post("/v1/review", {"deal": 1, "history": LONGEST_GAME}).json()["moves"]
        moves = [{name: move[name] for name in ("cards", "from", "to")} for move in whole]
        usual = "inspect", {"deal": 1, "history": moves[:20]}
        expensive: dict[str, tuple[str, Json]] = {
            "260,000 empty columns": ("inspect", {"position": {"columns": [[]] * 260_000}}),
            "49,000 empty columns": ("inspect", {"position": {"columns": [[]] * 49_000}}),
            "a column of 99,000 cards": ("inspect", {"position": {"columns": [["AS"] * 99_000]}}),
            "99,000 unknown fields": (
                "inspect",
                {"position": dict.fromkeys(map(str, range(99_000)), 0)},
            ),
            "a board of 9,995 lines": ("inspect", {"position": "x\n" * 9995}),
            "a board of 6,000 cards": ("inspect", {"position": "AS " * 6000}),
            "520,000 empty lines of history": ("inspect", {"deal": 1, "history": "\n" * 520_000}),
            "300,000 moves": ("inspect", {"deal": 1, "history": "ab " * 300_000}),
            "33,000 lines of a move": ("inspect", {"deal": 1, "history": "ab\n" * 33_000}),
            "49,000 moves run together": ("inspect", {"deal": 1, "history": "ab" * 49_000}),
            "9,000 remarks": ("verify", {"deal": 1, "moves": "# Ё\n" * 9000}),
            "999 whole moves": ("inspect", {"deal": 1, "history": whole}),
            "1,997 moves as objects": ("verify", {"deal": 1, "history": moves, "moves": moves[1:]}),
            "1,997 moves as text": (
                "verify",
                {"deal": 1, "history": LONGEST_GAME, "moves": LONGEST_GAME[3:]},
            ),
            "a win that fails late in every reading": (
                "verify",
                {"deal": 1, "moves": " ".join([win[0], *["ab ba"] * 475, *win[1:-1]])},
            ),
        }
        times: dict[str, list[float]] = {name: [] for name in ("usual", *expensive)}
        for _ in range(plan.rounds):
            for name, asked in expensive.items():
                for kind, (route, body) in (("usual", usual), ("usual", usual), (name, asked)):
                    times[kind].append(caller.send("POST", f"/v1/{route}", body).milliseconds)
    baseline = median(times.pop("usual"))
    yield Row("A usual look-up: `inspect` after 20 moves", f"{baseline:.1f} ms")
    for name, milliseconds in times.items():
        ratio = median(milliseconds) / baseline
        yield Row(f"… {name}", f"{ratio:.1f} times", "at most 40", ratio <= 40)
