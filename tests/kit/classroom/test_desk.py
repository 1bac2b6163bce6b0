"""Marking in report.html, in Chromium, and grading again with the file that it saves."""

import csv
import io

import pytest
from playwright.sync_api import expect

from oopdeck.errors import OopdeckError

from .downloads import FILE, RIGHT, WRONG, Week, submitted
from .pages import CHROMIUM, MARKUP, PRINTS, axe_faults, chromium, opened

WITH_A_CLASS = f"{RIGHT}\n\nclass Shoe:  # by Ada Sample\n    size = 1\n"
CLASS = {
    "sampleada_11_900_submission.zip": submitted(WITH_A_CLASS),
    "lian_LATE_12_901_submission.zip": submitted(PRINTS),
    "allisondiana_13_902_submission.zip": submitted(PRINTS),
    "pretenddev_14_903_submission.zip": b"damaged",
    "fictivezoë_15_904_submission.zip": submitted(WITH_A_CLASS),
    "fictivezoë_15_905_strategy.py": WRONG,
}
ROSTER = f"""\
Student,ID,SIS User ID,SIS Login ID,Section,Games (8)
Points Possible,,,,,20
"Sample, Ada",11,S1,ada@example.edu,Tuesday,
"Li, An",12,S2,an@example.edu,Tuesday,
"Allison, Diana",13,S3,diana@example.edu,Friday,
"Pretend, Dev",14,S4,dev@example.edu,Tuesday,
"Fictive, Zoë",15,S5,zoe@example.edu,Tuesday,
"{MARKUP}",16,S6,anna@example.edu,Friday,
"""
MARKS = """
late = {percent_per_day = 12.5, due = 2026-10-05}
criteria = [{name = "Design", points = 6}, {name = "Style <b>", points = 4}]
"""
AWKWARD = f'=1+1, "so" </textarea>{MARKUP}'

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")


class Teacher:
    def __init__(self, week, page):
        self.week, self.page = week, page

    def open(self, name):
        self.close()
        self.page.fill("#search", name)
        self.page.keyboard.press("Enter")
        expect(self.page.locator("#student")).to_be_visible()

    def close(self):
        if self.page.locator("#student").is_visible():
            self.page.get_by_role("button", name="← Class").click()
            self.page.wait_for_url("**#-")

    def field(self, label):
        return self.page.locator("#panel").get_by_label(label)

    def type(self, keys):
        self.page.keyboard.type(keys)

    def save(self):
        self.close()
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name="Save decisions").click()
        return download.value.path().read_text(encoding="utf-8-sig")

    def totals(self):
        """Of those whom the page shows as ready."""
        self.close()
        cells = "(rows) => rows.map((r) => [r.querySelector('small'), r.querySelector('.standing'), r.cells[1]].map((e) => e.textContent))"  # noqa: E501
        shown = self.page.locator("#heat-map tbody tr").evaluate_all(cells)
        return {key: total for key, waits, total in shown if total and not waits}

    def regrade(self, adjust, files=CLASS):
        rows = self.week.regrade(files, ROSTER, adjust, MARKS)
        self.page.reload()
        return rows

    def imported(self):
        return {key: grade for key, grade in self.week.imported("ID", "Games (8)").items() if key}


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def own_week(tmp_path_factory):
    return Week(tmp_path_factory.mktemp("desk"))


@pytest.fixture
def teacher(browser, own_week):
    own_week.grade(CLASS, ROSTER, None, MARKS)
    with opened(browser, own_week.out / "report.html") as page:
        yield Teacher(own_week, page)


def test_a_class_is_marked_from_the_page_and_grade_agrees_with_it(teacher):
    page = teacher.page
    tally = "1 with nothing handed in."
    expect(page.locator("#tally")).to_have_text(
        f"6 students: 3 flagged (2 also not marked), 2 not marked, {tally}"
    )
    page.get_by_role("button", name="Mark 4 students").click()
    expect(teacher.field("Design")).to_be_focused()
    teacher.type("61\n")
    expect(page.locator(".complaint").first).to_contain_text("from 0 to 6")
    teacher.field("Design").fill("")
    teacher.type("5,5\n3\n" + "6\n4\n" + "2.25\n1\n" + "4\n0\n")
    expect(page.locator("#student")).to_be_hidden()
    teacher.open("Li, An")
    expect(teacher.field("Days late")).to_contain_text("3 days late: 37.5% off")
    teacher.field("Days late").select_option("3")
    teacher.field("Extension").select_option("1")
    expect(teacher.field("Accept it")).to_be_hidden()
    teacher.close()
    expect(page.locator("#tally")).to_have_text(f"6 students: 3 ready, 2 flagged, {tally}")
    teacher.open("dev")
    teacher.field("Set the whole grade").fill("9")
    teacher.open("zoe")
    teacher.field("Accept it as it is: 20/20").check()
    page.get_by_text("Other decisions").click()
    teacher.field("Add or take off").fill("-1.5")
    teacher.open("anna@example.edu")
    teacher.field("partner").select_option(label="Sample, Ada (11): 14/20")
    teacher.field("Style").fill("2")
    page.reload()
    foreseen = teacher.totals()
    expect(page.locator("#ready")).to_have_text("6 of 6 grades ready")
    saved = teacher.save()
    teacher.regrade(saved)
    assert teacher.imported() == foreseen == teacher.totals()
    assert [foreseen[key] for key in ("11", "14", "15", "16")] == ["14", "9", "18.5", "16"]
    assert page.evaluate("localStorage.length") == 0
    assert sorted(teacher.save().split("\n")) == sorted(saved.split("\n"))
    assert "every submission could be read" not in page.inner_text("#flagged")


def test_the_place_among_the_flags_outlasts_a_reload(teacher):
    page = teacher.page
    page.get_by_role("button", name="Settle 3 flags").click()
    teacher.field("Set the whole grade").fill("9")
    page.get_by_role("button", name="Next").click()
    page.reload()
    expect(page.locator("#position")).to_have_text("2 of 3")
    expect(page.get_by_label("Go through")).to_have_value("flagged")


def test_comments_are_reused_and_reach_their_lines_as_text(teacher):
    page = teacher.page
    teacher.open("Li, An")
    page.locator("[data-place]").nth(2).click()
    teacher.type(f"{AWKWARD}\n")
    teacher.field("Comment for the student").fill("See me.")
    page.get_by_role("button", name="Write to all 2").click()
    teacher.type("Return it.")
    page.get_by_role("button", name="Give it to 2 students").click()
    page.get_by_text("Other decisions").click()
    teacher.field("Note for staff").fill("In hospital")
    teacher.open("Ada")
    expect(page.locator("[data-place]").first).to_be_visible()
    teacher.type("l")
    page.keyboard.press("ArrowDown")
    teacher.type("\nso")
    page.keyboard.press("Tab")
    assert axe_faults(page) == []
    teacher.type("\n\n")
    expect(page.locator(".line-note")).to_have_text(AWKWARD)
    assert page.locator("img").count() == 0
    saved = teacher.save()
    assert not any(cell.startswith("=") for row in csv.reader(io.StringIO(saved)) for cell in row)
    rows = teacher.regrade(saved)
    comments = {key: [(c.path, c.line, c.text) for c in rows[key].line_comments] for key in rows}
    assert (comments["11"], comments["12"]) == ([(FILE, 2, AWKWARD)], [(FILE, 3, AWKWARD)])
    assert [rows[key].comment for key in ("11", "12", "13")] == [
        "",
        "See me.\nReturn it.",
        "Return it.",
    ]
    assert AWKWARD in teacher.week.page(rows["12"])
    assert rows["12"].staff_note == "In hospital" not in teacher.week.page(rows["12"])
    assert teacher.save() == saved


@pytest.mark.thorough
def test_a_file_is_chosen_and_a_decision_stays_with_its_work(teacher):
    page = teacher.page
    teacher.open("zoe")
    expect(page.locator(".files ins")).to_contain_text(["hand_score >= 18"])
    teacher.type("6\n4")
    teacher.field("other files/strategy.py").check()
    expect(page.locator("#work-title")).to_contain_text("to grade again")
    said = page.inner_text("#panel")
    assert "still to be graded" in said
    assert not any(words in said for words in ("Settled", "Accept it", "no grade"))
    teacher.open("dev")
    teacher.field("Set the whole grade").fill("0")
    resubmitted = CLASS | {"pretenddev_14_903_submission.zip": submitted(WITH_A_CLASS)}
    teacher.regrade(teacher.save(), resubmitted)
    assert teacher.imported() == teacher.totals() == {"15": "17"}
    teacher.regrade(teacher.save(), resubmitted)
    assert teacher.imported() == {"15": "17"}
    teacher.open("dev")
    expect(page.locator("#panel")).to_contain_text("Grade set to 0")
    page.get_by_role("button", name="mark it afresh").click()
    teacher.type("m1\n2")
    teacher.regrade(teacher.save(), resubmitted)
    assert teacher.imported() == {"14": "13", "15": "17"}


def test_one_criterion_is_marked_across_the_class_with_names_hidden(teacher):
    page = teacher.page
    page.get_by_label("Hide names").first.check()
    page.get_by_role("button", name="Read everybody").click()
    page.get_by_label("Go through").select_option("mark:Style <b>")
    for mark in "1234":
        expect(page.locator("[data-place]").first).to_be_attached()
        seen = f"{page.url.partition('#')[2]} {page.inner_text('body')}"
        assert not any(name in seen for name in ("Sample,", "Allison", "Zoë", "fictive"))
        teacher.type(f"{mark}\n")
    teacher.open("Ada")
    expect(page.locator(".files")).to_contain_text("# by ••• •••")
    teacher.type("d")
    expect(page.locator(".diagram svg")).to_contain_text("Shoe")
    assert "Ada" not in page.evaluate("JSON.stringify(localStorage)")
    rows = teacher.regrade(teacher.save())
    assert sorted(n for row in rows.values() for n in row.marks.items()) == [
        ("Style <b>", n) for n in (1, 2, 3, 4)
    ]


@pytest.mark.thorough
def test_two_markers_files_are_given_together(teacher):
    begun = "student,add,comment\n11,1,Thanks.\n"
    files = []
    for criterion in ("Design", "Style", "Style"):
        teacher.page.evaluate("localStorage.clear()")
        teacher.regrade(begun)
        teacher.open("Ada")
        teacher.field(criterion).fill(str(len(files) + 1))
        files.append(teacher.save())
    ada = teacher.week.regrade(CLASS, ROSTER, files[:2], MARKS)["11"]
    assert (ada.total, ada.comment) == (14, "Thanks.")
    with pytest.raises(OopdeckError, match="Sample, Ada has `Style <b>`"):
        teacher.week.regrade(CLASS, ROSTER, files[1:], MARKS)


def test_a_mark_in_the_browser_that_another_markers_file_contradicts_is_shown(teacher):
    teacher.open("Ada")
    teacher.type("3\n4")
    teacher.regrade("student,Design\n11,5\n")
    expect(teacher.page.locator("#work-title")).to_contain_text("flagged")
    teacher.page.get_by_role("button", name="Take the file’s: 5").click()
    assert teacher.totals() == {"11": "19"}


def test_the_search_puts_whole_names_first_and_knows_the_roster(teacher):
    page = teacher.page
    for typed, found in {
        "Li, An": ["Li, An", "Allison, Diana"],
        "an@example.edu": ["Li, An"],
        "friday": ["Allison, Diana", MARKUP],
    }.items():
        page.fill("#search", typed)
        assert page.locator("#heat-map tr:visible bdi").all_inner_texts()[: len(found)] == found
    expect(page.locator("#absent bdi")).to_have_text([MARKUP])
    assert "`" not in page.inner_text("main")
    teacher.open("Li, An")
    expect(page.locator(".findings .failure").first).to_be_visible()
    assert "`" not in page.inner_text(".findings") + page.inner_text("#panel")
