"""What callers add to the store for ever is bounded, and the operator can prune it."""

from dataclasses import replace
from datetime import date

import pytest
from click.testing import CliRunner

from service.http import rates
from service.main import main
from service.routes.daily import WIN_OF_DEAL_1
from tests.support.contract import problem
from tests.support.in_process import Clock, in_process

KEYS = {"public_keys": ("page",), "api_keys": ("server",), "trusted_proxies": 1}


@pytest.fixture
def clock():
    return Clock("2027-03-01T12:00:00Z")


@pytest.fixture
def api(settings, clock):
    with in_process(replace(settings, days_ahead=0, stock_size=0, **KEYS), clock) as started:
        yield started


def win(api, player, address="10.0.0.1", key="page", day="2027-03-01"):
    body = {"player": player, "moves": WIN_OF_DEAL_1, "elapsed_ms": 60_000}
    headers = {"Authorization": f"Bearer {key}", "X-Forwarded-For": address}
    return api.post(f"/v1/daily/{day}/results?track=example", body, headers=headers)


def test_an_address_adds_only_so_many_results(api, monkeypatch):
    monkeypatch.setattr(rates, "RESULTS_BY_ADDRESS", 3)
    assert [win(api, player).status_code for player in "aaabc"] == [200] * 5
    refusal = problem(win(api, "d"), 429, "rate_limited")
    assert "too many results" in refusal["detail"]
    assert refusal["retry_after"] > 3600
    assert win(api, "a").json["stats"]["players"] == 3
    assert win(api, "d", "10.0.0.2").json["accepted"]
    assert all(win(api, player, key="server").json["accepted"] for player in "efghi")


def test_the_example_track_forgets_all_before_yesterday(api, clock):
    for day in "2027-03-01", "2027-03-02", "2027-03-03":
        clock.set(f"{day}T12:00:00Z")
        assert win(api, "ann", day=day).json["accepted"]
        assert api.get("/v1/daily", headers={"Authorization": "Bearer page"}).status_code == 200
        api.backend.schedule()
    days = [(day.day, track) for day, track in api.store.dailies.all_days()]
    assert days == [(2, "example"), (3, "example"), (1, "main"), (2, "main"), (3, "main")]
    assert list(api.store.results.of_day(date(2027, 3, 1), "example")) == []


def prune(settings, before):
    where = {"FREECELL_REDIS_URL": settings.redis_url, "FREECELL_DATA_DIR": str(settings.data_dir)}
    return CliRunner().invoke(main, ["prune", "--before", before], env=where)


def players_of(api, day):
    path = f"/v1/daily/{day}/stats?track=example"
    return api.get(path, headers={"Authorization": "Bearer page"}).json["players"]


@pytest.fixture
def two_days(api, clock, monkeypatch):
    """Three results for 1 March and three for 2 March, which is today for the command too."""
    monkeypatch.setattr("service.main.utc_now", clock)
    for day in "2027-03-01", "2027-03-02":
        clock.set(f"{day}T12:00:00Z")
        for player in "abc":
            win(api, player, day=day)


@pytest.mark.usefixtures("two_days")
def test_prune_deletes_the_results_of_earlier_days_and_keeps_their_deals(api, settings):
    assert prune(settings, "2027-03-02").stderr == "Deleted: results 3\n"
    assert players_of(api, "2027-03-01") == 0
    assert players_of(api, "2027-03-02") == 3


@pytest.mark.usefixtures("two_days")
@pytest.mark.parametrize("before", ["2027-03-03", "2072-03-02"])
def test_prune_refuses_a_date_in_the_future_and_deletes_nothing(api, settings, before):
    result = prune(settings, before)
    assert result.exit_code == 2
    assert "today's results. Give 2027-03-02 or an earlier date" in result.stderr
    assert players_of(api, "2027-03-01") == 3
    assert players_of(api, "2027-03-02") == 3
