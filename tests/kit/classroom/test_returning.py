"""feedback.zip, against the rules by which Canvas and Moodle import it."""

import io
import json
import re
import tarfile
import zipfile
from dataclasses import replace

import pytest

from oopdeck.reports.class_rows import Student, graded_row
from oopdeck.reports.page_text import page_text
from oopdeck.reports.student_page import feedback_page
from oopdeck.result import Result

from .downloads import DOCKED, FILE, FULL, RIGHT, STAGE, WRONG, submitted, tarred

HEADER = "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"


def canvas_gives_it_to(path, groups, attachments):
    """`attachments` has the user that each belongs to."""
    name = path.rpartition("/")[2]
    name = next((name.removeprefix(group) for group in groups if name.startswith(group)), name)
    parts = [part for part in name.split("_") if part != "LATE"]
    user, attachment = parts[1:3] if parts[0] == "anon" else [*filter(str.isdecimal, parts)][:2]
    return user if attachments.get(attachment) == user else None


def moodle_gives_it_to(path, numbers):
    """`numbers` has whom each means: a participant or, in later releases, a group's members."""
    _, number, kind, plugin = path.partition("/")[0].split("_")[:4]
    assert (kind, plugin) == ("assignsubmission", "file")
    return numbers.get(number, [])


def opened(name, content):
    """As the student opens it, under the name of their own upload."""
    if name.endswith(".zip"):
        return page_text(zipfile.ZipFile(io.BytesIO(content)).read("feedback.html").decode())
    if name.endswith(".tar.gz"):
        with tarfile.open(fileobj=io.BytesIO(content)) as archive:
            return page_text(archive.extractfile("feedback.html").read().decode())
    if name.endswith(".ipynb"):
        return json.loads(content)["cells"][0]["source"]
    assert compile(content, name, "exec").co_names == ()
    return content.decode()


def test_canvas(week):
    cells = {"cells": [{"cell_type": "code", "source": RIGHT}]}
    files = {
        "sampleada_11_9000_submission.zip": submitted(),
        "sampleada_11_9001_notes.txt": "",
        "mockbao_LATE_12_9002_strategy.py": WRONG,
        "team_2_103_9003_submission.zip": submitted(WRONG),
        "pretenddev_14_9004_2026_01_work.tar.gz": tarred({FILE: RIGHT}),
        "unrealgus_15_9005_work.ipynb": json.dumps(cells),
        "fictivezoë_16_9006_submission.zip": b"damaged",
        "madeupkofi_17_text.html": "See Ada's.",
    }
    rows = week.grade(files, adjust="student,same_as\n17,11")
    owners = {"9000": "11", "9002": "12", "9003": "103", "9004": "14", "9005": "15"}
    returned = week.returned()
    users = {name: canvas_gives_it_to(name, ["team_2"], owners) for name in returned}
    assert sorted(users.values()) == sorted(owners.values()) and set(returned) <= set(files)
    for name, user in users.items():
        text = opened(name, returned[name])
        assert f"{rows[user].name} {user}" in text and f"{rows[user].total}/{FULL}" in text
    assert re.search(r"flagged\): fictivezoë \(16\)", week.said) and "madeupkofi" in week.said


def test_canvas_in_anonymous_grading(week):
    week.grade({"anon_aB3x9_900_submission.zip": submitted(), "anon_zz7_901_strategy.py": WRONG})
    owners = {"900": "aB3x9", "901": "zz7"}
    assert {canvas_gives_it_to(name, [], owners) for name in week.returned()} == {"aB3x9", "zz7"}


def test_moodle_gets_each_page_and_a_comment(week):
    files = {
        "Ada Sample_51_assignsubmission_file/submission.zip": submitted(),
        "Bao Mock_52_assignsubmission_file/submission.zip": submitted(WRONG),
        "Dev Pretend_53_assignsubmission_file/submission.zip": submitted(WRONG),
    }
    worksheet = HEADER.replace("Group,", "") + (
        "Participant 51,Ada Sample,,10,-,+1 for style; -2 late\n"
        "Participant 52,Bao Mock,,10,-,Mine. Marked by oopdeck: 1/10. (End of note.) See me.\n"
        "Participant 53,Dev Pretend,,10,-,\nParticipant 54,Gus_9 Unreal,,10,-,\n"
    )
    adjust = "student,add,comment,same_as\n53,1,a < b,\n54,,,51\n51,5,,"
    rows = week.grade(files, worksheet, adjust)
    assert len(week.returned()) == 4
    for path, page in week.returned().items():
        (number,) = moodle_gives_it_to(path, {n: [n] for n in rows})
        assert f"<title>Feedback for {rows[number].name}</title>" in page.decode()
    comments = list(week.imported("Identifier", "Feedback comments").values())
    assert comments[0] == "+1 for style; -2 late"
    assert comments[1] == f"Mine. Marked by oopdeck: {DOCKED}/10. (End of note.) See me."
    assert re.fullmatch(r".* 8/10\. The checks give 7\. Added.*\+1\. a &lt; b .*", comments[2])
    assert week.imported("Identifier", "Grade")["Participant 51"] == "10"
    assert "15 goes in as 10" in week.said


def test_in_group_work_no_page_reaches_another_group_in_any_release_of_moodle(week):
    files = {
        "Team A_2_assignsubmission_file/submission.zip": submitted(),
        "Team B_70_assignsubmission_file/submission.zip": submitted(WRONG),
    }
    members = {"1": "Team A", "2": "Team B", "3": "Team A", "4": "Team B", "5": "Team C"}
    lines = (f"Participant {n},Student {n},{group},,10,-,\n" for n, group in members.items())
    week.grade(files, HEADER + "".join(lines))
    assert list(week.imported("Identifier", "Grade").values()) == ["10", "7", "10", "7", ""]
    by_participant, by_group = {n: [n] for n in members}, {"2": ["1", "3"], "70": ["2", "4"]}
    reached = set()
    for path, page in (week.returned() | week.returned("feedback-groups.zip")).items():
        for number in moodle_gives_it_to(path, by_participant) + moodle_gives_it_to(path, by_group):
            assert f"the group {members[number]}." in page.decode()
            reached.add(number)
    assert reached == {"1", "2", "3", "4"}
    week.grade(files)
    assert week.returned() == {} and "give the worksheet" in week.said


def test_no_page_contradicts_a_grade_that_is_kept(week):
    files = {"ada_11_900_submission.zip": submitted(), "bao_12_901_submission.zip": submitted()}
    roster = "Student,ID,Section,oopdeck\nPoints Possible,,,10\nAda,11,A,6\nBao,12,A,10.00\n"
    week.grade(files, roster, keep_existing=True)
    assert week.imported("ID", "oopdeck") == {"": "10", "12": "10"}
    assert list(week.returned()) == ["bao_12_901_submission.zip"]
    assert "Ada: 6 is kept, in place of 10" in week.said


def test_a_comment_that_was_edited_in_moodle_loses_nothing_on_any_run(week):
    files = {"Ada Sample_51_assignsubmission_file/submission.zip": submitted()}
    edited = comment = "Marked by oopdeck: 1/10. But see me."
    for _ in range(2):
        week.grade(files, f"{HEADER}Participant 51,Ada Sample,,,10,-,{comment}\n")
        (comment,) = week.imported("Identifier", "Feedback comments").values()
        assert comment == f"{edited} Marked by oopdeck: 10/10. (End of note.)"


def test_no_page_contradicts_a_grade_that_is_locked(week):
    files = {f"{n}_assignsubmission_file/a.zip": submitted() for n in ("A B_1", "C D_2")}
    worksheet = "Identifier,Full name,Grade,Maximum Grade,Grade can be changed\n"
    week.grade(files, worksheet + "Participant 1,A B,4,10,No\nParticipant 2,C D,10.00,10,No\n")
    assert list(week.returned()) == ["C D_2_assignsubmission_file/feedback.html"]


def test_blackboard_keeps_a_grade_behind_an_attempt_that_waits(week):
    files = {f"Lab_{n}_attempt_2026-10-05-10-00-00_a.zip": submitted() for n in ("ada", "bao")}
    column = "oopdeck [Total Pts: 10 Score] |1"
    roster = f"Last Name,Username,{column}\nA,ada,Needs Grading(3.00)\nB,bao,Needs Grading\n"
    week.grade(files, roster, keep_existing=True)
    assert week.imported("Username", column) == {"ada": "Needs Grading(3.00)", "bao": "10"}


def test_a_canvas_group_gets_no_page_that_is_true_of_only_some_members(week):
    files = {"sharks_11_900_a.zip": submitted(), "mockbao_12_901_a.zip": submitted(WRONG)}
    people = {11: "Ada Sample", 12: "Bao Mock", 13: "Dev Pretend", 14: "Gus Unreal"}
    roster = "Student,ID,Section\n" + "".join(f"{name},{n},A\n" for n, name in people.items())
    week.grade(files, roster, "student,same_as\n13,11\n14,12")
    assert set(week.returned()) == set(files)
    week.grade(files, roster, "student,same_as,add\n13,11,-5\n14,12,-5")
    assert list(week.returned()) == ["mockbao_12_901_a.zip"] and "adjustments differ" in week.said


@pytest.fixture
def result(week):
    week.grade({"ada.zip": submitted(WRONG), "bao.zip": submitted()})
    return Result.from_json(json.loads((week.out / "results/ada.json").read_bytes()))


def test_the_page_says_which_tasks_were_carried(result):
    (stage,) = result.stages
    first, *later = stage.tasks
    tasks = (first, *(replace(task, carried=first.id) for task in later[:2]), *later[2:])
    result = replace(result, stages=(replace(stage, tasks=tasks),))
    row = graded_row(Student("ada", "ada"), "ada", result, (), ())
    ids = [task.id for task in STAGE.tasks]
    words = f"Tasks {ids[1]}, {ids[2]} were marked as if task {ids[0]} were right"
    assert words in feedback_page(row, result, {})


@pytest.mark.parametrize("joint", ["/", " - "])
def test_brightspace_gets_each_page_under_the_name_of_the_latest_upload(week, joint):
    first, last = (f"1-5 - Ada Sample - Oct {day}, 2026 900 PM{joint}" for day in (9, 10))
    other = f"2-5 - Bao Mock - Oct 5, 2026 900 PM{joint}"
    week.grade({f"{start}a.zip": submitted() for start in (first, last, other)})
    pages = week.returned()
    assert set(pages) == {f"{last}feedback.html", f"{other}feedback.html"}
    assert b"Feedback for Bao Mock" in pages[f"{other}feedback.html"]
