"""The page of a trace, in Chromium."""

import shutil

import pytest

from oopdeck.trace.page import page as page_of

from .scripts import SHARED_LIST, traced

playwright = pytest.importorskip("playwright.sync_api")
CHROMIUM = shutil.which("chromium")
MARKUP = "<!--</script><img src=x onerror=alert(1)>"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as running:
        yield running.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a trace's page, which may neither raise an error nor fetch anything."""
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda r: r.is_navigation_request() or faults.append(r.url))

    def open_page(trace):
        (tmp_path / "trace.html").write_text(page_of(trace), encoding="utf-8")
        page.goto((tmp_path / "trace.html").as_uri())
        return page

    yield open_page
    page.close()
    assert faults == []


def test_it_steps_both_ways_and_draws_two_arrows_to_a_shared_list(opened):
    page = opened(traced(SHARED_LIST))

    page.get_by_role("button", name="Next").click()
    assert page.locator(".counter").inner_text().startswith("Step 2 of")
    page.keyboard.press("End")
    assert 'mine.append("b")' in page.locator(".now").inner_text()
    assert page.locator(".box.list").count() == 1
    assert "'b'" in page.locator(".box.list .changed").inner_text()
    assert page.locator("path.shared").count() == 2
    page.get_by_role("button", name="Back").click()
    assert "'b'" not in page.locator(".box.list").inner_text()


def test_the_students_text_stays_text(opened):
    page = opened(traced(f"x = {MARKUP!r}") | {"title": MARKUP, "diagnosis": MARKUP})

    assert page.locator("img").count() == 0
    for part in ".title", ".code", ".drawing", ".diagnosis":
        assert MARKUP in page.locator(part).inner_text()


def test_a_trace_with_no_steps_says_so(opened):
    assert "None of your lines ran" in opened(traced("")).locator("main").inner_text()
