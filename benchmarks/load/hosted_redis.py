"""The limits of a hosted Redis: little memory, few connections, and failovers."""

import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import Any, Final

from redis import Redis

from benchmarks.load.fairness import LONGEST_GAME
from benchmarks.load.report import Plan, Row
from benchmarks.load.servers import DEFAULT_SIZES, deployed, scratch_folder
from freecell import deal, solve
from freecell.notation import write_moves
from tests.faults.failover import with_replica
from tests.support.processes import eventually

IDLE_SECONDS: Final = 30


def small_redis(back_end: str, _: Plan) -> Iterator[Row]:
    if back_end != "redis":
        return
    with deployed(back_end, redis={"maxmemory": "16mb"}) as service:
        daily = service.get("/v1/daily").json()
        win = {"moves": write_moves(solve(deal(daily["deal"])).turns), "elapsed_ms": 60_000}
        statuses, jobs = Counter[int](), []
        for number in range(1, 101):
            move = service.post("/v1/hint", {"deal": number, "effort": "fast"}).json()["move"]
            longest = {"history": LONGEST_GAME, "rules": {"autoplay": "off"}}
            for game in (longest, {"history": [move | {"note": "x" * 900_000}]}):
                body = {"deal": number, "wait": 0, **game}
                jobs.append(service.post("/v1/review", body).json()["id"])
            statuses[service.post("/v1/hint", {"deal": 1000 + number}).status_code] += 1
            result = win | {"player": str(number)}
            statuses[service.post(f"/v1/daily/{daily['date']}/results", result).status_code] += 1
        states = Counter(service.ended_job(job_id)["state"] for job_id in jobs)
        statuses[service.post("/v1/hint", {"deal": 2000}).status_code] += 1
        used = service.redis.call("INFO")["used_memory"] / 2**20
    yield Row(
        "Hints and daily results, while 100 longest and 100 padded reviews go into 16 MB",
        f"{dict(statuses)}; the reviews {dict(states)}; {used:.1f} MB used",
        "all 200",
        statuses.keys() == {200},
    )


def connections(back_end: str, _: Plan) -> Iterator[Row]:
    if back_end != "redis":
        return
    limits = {"redis": {"maxclients": 40}, "reach": lambda redis: f"{redis.url}?max_connections=5"}
    with deployed(back_end, **limits) as service:
        statuses = _burst(service, range(1, 101))
        before = service.redis.call("INFO")["connected_clients"] - 1
        service.add_worker("--queue=interactive")
        refused = service.redis.call("INFO")["rejected_connections"]
    yield Row(
        "100 hints at once with `maxclients 40` and `max_connections=5`, and then a new worker",
        f"{dict(statuses)}; {before} connections before that worker; {refused} refused",
        "all answered, and no connection refused",
        statuses == {200: 100} and not refused,
    )
    with deployed(back_end, days_ahead=2) as service:
        _burst(service, range(1, 21))
        eventually(lambda: "freecell_daily_days_ready 2" in service.get("/metrics").text)
        time.sleep(2)
        commands = _commands_by_origin(service.redis.url)
    in_scripts = commands.pop("lua", 0) / IDLE_SECONDS
    sent = commands.total() / IDLE_SECONDS
    yield Row("Commands a second when idle", f"{sent:.0f}, and {in_scripts:.0f} in scripts")


def failover(back_end: str, _: Plan) -> Iterator[Row]:
    if back_end == "redis":
        yield _failover(frozen=False)
        yield _failover(frozen=True)


def _failover(*, frozen: bool) -> Row:
    with scratch_folder() as folder, with_replica(folder, **DEFAULT_SIZES) as (trial, fail_over):
        _burst(trial.service, range(1000, 1100))  # So that every pool is full of old connections.
        for number in range(100):
            trial.report_win(str(number))
        time.sleep(0.1)  # A frozen primary loses what it has not yet sent to its replica.
        started, deals = time.monotonic(), count(1)
        fail_over(frozen=frozen)

        def hint_status(wait: float) -> int:
            body = {"deal": next(deals), "wait": wait}
            return int(trial.service.post("/v1/hint", body).status_code)

        eventually(lambda: hint_status(0.5) == 200, "a hint")
        seconds = time.monotonic() - started
        later = Counter(hint_status(10) for _ in range(80))
        later += _burst(trial.service, range(2000, 2080))
        lost = 101 - trial.report_win("after")["stats"]["players"]
    return Row(
        f"From {'a frozen primary' if frozen else '`FAILOVER`'} until a new hint",
        f"{seconds:.1f} s; then {dict(later)}; {lost} of 100 results lost",
        "within 10 s, no 503 after that, and none lost",
        seconds <= 10 and 503 not in later and not lost,
    )


def _burst(service: Any, deals: range) -> Counter[int]:
    """The statuses of a hint for each deal, all sent at once."""
    with ThreadPoolExecutor(len(deals)) as pool:
        answers = pool.map(
            lambda number: service.post("/v1/hint", {"deal": number, "wait": 25}), deals
        )
        return Counter(answer.status_code for answer in answers)


def _commands_by_origin(url: str) -> Counter[str]:
    origins: Counter[str] = Counter()
    deadline = time.monotonic() + IDLE_SECONDS
    client: Any = Redis.from_url(url, protocol=2)
    with client, client.monitor() as monitor:
        while time.monotonic() < deadline:
            origins[monitor.next_command()["client_type"]] += 1
    return origins
