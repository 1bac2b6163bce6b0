"""Opens the class's pages in Chromium."""

import shutil
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from .downloads import RIGHT

CHROMIUM = shutil.which("chromium")
MARKUP = "<img src=x onerror=alert(1)>"
IN_CODE = f"<!--</pre></script>{MARKUP}"
PRINTS = RIGHT.replace("return _VALUES.get(card, 0)", f"print(_VALUES.get(card, 0), {IN_CODE!r})")
AXE_RULES = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@contextmanager
def opened(browser, file):
    """The page may neither raise an error nor fetch anything."""
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda r: r.is_navigation_request() or faults.append(r.url))
    page.goto(file.as_uri())
    yield page
    page.close()
    assert faults == []


def axe_faults(page):
    page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
    found = Axe().run(page, options=AXE_RULES).response["violations"]
    return [(fault["id"], fault["nodes"][0]["html"]) for fault in found]
