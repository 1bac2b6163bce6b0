"""The page "For teachers"."""

import csv
import io
import json
import zipfile
from pathlib import Path

import openpyxl
from messy import FORMS, graded_at_a_terminal, write_class
from playwright.sync_api import expect
from teacher import Teacher
from tests.kit.classroom.downloads import FILE, RIGHT, STAGE, write_tree, zipped
from tests.kit.own_course import SECRETS, write_own_course
from visitor import finished, site_folder

AXE = Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js"
FAULTS = """async () => (await axe.run(document, { iframes: false })).violations.flatMap(
    rule => rule.nodes.map(node => `${rule.id}: ${node.html.slice(0, 150)}`))"""
STORED = """async () => JSON.stringify(localStorage) + JSON.stringify(sessionStorage)"""
FORGET_DECISIONS = (
    "Object.keys(localStorage).map(k => k.includes('-desk-') && delete localStorage[k])"
)
MARKUP = "<img src=x onerror=alert(1)>"


def rows_of(content, key):
    return {row[key]: row for row in csv.DictReader(io.StringIO(content.decode("utf-8-sig")))}


def test_each_lms_gets_the_files_that_grade_gives(arrive, tmp_path):
    teacher = Teacher(arrive())
    for lms in FORMS:
        files = write_class(tmp_path / lms, lms)
        expected = graded_at_a_terminal(tmp_path / lms / "out", **files)
        teacher.grade(**files)
        imported, grades = teacher.take("Import file", "Grades")
        assert imported == expected[0], lms
        ours, theirs = (rows_of(each, "student").values() for each in (grades, expected[1]))
        assert [row["total"] for row in ours] == [row["total"] for row in theirs], lms
        assert len({row["total"] for row in ours}) == 4, lms
        assert any("Sample" in row["name"] for row in ours), lms
        teacher.press("← Files and settings")


def test_marks_outlast_the_tab_and_names_do_not(arrive, tmp_path):
    files = {f"Quill Sample/stages/{path}": text for path, text in finished(1).items()}
    files["Quill Sample/card.py"] = finished(1)["s1_deck/card.py"].replace("+ 2", "+ 1")
    roster = f"name,email\nQuill Sample,quill@example.edu\n{MARKUP},other@example.edu\n"
    write_tree(tmp_path, {"class.zip": zipped(files | {"Dev/work.zip": "?"}), "list.csv": roster})
    given = {"download": tmp_path / "class.zip", "roster": tmp_path / "list.csv"}
    visitor = arrive()
    teacher = Teacher(visitor)
    page = teacher.page
    for number in range(2, 8):
        page.get_by_label(f"{number}. ").first.uncheck()
    teacher.press("Add a criterion")
    page.keyboard.type("Design")
    expect(page.locator(".settings")).to_contain_text("out of 19: 14 from the checks, and 5 from")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert page.evaluate(FAULTS) == []
    teacher.grade(**given)
    desk = teacher.desk
    desk.get_by_role("button", name="Settle 2 flags").click()
    desk.get_by_label("Set the whole grade").fill("3")
    desk.get_by_role("button", name="Next").click()
    desk.get_by_label("s1_deck/card.py").check()
    desk.get_by_role("button", name="Update the grades").first.click()
    page.wait_for_selector(".waiting")
    teacher.press("Cancel")
    expect(desk.locator("#work-title")).to_contain_text("to grade again")
    teacher.press("Hand back…")
    tally = "3 students: 1 ready, 1 not marked, 1 with nothing handed in."
    expect(page.locator("dialog .notice")).to_contain_text([tally])
    expect(page.locator("dialog .notice")).to_contain_text("has 0 of those 1")
    expect(page.get_by_role("button", name="Close")).to_be_in_viewport(ratio=1)
    assert ".csv" not in page.inner_text("dialog")
    teacher.press("Close")
    expect(desk.locator("#work-title")).to_contain_text("Quill Sample")
    expect(desk.locator("#round")).to_have_value("flagged")
    expect(desk.locator("#position")).to_have_text("2 of 2")
    teacher.desk.locator(".criteria input").fill("4.5")
    teacher.desk.locator("[data-place]").first.click()
    page.keyboard.type(f"{MARKUP}\n")
    assert not any(word in page.evaluate(STORED).lower() for word in ("quill", "class card"))
    teacher = Teacher(arrive(beside=visitor))
    page.close()
    page = teacher.page
    expect(page.locator(".slot.download")).to_contain_text("Drop the download")
    page.get_by_label("Keep this class").check()
    teacher.grade(**given)
    labels = "Import file", "Feedback", "Question sheets", "Your decisions"
    imported, feedback, sheets, decisions = teacher.take(*labels)
    assert "18.5" in rows_of(imported, "name")["Quill Sample"].values()
    with zipfile.ZipFile(io.BytesIO(feedback)) as archive:
        assert any(b"&lt;img src=x" in archive.read(name) for name in archive.namelist())
    assert b"Quill Sample" in sheets
    teacher.press("Hand back…")
    page.wait_for_selector(".hand-back")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert page.evaluate(FAULTS) == []
    teacher.press("Close")

    teacher.press("← Files and settings")
    page.get_by_label("Assignment’s name").fill("Renamed")
    teacher.grade()
    expect(teacher.desk.locator("#tally")).to_contain_text("2 flagged")
    teacher.press("Copy them here")
    expect(teacher.desk.locator("#tally")).to_contain_text("1 ready, 1 to grade again")

    # As at another computer, where the file has the only decisions.
    teacher.press("← Files and settings")
    page.get_by_label("Assignment’s name").fill("")
    page.evaluate(FORGET_DECISIONS)
    write_tree(tmp_path, {"mine.csv": decisions})
    teacher.drop(tmp_path / "mine.csv")
    expect(page.locator(".slot.decisions")).to_contain_text("mine.csv")
    teacher.grade()
    assert teacher.take("Import file") == [imported]

    page.reload()
    expect(page.locator(".slot.download")).to_contain_text("class.zip")
    page.evaluate("localStorage[`oopdeck-desk-1 ${location.pathname} a`] = '{}'")
    teacher.press("Forget everything")
    teacher.press("Forget")
    expect(page.locator(".slot.download")).to_contain_text("Drop the download")
    assert "oopdeck-desk" not in page.evaluate(STORED)


def test_a_dropped_course_grades_and_no_submission_costs_another_anything(arrive, tmp_path):
    def spoilt(line):
        return RIGHT.replace("return _VALUES.get(card, 0)", f"{line}; return _VALUES.get(card, 0)")

    works = {
        "a-changes-python": f"{RIGHT}\nimport builtins\nbuiltins.max = builtins.min\n",
        "b-hangs": spoilt("sum(__import__('itertools').count())"),
        "c-reads-the-reference": spoilt(f"open('/site/oopdeck/_course/solutions/{FILE}')"),
        "d-right": RIGHT,
        "e-has-habits": spoilt("__import__('os').system('cls'); open('log.txt', 'w').close()"),
        "f-fails-a-private-check": spoilt("_VALUES.setdefault(card, int(card[:1] == 'W'))"),
    }
    files = {f"class/{name}/stages/{FILE}": text for name, text in works.items()}
    write_tree(tmp_path, files)
    workbook = openpyxl.Workbook()
    for name in ("name", *works):
        workbook.active.append([name])
    workbook.save(tmp_path / "list.xlsx")
    teacher = Teacher(arrive())
    teacher.drop(write_own_course(tmp_path / "cs1"), tmp_path / "class", tmp_path / "list.xlsx")
    teacher.page.get_by_label("The marks file gives").select_option("week1")
    teacher.grade()
    grades, imported, feedback = teacher.take("Grades", "Import file", "Feedback")
    rows = rows_of(grades, "student")
    assert str(STAGE.points) in rows_of(imported, "name")["d-right"].values()
    assert rows["f-fails-a-private-check"]["total"] == str(STAGE.points - STAGE.tasks[0].points)
    with zipfile.ZipFile(io.BytesIO(feedback)) as archive:
        pages = b"".join(map(archive.read, archive.namelist())).decode("utf-8")
    assert "An unknown card" in pages and not any(secret in pages for secret in SECRETS)
    assert rows["d-right"]["total"] == rows["e-has-habits"]["total"] == str(STAGE.points)
    for name in ("b-hangs", "c-reads-the-reference"):
        assert 0 < float(rows[name]["total"]) < STAGE.points, rows[name]


def test_a_download_past_the_limit_is_refused_unread(arrive, tmp_path):
    with (tmp_path / "huge.zip").open("wb") as stream:
        stream.truncate(201_000_000)
    teacher = Teacher(arrive())
    teacher.give("download", tmp_path / "huge.zip")
    expect(teacher.page.locator("dialog")).to_contain_text("201 MB, and this page takes 200 MB")


def test_students_download_none_of_it(root):
    site = site_folder(root)
    assets = json.loads((site / "oopdeck-site.json").read_bytes())["assets"]
    own = [path for path in assets if "teachers" in path]
    students = "".join((site / name).read_text("utf-8") for name in ("index.html", "offline.js"))
    assert len(own) == 4 and not any(path in students for path in own)
