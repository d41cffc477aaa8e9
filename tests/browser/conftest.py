"""One server for the session, one browser for each module, and visitors who use them.

Loading the page costs more than most tests' own steps. So a module's tests share one loaded page,
the `visitor` fixture, and only those that need a clean start call `new_visitor()`.
"""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, Visitor
from tests.support.browsers import launched
from tests.support.deployment import Deployment
from tests.support.processes import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)

# No test looks at pixels, and painting them takes about a quarter of the browser's CPU time.
# A transparent page is not painted, but is still laid out and still takes clicks.
SKIP_PAINTING = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("html { opacity: 0 }");
  document.adoptedStyleSheets = [sheet];
}"""


@pytest.fixture(scope="module")
def browser():
    with launched("chromium") as chromium:
        yield chromium


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """The server that the tests share. A test that would break it uses `new_service`."""
    folder = tmp_path_factory.mktemp("service")
    with Deployment(folder, "embedded", daily_pattern="easy," * 7) as deployment:
        yield deployment


def new_profile(browser, **options):
    """A browser context with empty storage and cache. `options` are those of `new_context`."""
    defaults = DESKTOP | {"locale": "en-US", "reduced_motion": "reduce"}
    context = browser.new_context(**defaults | options)
    context.set_default_timeout(PATIENCE * 1000)
    context.add_init_script(SKIP_PAINTING)
    return context


@pytest.fixture
def new_service(tmp_path):
    """Start a server for one test. Its keywords are those of `Deployment`."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(Deployment(tmp_path, "embedded", **options))


@pytest.fixture
def new_visitor(browser, service, new_service):  # noqa: ARG001
    """Make visitors, each in a new profile. An error in any of their consoles fails the test.

    This depends on `new_service` so that the pages close before a test's own server stops.
    Otherwise a page's last request could fail, and that would be an error in its console.
    """
    visitors = []
    with ExitStack() as stack:

        def make(url=service.url, **options):
            context = stack.enter_context(new_profile(browser, **options))
            visitors.append(Visitor(context.new_page(), url))
            return visitors[-1]

        yield make
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture(scope="module")
def shared_visitors(browser, service):
    """Get the module's visitor for a locale, who is made at the first call."""
    visitors = {}
    with ExitStack() as stack:

        def get(locale):
            if locale not in visitors:
                context = stack.enter_context(new_profile(browser, locale=locale))
                visitors[locale] = Visitor(context.new_page(), service.url)
            return visitors[locale]

        yield get


@pytest.fixture
def locale():
    """The browser's language. A module may parametrize it."""
    return "en-US"


@pytest.fixture
def visitor(shared_visitors, locale):
    """A visitor whose page stays loaded between tests. A console error fails the test.

    Storage, routes, dialogs and motion are reset after each test; the page's variables are not.
    Use `new_visitor` to test a first load, to switch the language or the live verdict, to open
    tabs, or to install a clock, a listener or an init script.
    """
    shared = shared_visitors(locale)
    yield shared
    assert shared.reset() == []


@pytest.fixture
def daily(service):
    """Today's deal, with the moves that win it under the key `win`."""
    today = service.get("/v1/daily").json()
    solution = service.post("/v1/solve", {"deal": today["deal"]}).json()
    return today | {"win": solution["moves"], "auto_before": solution["auto_before"]}
