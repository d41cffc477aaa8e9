"""Keys, CORS, rate limits, and the pages' policy."""

import logging
import re
from dataclasses import replace
from urllib.parse import urljoin

import pytest

from service.http.rates import limits
from service.server import is_loopback
from tests.support.contract import problem
from tests.support.in_process import in_process
from tests.support.processes import free_port
from worker.jobs.policy import SEARCH_POINTS
from worker.process.logs import JsonFormatter
from worker.process.settings import Settings

GAME = "https://game.example"


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def test_with_keys_the_api_needs_one_and_probes_and_pages_do_not(make_api):
    api = make_api(api_keys=("first", "second"), admin_key="boss")
    for headers in ({}, bearer("firs"), bearer("ключ".encode().decode("latin-1")), bearer("")):
        refusal = api.get("/v1/deals/1", headers=headers)
        problem(refusal, 401, "key_required")
        assert refusal.headers["WWW-Authenticate"] == "Bearer"
    for key in ("first", "second", "boss"):
        assert api.get("/v1/deals/1", headers=bearer(key)).status_code == 200
    for path in ("/healthz", "/metrics", "/openapi.json"):
        assert api.get(path).status_code == 200
    assert api.post("/v1/hint", {"lang": "ru"}).json["title"] == "Нужен ключ"


def test_only_the_admin_key_opens_the_calendar(make_api):
    api = make_api(api_keys=("player",), admin_key="boss")
    problem(api.get("/v1/daily/calendar", headers=bearer("player")), 401, "admin_key_required")
    assert api.get("/v1/daily/calendar", headers=bearer("boss")).json["days"] == []


def test_without_an_admin_key_the_calendar_is_closed(api):
    for headers in ({}, bearer(""), bearer("None"), bearer("admin")):
        problem(api.get("/v1/daily/calendar", headers=headers), 401, "admin_key_required")


def test_a_public_key_opens_what_a_player_may_have_for_nothing(make_api):
    api = make_api(public_keys=("page",), admin_key="boss", daily_pattern=("easy",) * 7)
    client, page = api.app.test_client(), bearer("page")
    problem(api.post("/v1/solve", {"deal": 1}), 401, "key_required")
    for route in ("solve", "rescue", "analyze", "review", "rate"):
        problem(api.post(f"/v1/{route}", {"deal": 1}, headers=page), 403, "not_for_this_key")
    for method, path in [("GET", "calendar"), ("PUT", "2040-01-01"), ("DELETE", "2040-01-01")]:
        refusal = client.open(f"/v1/daily/{path}", method=method, headers=page)
        problem(refusal, 403, "not_for_this_key")
    for route, more in [("hint", {}), ("inspect", {}), ("verify", {"moves": "1a"})]:
        assert api.post(f"/v1/{route}", {"deal": 1} | more, headers=page).status_code == 200
    today = api.get("/v1/daily", headers=page)
    assert today.headers["Cache-Control"].startswith("private")
    for path in ("deals/1", "deals/random", f"daily/{today.json['date']}/stats"):
        assert api.get(f"/v1/{path}", headers=page).status_code == 200


def test_a_public_key_reaches_only_the_jobs_of_its_routes(make_api):
    api = make_api(working=False, api_keys=("server",), public_keys=("page",))
    page, now = bearer("page"), {"deal": 1, "wait": 0}
    bought = api.post("/v1/rescue", now, headers=bearer("server")).location
    for method in ("GET", "DELETE"):
        refusal = api.app.test_client().open(bought, method=method, headers=page)
        problem(refusal, 403, "not_for_this_key")
    assert api.get(bought, headers=bearer("server")).json["state"] == "queued"
    for own in (
        api.post("/v1/hint", now, headers=page),
        api.get("/v1/deals/random?wait=0", headers=page),
    ):
        assert api.get(own.location, headers=page).json["state"] == "queued"


def test_the_public_routes_can_be_changed(make_api):
    api = make_api(public_keys=("page",), public_routes=("rate",))
    assert api.post("/v1/rate", {"deal": 1}, headers=bearer("page")).status_code == 200
    problem(api.post("/v1/hint", {"deal": 1}, headers=bearer("page")), 403, "not_for_this_key")


def test_callers_with_other_keys_do_not_share_idempotent_jobs(make_api):
    api = make_api(working=False, api_keys=("a", "b"))
    first, second = (
        api.post("/v1/hint", {"deal": 1, "wait": 0}, headers={"Idempotency-Key": "1"} | bearer(key))
        for key in "ab"
    )
    assert first.json["id"] != second.json["id"]


def test_the_log_holds_no_key_and_none_of_a_callers_text(make_api, caplog):
    caplog.set_level(logging.DEBUG)
    caplog.handler.setFormatter(JsonFormatter())
    api = make_api(api_keys=("hunter2",))
    api.get("/v1/deals/1", headers=bearer("hunter2"))
    api.get("/v1/hunter3?key=hunter4", headers=bearer("hunter5") | {"X-Request-ID": "hunter 6"})
    assert '"key":"key1"' in caplog.text
    assert '"status":401' in caplog.text
    assert "hunter" not in caplog.text


def test_a_listed_origin_may_read_answers_and_errors_and_its_preflight_needs_no_key(make_api):
    api = make_api(api_keys=("k",), cors_origins=(GAME,), rate_by_key=2)
    asking = {
        "Origin": GAME,
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,content-type,idempotency-key",
    }
    preflight = api.app.test_client().options("/v1/hint", headers=asking)
    assert preflight.status_code == 200
    assert "authorization" in preflight.headers["Access-Control-Allow-Headers"].lower()
    answers = [preflight, api.get("/v1/deals/1", headers={"Origin": GAME})] + [
        api.get(f"/v1/deals/{number}", headers={"Origin": GAME} | bearer("k"))
        for number in (1, 0, 1)
    ]
    assert [answer.status_code for answer in answers] == [200, 401, 200, 422, 429]
    for answer in answers:
        assert answer.headers["Access-Control-Allow-Origin"] == GAME
    assert "Retry-After" in answers[-1].headers["Access-Control-Expose-Headers"]


@pytest.mark.parametrize("origin", [f"{GAME}.evil.example", "https://gameXexample", "null"])
def test_other_origins_are_not_allowed(make_api, origin):
    headers = make_api(cors_origins=(GAME,)).get("/healthz", headers={"Origin": origin}).headers
    assert "Access-Control-Allow-Origin" not in headers
    assert headers["Vary"] == "Origin"


def test_an_origin_is_never_read_as_a_pattern(make_api):
    api = make_api(cors_origins=("http://[::1]:3000",))
    for origin, allowed in [("http://[::1]:3000", True), ("http://1:3000", False)]:
        headers = api.get("/healthz", headers={"Origin": origin}).headers
        assert headers.get("Access-Control-Allow-Origin") == (origin if allowed else None)


@pytest.mark.parametrize(
    ("proxies", "sent", "prefix"), [(2, "/cards/", "/cards"), (0, "/cards", ""), (1, "//x.org", "")]
)
def test_a_trusted_proxy_may_put_the_service_under_a_path(make_api, proxies, sent, prefix):
    api, headers = make_api(working=False, trusted_proxies=proxies), {"X-Forwarded-Prefix": sent}
    accepted = api.post("/v1/hint", {"deal": 1, "wait": 0}, headers=headers)
    assert accepted.location == f"{prefix}/v1/jobs/{accepted.json['id']}"
    assert api.get("/openapi.json", headers=headers).json["servers"] == [{"url": prefix or "/"}]
    assert urljoin(f"{prefix}/docs/", api.get("/docs/").location) == f"{prefix}/docs"


def test_a_search_costs_more_than_a_look_up_and_probes_are_free(settings):
    with in_process(replace(settings, rate_by_address=SEARCH_POINTS + 2), working=False) as api:
        assert api.post("/v1/hint", {"deal": 1, "wait": 0}).status_code == 202
        assert [api.get("/v1/deals/1").status_code for _ in range(2)] == [200, 200]
        refusal = problem(api.get("/v1/deals/1"), 429, "rate_limited")
        assert 1 <= refusal["retry_after"] <= 60
        assert api.get("/healthz").status_code == 200
        assert api.get("/v1/deals/1", environ_base={"REMOTE_ADDR": "10.0.0.2"}).status_code == 200


def test_each_key_has_its_own_quota_from_any_address(make_api):
    api = make_api(api_keys=("a", "b"), rate_by_key=1)
    statuses = [
        api.get("/v1/deals/1", headers=bearer(key), environ_base={"REMOTE_ADDR": f"10.0.0.{n}"})
        for n, key in enumerate("aba")
    ]
    assert [answer.status_code for answer in statuses] == [200, 200, 429]


@pytest.mark.parametrize(
    ("proxies", "forwarded", "second_status"),
    [
        (0, ["1.1.1.1", "2.2.2.2"], 429),
        (1, ["1.1.1.1", "2.2.2.2"], 200),
        (1, ["1.1.1.1, 3.3.3.3", "2.2.2.2, 3.3.3.3"], 429),
        (1, ["2001:db8::1", "2001:db8::2"], 429),
        (1, ["1.1.1.1:5000", "1.1.1.1:5001"], 429),
        (1, ["[2001:db8::1]:5000", "[2001:db8::1]"], 429),
        (1, ["::ffff:1.1.1.1", "::ffff:2.2.2.2"], 200),
    ],
)
def test_only_trusted_proxies_may_name_the_caller(make_api, proxies, forwarded, second_status):
    api = make_api(trusted_proxies=proxies, rate_by_address=1)
    answers = [api.get("/v1/deals/1", headers={"X-Forwarded-For": sent}) for sent in forwarded]
    assert [answer.status_code for answer in answers] == [200, second_status]


def test_only_a_server_that_others_can_reach_is_limited_by_default():
    assert limits(Settings(), loopback_only=True) == (0, 0)
    assert all(limits(Settings(), loopback_only=False))
    assert all(limits(Settings(trusted_proxies=1), loopback_only=True))
    hosts = ["127.0.0.1", "::1", "[::1]", "localhost", "0.0.0.0", "api.example"]
    assert list(filter(is_loopback, hosts)) == hosts[:4]


def test_without_its_store_the_service_still_answers_what_it_can(make_api):
    api = make_api(working=False, redis_url=f"redis://127.0.0.1:{free_port()}", rate_by_address=99)
    for response in (api.post("/v1/hint", {"deal": 1}), api.get("/v1/daily"), api.get("/readyz")):
        problem(response, 503, "store_unavailable")
    assert api.post("/v1/inspect", {"deal": 1}).status_code == 200
    assert api.get("/v1/deals/random?solvable=false").status_code == 200
    assert "freecell_store_up 0" in api.get("/metrics").text


def test_the_docs_page_loads_only_what_the_service_serves(api):
    with api.get("/docs") as page:
        assert "script-src 'self';" in page.headers["Content-Security-Policy"]
        assets = re.findall(r'(?:src|href)="([^"]+)"', page.text)
    assert assets
    for asset in assets:
        with api.get(f"/{asset}") as response:
            assert response.status_code == 200


def test_the_game_page_allows_nothing_inline(api):
    with api.get("/") as page:
        policy = page.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy
