"""deploy/nginx.conf under a real nginx."""

import socket
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from tests.support.contract import problem
from tests.support.deployment import Deployment
from tests.support.nginx_server import NginxServer
from tests.support.processes import eventually, free_port


@pytest.fixture(scope="module")
def behind(tmp_path_factory):
    folder = tmp_path_factory.mktemp("api")
    with Deployment(folder, "embedded", trusted_proxies=1, threads=4) as deployment:
        yield deployment


@pytest.fixture
def start_nginx(tmp_path):
    with ExitStack() as stack:

        def start(api_port):
            nginx = NginxServer(tmp_path, api_port)
            stack.callback(nginx.kill)
            return nginx.start().client

        yield start


@pytest.fixture
def front(start_nginx, behind):
    return start_nginx(behind.api.port)


def test_answers_and_refusals_pass_through(front):
    solution = front.post("/v1/solve", {"deal": 1, "wait": 25})
    assert solution.json()["verdict"] == "solvable"
    assert solution.headers["Content-Encoding"] == "gzip"
    accepted = front.post("/v1/hint", {"deal": 2, "wait": 0})
    assert front.get(accepted.headers["Location"] + "?wait=25").json()["state"] == "done"
    problem(front.post("/v1/hint", {"deal": 0}), 422, "invalid_deal")


def test_a_caller_cannot_choose_its_address(front, behind):
    front.get("/v1/deals/1", headers={"X-Forwarded-For": "203.0.113.9", "X-Request-ID": "forged"})
    [line] = eventually(
        lambda: [record for record in behind.api.log() if record.get("request_id") == "forged"]
    )
    assert line["address"] == "127.0.0.1"


def test_a_caller_cannot_choose_the_path_in_location(front):
    forged = {"X-Forwarded-Prefix": "/elsewhere", "SCRIPT_NAME": "/v1", "X-Forwarded-Host": "a"}
    accepted = front.post("/v1/hint", {"deal": 3, "wait": 0}, headers=forged)
    assert accepted.headers["Location"] == f"/v1/jobs/{accepted.json()['id']}"


def test_metrics_stay_inside_and_nginx_refuses_in_problem_json(front):
    problem(front.get("/metrics"), 404, "not_found")
    problem(front.get("/" + "a" * 9000), 400, "malformed_request")
    problem(front.get("/", headers={"X-Long": "a" * 9000}), 400, "malformed_request")
    problem(front.request("TRACE", "/"), 405, "method_not_allowed")
    problem(front.post("/v1/hint", data=b" " * 3_000_000), 413, "body_too_large")


def test_half_sent_requests_hold_none_of_the_apis_threads(front):
    with ExitStack() as stack:
        for _ in range(12):
            slow = stack.enter_context(socket.create_connection(front.url[7:].split(":")))
            slow.sendall(b"POST /v1/hint HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{")
        assert front.get("/healthz").ok
        slow.setblocking(False)
        with pytest.raises(BlockingIOError):  # They are still open, not timed out.
            slow.recv(1)


def test_while_the_api_is_down_callers_are_told_to_retry(start_nginx):
    problem(start_nginx(free_port()).post("/v1/hint", {"deal": 1}), 503, "api_unavailable")


def test_nginx_itself_refuses_a_flood_from_one_address_and_lets_another_pass(start_nginx, tmp_path):
    with (
        ThreadPoolExecutor(193) as pool,
        Deployment(tmp_path / "api", "redis", workers=[], threads=600) as service,
    ):
        front = start_nginx(service.api.port)
        asking = [pool.submit(front.post, "/v1/hint", {"deal": 1, "wait": 25}) for _ in range(193)]
        problem(next(as_completed(asking)).result(), 503, "api_unavailable")
        other = HTTPConnection(front.url.removeprefix("http://"), source_address=("127.0.0.2", 0))
        with closing(other):
            other.request("POST", "/v1/hint", '{"deal": 2, "wait": 0}')
            assert other.getresponse().status == 202


def test_its_own_errors_are_in_russian_too(start_nginx):
    front = start_nginx(free_port())
    for options in ({"headers": {"Accept-Language": "ru-RU,en"}}, {"params": {"lang": "ru"}}):
        refusal = problem(front.get("/v1/deals/1", **options), 503, "api_unavailable")
        assert refusal["title"] == "Сервис недоступен"
    assert front.get("/v1/deals/1").json()["title"] == "Service unavailable"


def test_scripts_are_compressed(front):
    for path in ("/static/js/api.js", "/docs/swagger-ui-bundle.js"):
        assert front.get(path).headers["Content-Encoding"] == "gzip"
