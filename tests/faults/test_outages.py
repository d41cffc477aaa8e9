"""The store is frozen, down or full: clear refusals, and recovery with no restart."""

import pytest

from tests.faults import failures
from tests.faults.trial import brief, lasting
from tests.support.contract import problem
from tests.support.processes import eventually

RUNNING, WAITING = lasting(1, 2), brief(2)
NEEDS_NO_STORE = [
    ("GET", "/healthz", None),
    ("GET", "/metrics", None),
    ("GET", "/openapi.json", None),
    ("GET", "/v1/deals/617", None),
    ("GET", "/v1/deals/random?solvable=false", None),
    ("POST", "/v1/inspect", {"deal": 1}),
    ("POST", "/v1/verify", {"deal": 1, "moves": "4a"}),
]


@pytest.mark.parametrize(("back_end", "outage"), failures.OUTAGES)
def test_an_outage_is_a_503_and_heals_by_itself(deploy, back_end, outage):
    trial = deploy(back_end, redis={"appendfsync": "always"})
    service = trial.service
    trial.report_win("before")
    running, waiting = trial.start(RUNNING), trial.accept(WAITING)

    with outage(service):
        problem(service.post("/v1/hint", {"deal": 3}), 503, "store_unavailable")
        problem(service.post(*trial.daily_win("during")), 503, "store_unavailable")
        for method, path, body in NEEDS_NO_STORE:
            assert service.request(method, path, json=body).status_code == 200, path
        # No worker can write by now, so the running search ends with nowhere to put its answer.
        eventually(lambda: service.get("/readyz").status_code == 503, "/readyz to fail")
        assert "freecell_store_up 0" in service.get("/metrics").text

    trial.assert_won_once(running, RUNNING)
    trial.assert_won_once(waiting, WAITING)
    trial.assert_works(4)
    assert trial.report_win("during")["stats"]["players"] == 2
    assert all(part.running for part in (service.api, *service.workers))


@pytest.mark.slow
def test_a_service_that_starts_before_redis_waits_for_it(deploy):
    trial = deploy("redis", workers=[])
    service = trial.service
    with failures.redis_down(service):
        worker = service.add_worker("--queue=interactive", wait=False)
        failures.kill_server(service)
        problem(service.get("/readyz"), 503, "store_unavailable")
        worker.wait_until(
            lambda: "broker is unavailable" in worker.output(), "the worker to try Redis"
        )
    trial.assert_works(1)
