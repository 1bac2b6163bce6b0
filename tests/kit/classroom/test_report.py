"""The class report and the feedback pages, in Chromium."""

import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from oopdeck.classroom.batch import grade_class
from oopdeck.classroom.marks import choose_marks
from oopdeck.classroom.matching import Matcher
from oopdeck.classroom.sample.work import finished_work
from oopdeck.grader import Grader
from oopdeck.reports.class_page import ClassPage
from oopdeck.reports.class_rows import Student, graded_row
from oopdeck.reports.student_page import feedback_page

from ..support import COURSE
from .downloads import (
    DOCKED,
    FILE,
    FULL,
    STAGE,
    WRONG,
    desk_for,
    submitted,
    write_tree,
    zipped,
)
from .pages import CHROMIUM, IN_CODE, MARKUP, PRINTS, axe_faults, chromium, opened

ABROAD = {  # each name, and other ways to type it
    "Jörg Strauß": ["strauss", "Strauß, Jörg", "joerg", "STRAUẞ"],
    "Νίκος Παπάς": ["Νίκος", "νικος", "ΝΙΚΟΣ"],
    "Søren Ærø": ["Soren", "soeren", "aero"],
    "Yılmaz, İpek": ["ipek yilmaz"],
    "Łucja Đorđević": ["lucja", "dordevic", "djordjevic"],
    "Zoë O’Neill-Fictive": ["zoe", "o'neill", "oneill fictive", "Zoe\u0308"],
    "山田 花子": ["花子", "山田花子"],
}
WHITE = "rgb(255, 255, 255)"
FOCUS_IS_UNCOVERED = """() => {
  const { x, y, height } = document.activeElement.getBoundingClientRect();
  return document.activeElement.contains(document.elementFromPoint(x + 4, y + height / 2));
}"""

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
def large(tmp_path_factory):
    """A report of 300 on the whole course. One result is dealt out, to save grading them all."""
    folder = tmp_path_factory.mktemp("large")
    code = finished_work(COURSE, "somebody")
    code[FILE] = f"{WRONG}\n# {'wide ' * 50}RIGHT_EDGE\n"
    code[list(code)[-1]] += "# LAST_LINE\n"
    with Grader(COURSE, COURSE.required) as grader:
        result = grader.grade(write_tree(folder / "stages", code))
    people = [*ABROAD, *(f"Pupil{number:03}" for number in range(len(ABROAD), 300))]
    rows = []
    with ClassPage(COURSE.required) as report, Matcher(COURSE, COURSE.required) as matcher:
        for number, name in enumerate(people):
            doubts = ["Two versions were handed in."] if number >= 240 else []
            rows.append(
                graded_row(Student(name, f"id{number:03}"), f"s{number}", result, doubts, [])
            )
            report.add(rows[-1], result, code)
            if number < 2:
                matcher.add(rows[-1], result, code)
        html = "".join(report.render("large", rows, [], matcher.find(rows), desk_for(rows)))
    return write_tree(
        folder, {"report.html": html, "one.html": feedback_page(rows[0], result, code)}
    )


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser, out):
    with opened(browser, out / "report.html") as page:
        yield page


@pytest.fixture
def large_page(browser, large):
    with opened(browser, large / "report.html") as page:
        yield page


def names(page):
    return page.locator("#heat-map tbody tr:visible bdi").all_inner_texts()


def printed(page):
    """The text that is on the paper. What is cut off at an edge is left out of the PDF."""
    sheets = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    return "\n".join(sheet.extract_text() for sheet in sheets)


def test_the_overview(page):
    counts = list(map(int, page.locator("#distribution b").all_inner_texts()))
    assert sum(counts) == 4 and counts[FULL] == 1
    assert counts[DOCKED] == page.locator(f"#heat-map tbody td:text-is('{DOCKED}')").count() > 0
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


def test_searching(large_page):
    for name, spellings in ABROAD.items():
        for typed in (name, name.upper(), *spellings):
            large_page.fill("#search", typed)
            assert names(large_page) == [name], typed
    for typed, count in {"id123": 1, "two versions": 60, "nobody": 0, "": 300}.items():
        large_page.fill("#search", typed)
        assert large_page.inner_text("#shown") == f"{count} of 300"


def test_the_search_and_the_order_are_there_after_back(page):
    page.get_by_role("button", name="Total").click()
    before = names(page)
    page.fill("#search", "zoe")
    page.keyboard.press("Enter")
    page.click("#feedback")
    page.go_back()
    expect(page.locator("#student h1")).to_contain_text("Zoë")
    page.go_back()
    expect(page.locator("dialog[open]")).to_be_hidden()
    assert (page.input_value("#search"), names(page)) == ("zoe", ["Zoë Fictive"])
    page.fill("#search", "")
    assert names(page) == before


def test_rows_that_wait_to_be_laid_out_are_found_scrolled_to_and_printed(browser, large):
    html = (large / "report.html").read_text(encoding="utf-8")
    write_tree(large, {"few.html": re.sub(r'data-at-once="\d+"', 'data-at-once="160"', html)})
    with opened(browser, large / "few.html") as page:
        last = page.locator("#heat-map tbody tr").last
        expect(last).to_be_hidden()
        page.emulate_media(media="print")
        expect(last).to_be_visible()
        page.emulate_media(media="screen")
        page.fill("#search", "id299")
        expect(last).to_be_visible()
        page.fill("#search", "")
        page.locator("#heat-map tbody a").nth(159).focus()
        expect(last).to_be_visible()


def test_the_whole_class_prints(large_page):
    table = printed(large_page).partition("Students by task")[2]
    assert all(f"id{number:03}" in table for number in range(300))
    assert table.count(COURSE.required[-1].tasks[-1].id) == table.count("% who passed") > 1
    tasks = [task for stage in COURSE.required for task in stage.tasks]
    assert table.count("✓") >= 300 * (len(tasks) - 1)


def test_every_flag_prints_and_a_search_prints_only_its_results(large_page):
    large_page.fill("#search", "id123")
    above, _, table = printed(large_page).partition("Students by task")
    assert above.count("Two versions were handed in.") == 60
    assert re.findall(r"id\d+", table) == ["id123", "id123"]  # the search box, and the row


def test_a_students_page_prints_whole(large_page, large):
    large_page.click("#heat-map a")
    expect(large_page.locator("dialog[open] [data-place]").first).to_be_visible()
    text = printed(large_page)
    assert COURSE.required[-1].title in text and "RIGHT_EDGE" in text and "Class report" not in text
    large_page.goto((large / "one.html").as_uri())
    text = printed(large_page)
    assert "RIGHT_EDGE" in text and "LAST_LINE" in text


def test_the_keyboard_reaches_a_result_and_focus_stays_in_sight(large_page):
    large_page.fill("#search", "id123")
    for key in ("Tab", "ArrowRight", "Tab"):
        large_page.keyboard.press(key)
    expect(large_page.locator(":focus")).to_contain_text("Pupil123")
    large_page.fill("#search", "")
    large_page.locator("#heat-map tbody a").nth(60).focus()
    for _ in range(40):
        large_page.keyboard.press("Shift+Tab")
        assert large_page.evaluate(FOCUS_IS_UNCOVERED)


def test_a_flag_is_in_sight_when_its_student_is_opened(large_page):
    large_page.click("#flagged a")
    expect(large_page.locator("#panel .flag:visible")).to_be_in_viewport(ratio=1)


def test_selecting_code_starts_no_comment_and_closing_goes_back_to_the_row(page):
    page.locator("#heat-map a", has_text="Zoë").click()
    page.locator("[data-place]").first.hover(position={"x": 60, "y": 8})
    page.mouse.down()
    page.locator("[data-place]").first.hover(position={"x": 200, "y": 8})
    page.mouse.up()
    assert page.evaluate("String(getSelection())") and page.locator(".editing").count() == 0
    page.get_by_role("button", name="← Class").click()
    expect(page.locator(":focus")).to_contain_text("Zoë")


def test_a_match_is_shown_side_by_side(large_page):
    large_page.get_by_role("link", name="Compare").first.click()
    sides = large_page.locator("dialog .sides").first.locator("mark")
    expect(sides).to_contain_text(["RIGHT_EDGE", "RIGHT_EDGE"])
    assert sides.first.bounding_box()["x"] < sides.last.bounding_box()["x"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_fault(page, scheme):
    page.emulate_media(color_scheme=scheme)
    is_light = page.evaluate("getComputedStyle(document.body).backgroundColor") == WHITE
    assert is_light == (scheme == "light")
    assert axe_faults(page) == []
    for link in ("a[href='#match-1']", "#flagged a", "#heat-map a:has-text('Bao')"):
        page.keyboard.press("Escape")
        page.click(link)
        expect(page.locator("dialog[open]")).to_be_visible()
        assert axe_faults(page) == []
    page.click("#feedback")
    assert axe_faults(page) == []


def test_the_bars_show_in_forced_colours(page):
    page.emulate_media(forced_colors="active")
    colour = "(element) => getComputedStyle(element).backgroundColor"
    for bar in ("#distribution i", ".meter i"):
        assert page.locator(bar).first.evaluate(colour) != page.locator("body").evaluate(colour)


def test_a_row_opens_the_failures_beside_the_code(page):
    row = page.locator("#heat-map tr", has_text="Zoë")
    for _ in range(2):
        row.locator("td.failed").first.click()
        expect(page.locator(".at-fault").first).to_be_in_viewport()
        expect(page.locator(".files")).to_contain_text("hand_score >= 18")
        code, told = (page.locator(part).bounding_box() for part in (".files", ".findings"))
        assert code["x"] + code["width"] <= told["x"]
        expect(page.locator(".findings .transcript").first).to_be_in_viewport()
        page.keyboard.press("Escape")
        expect(page.locator("dialog[open]")).to_be_hidden()
    row.click()
    page.click("#feedback")
    expect(page).to_have_title("Feedback for Zoë Fictive")


def test_students_text_stays_text(page):
    page.locator("#heat-map a", has_text="onerror").click()
    expect(page.locator(".files")).to_contain_text(IN_CODE)
    assert page.locator("img").count() == 0
    page.click("#feedback")
    expect(page.locator("h1")).to_contain_text(MARKUP)
    assert page.locator("img, script").count() == 0


def test_a_feedback_page_shows_nobody_else(out):
    pages = {file.name: file.read_text(encoding="utf-8") for file in out.glob("feedback/*")}
    assert len(pages) == 5
    for words in ("Fictive", "own words"):
        assert [name for name, text in pages.items() if words in text] == ["Zoë_Fictive_2.html"]
