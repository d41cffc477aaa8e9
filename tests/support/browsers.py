"""The system's own browsers, under Playwright."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

PROGRAMS = {
    "chromium": ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"],
    "firefox": ["firefox-esr", "firefox"],
}


@contextmanager
def launched(name):
    """For a module at most: Playwright runs an event loop, which other tests must not meet."""
    path = next(filter(None, map(shutil.which, PROGRAMS[name])), None)
    if path is None:
        pytest.skip(f"{name.upper()} IS MISSING: sudo apt-get install {PROGRAMS[name][0]}")
    with sync_playwright() as playwright:
        if name == "chromium":
            yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        else:
            still = {"ui.prefersReducedMotion": 1}  # It lets no driver emulate that.
            yield playwright.firefox.launch(
                executable_path=path, channel="moz-firefox", firefox_user_prefs=still
            )
