"""The class report and the feedback pages, in Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from oopdeck.classroom.batch import grade_class
from oopdeck.classroom.marks import choose_marks

from ..support import COURSE
from .downloads import DOCKED, FULL, RIGHT, STAGE, WRONG, submitted, zipped

CHROMIUM = shutil.which("chromium")
MARKUP = "<img src=x onerror=alert(1)>"
IN_CODE = f"<!--</pre></script>{MARKUP}"
PRINTS = RIGHT.replace("return _VALUES.get(card, 0)", f"print(_VALUES.get(card, 0), {IN_CODE!r})")

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    uploads = {
        "Ada Sample_1": submitted(),
        "Zoë Fictive_2": submitted(f"{WRONG}\n# Zoë's own words"),
        "Bao Mock_3": submitted(PRINTS),
        f"{MARKUP}_4": submitted(PRINTS),
        "Dev Pretend_5": b"damaged",
    }
    files = {f"{owner}_assignsubmission_file/w.zip": data for owner, data in uploads.items()}
    (folder / "class.zip").write_bytes(zipped(files))
    grade_class(COURSE, choose_marks(COURSE, [STAGE.id]), folder / "class.zip", folder / "out")
    return folder / "out"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, out):
    """The report, which may neither raise an error nor fetch anything."""
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda r: r.is_navigation_request() or faults.append(r.url))
    page.goto((out / "report.html").as_uri())
    yield page
    page.close()
    assert faults == []


def names(page):
    return page.locator("#heat-map tbody tr:visible bdi").all_inner_texts()


def test_the_overview(page):
    counts = list(map(int, page.locator("#distribution b").all_inner_texts()))
    assert (sum(counts), counts[FULL], counts[DOCKED]) == (4, 1, 1)
    expect(page.locator("#flagged tr")).to_contain_text(["w.zip cannot be read"])
    most_common = page.locator("#misconceptions li").first
    assert most_common.locator("bdi").all_inner_texts() == [MARKUP, "Bao Mock"]
    assert page.locator("#rates td").nth(1).inner_text() == "50"


def test_sorting(page):
    page.get_by_role("button", name="Total").click()
    assert names(page) == ["Dev Pretend", MARKUP, "Bao Mock", "Zoë Fictive", "Ada Sample"]
    page.get_by_role("button", name="Total").click()
    assert names(page)[0] == "Ada Sample"
    page.get_by_role("button", name=STAGE.tasks[0].id).click()
    assert names(page) == ["Dev Pretend", MARKUP, "Bao Mock", "Ada Sample", "Zoë Fictive"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [("zoe", ["Zoë Fictive"]), ("FICTIVE zoë", ["Zoë Fictive"]), ("damaged", ["Dev Pretend"])],
)
def test_searching(page, typed, found):
    page.fill("#search", typed)
    assert names(page) == found


def test_a_row_opens_the_failures_beside_the_code(page):
    row = page.locator("#heat-map tr", has_text="Zoë")
    for _ in range(2):
        row.locator("td.failed").first.click()
        failure = page.locator("dialog .failure").first
        expect(failure.locator(".code")).to_contain_text("hand_score >= 18")
        told, code = (
            failure.locator(part).first.bounding_box() for part in (".transcript", ".code")
        )
        assert told["x"] + told["width"] <= code["x"]
        page.keyboard.press("Escape")
        expect(page.locator("dialog")).to_be_hidden()
    row.click()
    page.click("#feedback")
    expect(page).to_have_title("Feedback for Zoë Fictive")


def test_students_text_stays_text(page):
    page.locator("#heat-map a", has_text="onerror").click()
    expect(page.locator("dialog .code").first).to_contain_text(IN_CODE)
    assert page.locator("img").count() == 0
    page.click("#feedback")
    expect(page.locator("h1")).to_contain_text(MARKUP)
    assert page.locator("img, script").count() == 0


def test_a_feedback_page_shows_nobody_else(out):
    pages = {file.name: file.read_text(encoding="utf-8") for file in out.glob("feedback/*")}
    assert len(pages) == 5
    for words in ("Fictive", "own words"):
        assert [name for name, text in pages.items() if words in text] == ["Zoë_Fictive_2.html"]
