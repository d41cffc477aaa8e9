from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, Visitor
from tests.support.browsers import launched
from tests.support.deployment import Deployment
from tests.support.processes import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def browser():
    with launched("chromium") as chromium:
        yield chromium


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Deployment(
        tmp_path_factory.mktemp("service"), "embedded", daily_pattern="easy," * 7
    ) as deployment:
        yield deployment


@pytest.fixture
def new_visitor(browser, service):
    """Makes visitors, each in a fresh profile. An error in any one's console fails the test."""
    visitors = []
    with ExitStack() as stack:

        def make(url=service.url, **options):
            usual = DESKTOP | {"locale": "en-US", "reduced_motion": "reduce"}
            context = stack.enter_context(browser.new_context(**usual | options))
            context.set_default_timeout(PATIENCE * 1000)
            visitors.append(Visitor(context.new_page(), url))
            return visitors[-1]

        yield make
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()


@pytest.fixture
def daily(service):
    """Today's deal, with a `win` of it as the service's moves."""
    today = service.get("/v1/daily").json()
    solution = service.post("/v1/solve", {"deal": today["deal"]}).json()
    return today | {"win": solution["moves"], "auto_before": solution["auto_before"]}
