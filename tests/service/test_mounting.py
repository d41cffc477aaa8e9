"""The manual's example of the service inside another Flask app, under a real gunicorn."""

import re
from urllib.parse import urljoin

import pytest
from werkzeug.test import Client

from service.http.proxies import behind_proxies
from service.http.rates import DEFAULT_BY_ADDRESS
from tests.faults.trial import ENDLESS
from tests.support.deployment import Deployment
from tests.support.processes import ROOT
from worker.process.quotas import Quota


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    manual = (ROOT / "docs/deployment.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert len(list(filter(None, example.splitlines()))) == 5
    own_route = "app.add_url_rule('/healthz', 'own', lambda: 'the host')"
    (folder / "host.py").write_text(f"{example}\n{own_route}\n")
    server = f"gunicorn host:app --pythonpath {folder} --bind 127.0.0.1:{{port}} --threads 4"
    with Deployment(folder, "embedded", server=f"{server} --no-control-socket") as deployment:
        yield deployment


def test_both_apps_answer_and_a_job_is_under_the_path(host):
    assert host.get("/healthz").text == "the host"
    location = host.post("/freecell/v1/hint", {"deal": 1, "wait": 0}).headers["Location"]
    assert location.startswith("/freecell/v1/jobs/")
    assert host.get(f"{location}?wait=25").json()["result"]["verdict"] == "solvable"
    assert host.get("/freecell/openapi.json").json()["servers"] == [{"url": "/freecell"}]


@pytest.mark.parametrize("path", ["/freecell", "/freecell/", "/freecell/docs", "/freecell/docs/"])
def test_a_pages_files_are_under_the_path(host, path):
    page = host.get(path)
    links = re.findall(r'(?:src|href)="([^"#]+)"', page.text)
    assert len(links) > 2
    for link in links:
        url = urljoin(page.url, link).removeprefix(host.url)
        assert url.startswith("/freecell/")
        assert host.get(url).ok


def test_rate_limits_are_on(host):
    assert host.post("/freecell/v1/solve", ENDLESS | {"time_limit": 2, "wait": 25}).ok
    with host.store() as store:
        assert store.monitor.charge({Quota("address:127.0.0.1", DEFAULT_BY_ADDRESS).bucket: 0})[0]


@pytest.mark.parametrize("mounted_at", ["/freecell", "/games/freecell"])
def test_a_proxys_prefix_comes_once_before_the_path(mounted_at):
    def app(environ, start_response):
        start_response("200 OK", [])
        return [environ["SCRIPT_NAME"].encode()]

    request = {"base_url": f"http://a{mounted_at}", "headers": {"X-Forwarded-Prefix": "/games"}}
    assert Client(behind_proxies(app, 1)).get("/", **request).text == "/games/freecell"
