"""Real Chromium, for the tests of the page."""

import os
import shutil
from contextlib import contextmanager

import pytest


def need(what):
    """Skip for want of something, except in CI, which must have it."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {what}")


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or need("Chromium")
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@contextmanager
def tab(browser, **settings):
    """A tab that must end with no script error and no breach of the page's security policy."""
    page, errors = browser.new_page(viewport={"width": 1440, "height": 900}, **settings), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda entry: entry.type == "error" and errors.append(entry.text))
    yield page
    page.close()
    assert errors == []
