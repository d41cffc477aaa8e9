"""For every test: no silent skips, the same random examples in each run, and no shared cache."""

import os
import secrets

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_cache_folder(tmp_path_factory, monkeypatch):
    """The command stores winning lines in the user's cache folder. Each test gets an empty one."""
    folder = tmp_path_factory.getbasetemp() / "caches" / secrets.token_hex(8)
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))


def _reason(report):
    return report.longrepr[2].removeprefix("Skipped: ")


def _fail_if_skipped_in_ci(report):
    in_ci = os.environ.get("CI", "").lower() not in ("", "0", "false")
    if in_ci and report.skipped and not hasattr(report, "wasxfail"):
        report.longrepr = f"In CI a skip is a failure: {_reason(report)}"
        report.outcome = "failed"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped_in_ci((yield))


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if skipped:
        terminalreporter.section(f"{len(skipped)} TESTS WERE SKIPPED", "!", red=True, bold=True)
        for file, reason in sorted({(report.fspath, _reason(report)) for report in skipped}):
            terminalreporter.line(f"{file}: {reason}", red=True)
