"""Starts the system's installed browsers under Playwright."""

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
    """Start the browser, or skip the test if it is not installed.

    Keep it open for one test module at most. Playwright runs an asyncio event loop in this
    thread, and that would break any other module's tests that start a loop of their own.
    """
    path = next(filter(None, map(shutil.which, PROGRAMS[name])), None)
    if path is None:
        pytest.skip(f"{name.upper()} IS MISSING: sudo apt-get install {PROGRAMS[name][0]}")
    with sync_playwright() as playwright:
        if name == "chromium":
            yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        else:
            # Firefox does not let Playwright emulate reduced motion, so set the preference.
            preferences = {"ui.prefersReducedMotion": 1}
            yield playwright.firefox.launch(
                executable_path=path, channel="moz-firefox", firefox_user_prefs=preferences
            )
