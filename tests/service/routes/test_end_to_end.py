"""Searches and jobs over real HTTP, through gunicorn and each back end's own workers."""

import random
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client.parser import text_string_to_metric_families

from freecell import Rules, deal
from freecell.notation import replay
from freecell.wire.moves import read_moves
from tests.support.contract import assert_fits_exactly, problem
from tests.support.positions import DATA, mid_game_rows
from tests.support.processes import eventually

WON = {"C": 13, "D": 13, "H": 13, "S": 13}
SLOW = {"deal": 10692, "effort": "best", "time_limit": 120, "wait": 0, "rules": {"autoplay": "off"}}


def ask(service, kind, **body):
    response = service.post(f"/v1/{kind}", {"wait": 25} | body)
    assert response.status_code == 200, response.text
    return response.json()


def start_slow_job(service, number):
    response = service.post("/v1/solve", SLOW | {"time_limit": 120 - number})
    assert response.status_code == 202
    return response.headers["Location"]


def first_row(kind):
    return next(row for row in mid_game_rows() if row["kind"] == kind)


def sample(service, name, **labels):
    families = text_string_to_metric_families(service.get("/metrics").text)
    found = (s for family in families for s in family.samples if s.name == f"freecell_{name}")
    return sum(s.value for s in found if labels.items() <= s.labels.items())


def test_a_solution_replays_to_a_win_as_objects_and_as_notation(service):
    answer = ask(service, "solve", deal=617)
    assert answer["verdict"] == "solvable"
    assert answer["length"] == len(answer["moves"])
    assert replay(deal(617), read_moves(answer["moves"])).position.won
    assert replay(deal(617), answer["notation"]).position.won


def test_every_verdict_is_a_200(service):
    assert ask(service, "solve", deal=11982)["verdict"] == "unsolvable"
    assert ask(service, "hint", deal=781948, time_limit=1e-9)["verdict"] == "unknown"
    assert ask(service, "hint", deal=781948)["verdict"] == "unsolvable"


@pytest.mark.parametrize(
    "rules",
    [{}, {"autoplay": "off"}, {"game": "eight_off"}, {"autoplay": "all", "runs": "linear"}],
    ids=str,
)
def test_hints_and_rescues_win_after_one_search_however_the_columns_are_ordered(service, rules):
    rng = random.Random(3)
    answer = ask(service, "hint", deal=24, rules=rules)
    while left := answer["moves_left"]:
        position = answer["position_after"]
        rng.shuffle(position["columns"])
        rng.shuffle(position["cells"])
        answer = ask(
            service, rng.choice(["hint", "hint", "rescue"]), position=position, rules=rules
        )
        assert answer["search"]["cached"]
        assert answer["moves_left"] < left or answer.get("available") is False
    assert answer["position_after"]["foundations"] == WON


def test_nothing_leaks_from_one_set_of_rules_to_another(service):
    board = (DATA / "won-only-by-take-back.txt").read_text(encoding="utf-8")
    verdicts = [
        ask(service, "hint", position=board, rules={"take_back": allowed})["verdict"]
        for allowed in (False, True, False)
    ]
    assert verdicts == ["unsolvable", "solvable", "unsolvable"]


def test_a_lost_game_is_told_the_way_back_and_its_losing_move(service):
    row = first_row("lost_deep")
    game = {"deal": row["deal"], "history": row["history"]}
    rescue = ask(service, "rescue", **game, lang="ru")
    assert rescue["available"] is False
    assert rescue["moves"] == []
    assert rescue["undo"]["count"] == row["undo"]
    assert "ход" in rescue["undo"]["text"]
    comeback = rescue["undo"]["rescue"]
    assert len(comeback["moves"]) == 5
    assert comeback["moves"][0] == rescue["undo"]["better_move"]
    assert comeback["summary"].startswith("За 5 ходов")
    assert ask(service, "review", **game)["lost_at"] == len(row["history"]) - row["undo"]


def test_options_reach_the_worker(service):
    assert len(ask(service, "rescue", deal=31, count=3)["moves"]) == 3
    by_hand = ask(service, "rescue", deal=2, rules={"autoplay": "off"}, count_harmless=False)
    assert len(by_hand["moves"]) > 5
    singles = ask(service, "solve", deal=32, single_cards=True)["moves"]
    assert {len(move["cards"]) for move in singles} == {1}
    ambiguous = (DATA / "forms/bad-06-rows-or-columns.txt").read_text(encoding="utf-8")
    rows, columns = (
        ask(service, "hint", position=ambiguous, layout=layout, effort="fast")["position"]
        for layout in ("rows", "columns")
    )
    assert rows != columns


def test_every_answer_fits_the_openapi_document_exactly(service):
    document = service.get("/openapi.json").json()
    assert document["openapi"].startswith("3.1")
    rows = [first_row("ordinary"), first_row("lost_deep")]
    games = [{"deal": row["deal"], "history": row["history"]} for row in rows]
    names = {"solve": "Solution", "hint": "Hint", "rescue": "Rescue", "analyze": "Analysis"}
    for kind, name in (names | {"review": "Review", "rate": "Rating"}).items():
        for game in games:
            assert_fits_exactly(document, name, ask(service, kind, **game))
    daily = service.get("/v1/daily").json()
    day = f"/v1/daily/{daily['date']}"
    win = {"moves": ask(service, "solve", deal=daily["deal"])["moves"], "elapsed_ms": 9000}
    job = service.post("/v1/hint", {"deal": 77, "wait": 0}).json()
    for name, body in [
        ("Daily", daily),
        ("Receipt", service.post(f"{day}/results", {"player": "a", **win}).json()),
        ("Statistics", service.get(f"{day}/stats").json()),
        ("Inspection", service.post("/v1/inspect", games[0]).json()),
        ("Verification", service.post("/v1/verify", {"deal": 1, "moves": "1a"}).json()),
        ("Deal", service.get("/v1/deals/1").json()),
        ("RandomDeal", service.get("/v1/deals/random").json()),
        ("Job", job),
        ("Job", service.ended_job(job["id"])),
    ]:
        assert_fits_exactly(document, name, body)


def test_a_job_that_outlasts_its_wait_is_fetched_in_the_language_asked_for(service):
    accepted = service.post("/v1/hint", {"deal": 41, "wait": 0, "lang": "ru"})
    job = accepted.json()
    assert accepted.status_code == 202
    assert job["kind"] == "hint"
    assert job["state"] == "queued"
    assert accepted.headers["Location"] == f"/v1/jobs/{job['id']}"
    assert len(job["id"]) == 32
    done = service.ended_job(job["id"])
    assert done["result"]["move"] == ask(service, "hint", deal=41, lang="ru")["move"]
    english = service.get(accepted.headers["Location"] + "?lang=en").json()
    assert english["result"]["move"] == ask(service, "hint", deal=41)["move"]
    assert service.delete(accepted.headers["Location"]).json() == done


def test_long_searches_do_not_starve_hints_and_can_be_cancelled(service):
    slow = [start_slow_job(service, number) for number in range(6)]
    eventually(lambda: service.get(slow[0]).json()["state"] == "running")
    assert ask(service, "hint", deal=58)["verdict"] == "solvable"
    assert sample(service, "queue_depth", queue="batch") >= 4
    assert sample(service, "oldest_job_age_seconds", queue="batch") > 0
    for location in reversed(slow):
        assert service.delete(location).json()["state"] == "cancelled"
    assert ask(service, "solve", deal=59, effort="best", time_limit=0.2)["search"]["positions"]
    assert service.get(slow[0]).json()["error"]["code"] == "job_cancelled"


def test_an_unknown_job_is_404(service):
    for method in ("GET", "DELETE"):
        problem(service.request(method, "/v1/jobs/" + "0" * 32), 404, "job_not_found")


def test_retries_with_one_key_and_body_share_one_job(service):
    def send(key, **changes):
        return service.post("/v1/solve", SLOW | changes, headers={"Idempotency-Key": key})

    with ThreadPoolExecutor(4) as pool:
        [same] = {response.json()["id"] for response in pool.map(send, ["k"] * 4)}
    others = {send("other").json()["id"], send("k", time_limit=119).json()["id"]}
    assert len({same} | others) == 3
    for job_id in (same, *others):
        service.delete(f"/v1/jobs/{job_id}")
    problem(send("k"), 409, "job_cancelled")


def test_a_retry_after_the_answer_gets_the_same_answer(service):
    first, second = (
        service.post("/v1/hint", {"deal": 63, "wait": 25}, headers={"Idempotency-Key": "k"}).json()
        for _ in range(2)
    )
    assert first == second
    assert not first["search"]["cached"]


def test_one_request_id_runs_from_the_api_to_the_worker(service):
    response = service.post("/v1/hint", {"deal": 64, "wait": 25}, headers={"X-Request-ID": "r-64"})
    assert response.headers["X-Request-ID"] == "r-64"

    def logged(process):
        return {line["message"] for line in process.log() if line.get("request_id") == "r-64"}

    eventually(lambda: "Request" in logged(service.api))
    eventually(lambda: "Job ended" in logged(service.workers[0] if service.redis else service.api))
    assert not service.redis or "Job ended" not in logged(service.api)


def test_metrics_count_what_the_api_and_the_workers_did(service):
    for _ in range(3):
        ask(service, "rate", deal=1, rules={"game": "bakers_game", "cells": 0})
    assert service.get("/readyz").json() == {"status": "ok"}
    asked = sample(service, "requests_total", route="/v1/rate", method="POST", status="200")
    assert asked >= 3
    eventually(lambda: sample(service, "verdicts_total", kind="rate") == asked)
    eventually(lambda: sample(service, "search_seconds_bucket", kind="rate", le="+Inf") == asked)
    ask(service, "hint", deal=65)
    hits = sample(service, "stored_lines_total", outcome="hit")
    ask(service, "hint", deal=65)
    assert sample(service, "stored_lines_total", outcome="hit") == hits + 1
    assert sample(service, "live_workers", queue="interactive") == sample(service, "store_up") == 1


def test_a_deal_takes_its_rules_from_the_query(service):
    answer = service.get("/v1/deals/1?game=eight_off&cells=6&take_back=true&autoplay=off").json()
    assert answer["rules"] == {
        "game": "eight_off",
        "cells": 6,
        "take_back": True,
        "autoplay": "off",
        "runs": "standard",
        "columns": 8,
        "build": "suit",
        "empty_columns": "kings",
        "dealt_to_cells": 4,
        "autoplay_at_start": True,
    }
    assert answer["position"]["cells"] == list(deal(1, Rules("eight_off", cells=6)).cells)


def test_what_gunicorn_refuses_is_problem_json_too(service):
    problem(service.get("/v1/deals/" + "1" * 5000), 414, "malformed_request")
    problem(service.get("/healthz", headers={"X-Long": "a" * 9000}), 431, "malformed_request")


def test_an_oversized_body_is_refused_even_if_its_start_is_valid(service):
    chunks = [b'{"deal": 1}', *[b" " * 65536] * 16]
    problem(service.post("/v1/inspect", data=iter(chunks)), 413, "body_too_large")
    assert service.post("/v1/inspect", data=iter(chunks[:-1])).ok


def test_a_half_sent_body_holds_up_nobody_else(service):
    with socket.create_connection(("127.0.0.1", service.api.port)) as slow:
        slow.sendall(b"POST /v1/inspect HTTP/1.1\r\nHost: x\r\nContent-Length: 10\r\n\r\n{")
        for _ in range(5):
            assert service.post("/v1/inspect", {"deal": 1}).ok
        slow.sendall(b'"deal":1}')
        assert slow.recv(12) == b"HTTP/1.1 200"


def test_malformed_chunks_are_the_callers_fault(service):
    with socket.create_connection(("127.0.0.1", service.api.port)) as sender:
        sender.sendall(
            b"POST /v1/hint HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nz\r\n"
        )
        assert sender.recv(12) == b"HTTP/1.1 400"
