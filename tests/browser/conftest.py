import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import DESKTOP, Visitor
from tests.support.deployment import Deployment
from tests.support.processes import PATIENCE

BROWSERS = ["chromium", "chromium-browser", "google-chrome"]

expect.set_options(timeout=PATIENCE * 1000)


# Not for the session: Playwright keeps an event loop running, which other tests must not meet.
@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("CHROMIUM IS MISSING: sudo apt-get install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("service"), "embedded") as deployment:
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
