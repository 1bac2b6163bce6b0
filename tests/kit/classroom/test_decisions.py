"""Adjustments, the late policy and partial credit."""

import json
import math
from datetime import datetime

import openpyxl
import pytest

from oopdeck import limits
from oopdeck.classroom.decisions.adjustments import read_adjustments
from oopdeck.classroom.decisions.late import LatePolicy
from oopdeck.classroom.running.pool import Pool
from oopdeck.course.skeleton import render
from oopdeck.errors import OopdeckError

from ..support import COURSE
from .downloads import DOCKED, FULL, RIGHT, STAGE, WRONG, WRONG_TASK, Week, read_csv, submitted

CLASS = {
    "sampleada_11_900_submission.zip": submitted(),
    "mockbao_LATE_12_901_submission.zip": submitted(WRONG),
    "mockbao_LATE_13_902_submission.zip": submitted(),
    "pretenddev_14_903_submission.zip": b"damaged",
    "fictivezoë_15_904_submission.zip": submitted(),
    "fictivezoë_15_905_strategy.py": WRONG,
}
ROSTER = """\
Student,ID,SIS User ID,SIS Login ID,Section,Games (8)
Points Possible,,,,,10
"Sample, Ada",11,007,ada@example.edu,A,
"Mock, Bao",12,S2,bao1,A,
"Mock, Bao",13,S3,bao2,A,
"Pretend, Dev",14,S4,dev,A,
"Fictive, Zoë",15,S5,zoe,A,
"Absent, Anna",16,S6,anna,A,
"Unreal, Gus",17,S7,gus,A,
"""
FLAT = "[late]\npercent = 10"
PER_DAY = "[late]\npercent_per_day = 10\ndue = 2026-10-05 23:59:00"


def totals(rows):
    return {key: row.total for key, row in rows.items() if row.standing == "graded"}


def test_every_decision_applies_with_no_code_run(week, monkeypatch):
    assert totals(week.grade(CLASS, ROSTER)) == {"11": FULL, "12": DOCKED, "13": FULL}
    monkeypatch.setattr(Pool, "submit", None)
    adjust = """\
Comment,STUDENT,add,Total,late,Same As,accept
"<b>Well</b> done",bao1,1.5,,,,
,13,,,excused,,
,Dev Pretend,,4,,,
,"Fictive, Zoe",,,,,yes
,anna,-1,,,12,
,gus,,0,,,
"""
    rows = week.grade(CLASS, ROSTER, adjust, FLAT)
    final = {"11": 10, "12": 7.8, "13": 10, "14": 4, "15": 10, "16": 6.8, "17": 0}
    assert totals(rows) == final
    as_text = {key: str(total) for key, total in final.items()}
    assert week.imported("ID", "Games (8)") == {"": "10"} | as_text
    assert {row["id"]: row["total"] for row in read_csv(week.out / "grades.csv")} == as_text
    page = week.page(rows["12"])
    for words in ("checks: 7", "10% of 7 comes off: -0.7", "instructor: +1.5", "grade: 7.8/10"):
        assert words in page
    assert "<b>Well</b> done" in page and "Mock, Bao" in page
    assert "Absent, Anna" in week.page(rows["16"]) and WRONG_TASK.title in week.page(rows["16"])
    stored = json.loads((week.out / "results/mockbao_12.json").read_bytes())
    assert (stored["score"], stored["raw"], stored["total"]) == (DOCKED, DOCKED, 7.8)
    for _ in range(2):
        week.grade(CLASS, ROSTER)
        assert "no --adjust" in week.said


@pytest.mark.parametrize(
    "name", ["11", "11.0", "7", "ADA", "ada@example.edu", "ada sample", "sampleada"]
)
def test_a_student_is_found_by_id_login_or_name(week, name):
    assert week.grade(CLASS, ROSTER, f"student,add\n{name},-20")["11"].total == 0


@pytest.mark.parametrize("row", ['"Sample, Ada",Anna Absent', "Anna Absent,Ada Sample"])
def test_a_partner_is_named_either_way_round_even_with_no_roster(week, row):
    rows = week.grade(CLASS, None, f"student,same_as,add\n{row}\nanna absent,,-1")
    assert (rows["11"].total, rows["Anna Absent"].total) == (FULL, FULL - 1)
    assert "Anna Absent is not in the download" in week.said


@pytest.mark.parametrize("row", ["11,Bao Mok", "Zoe Fictve,11"])
def test_with_no_roster_a_misspelt_partner_is_not_a_new_student(week, row):
    with pytest.raises(OopdeckError, match="Did you mean"):
        week.grade(CLASS, None, f"student,same_as\n{row}")


def test_the_assignment_chooses_the_tab_of_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for title, points in (("Week 1", 1), ("Week 2", 2)):
        tab = book.create_sheet(title)
        tab.append(["student", "add"])
        tab.append(["ada", points])
    book.active = 1
    book.save(file := tmp_path / "term.xlsx")
    assert [row.add for row in read_adjustments([file], 10, "week2").rows] == [2]
    with pytest.raises(OopdeckError, match="several tabs: Week 1, Week 2"):
        read_adjustments([file], 10, "week3")


def test_rows_for_another_assignment_are_not_applied(tmp_path):
    (file := tmp_path / "term.csv").write_text("student,add,assignment\nada,1,Week 1", "utf-8")
    assert len(read_adjustments([file], 10, "week1").rows) == 1
    with pytest.raises(OopdeckError, match="rows for Week 1"):
        read_adjustments([file], 10, "week2")


def test_a_partners_own_work_gives_way_and_that_is_said(week):
    row = week.grade(CLASS, ROSTER, "student,same_as\n12,11", FLAT)["12"]
    assert (row.total, row.student.late) == (FULL, False) and "not counted" in row.note


def test_nothing_is_accepted_where_there_is_no_score(week):
    rows = week.grade(CLASS, ROSTER, "student,accept,add\n14,yes,1\n16,,1")
    assert rows["14"].total is None and "needs a total" in rows["14"].note
    assert "16" not in rows and "Absent, Anna handed nothing in" in week.said


def test_of_two_submissions_by_one_student_the_accepted_one_is_imported(week):
    files = CLASS | {"ada/work.zip": submitted(WRONG)}
    assert {"11", "ada"}.isdisjoint(totals(week.grade(files, ROSTER)))
    week.grade(files, ROSTER, "student,accept\nada,x")
    assert week.imported("ID", "Games (8)")["11"] == str(DOCKED)


@pytest.mark.parametrize(
    ("adjust", "words"),
    [
        ("student,add\nAda Sampel,1", r'csv:2: "Ada Sampel" matches nobody.*Sample, Ada \(11\)'),
        ("student,add\n11,1\nBao Mock,1", r'csv:3: "Bao Mock" matches 2: .*\(12\).*\(13\)'),
        ("student,add\nx,1\ny,1", '(?s)"x".*"y"'),
        ("student,add\n,1", "no student"),
        ("student,same_as\n11,nobody", '"nobody" matches nobody'),
        ("student,same_as\n16,17", "neither"),
        ("student,same_as\n11,ada", "the same student"),
        ("student,same_as\n11,12\n12,11", "each handed in"),
        ("student,same_as\n16,11\n16,12", "both"),
        ("student,total\n11,5\nada,6", "another `total`"),
        ("student,add\n11,1\n11,1", "repeats line 2"),
        ("student,total\n11,-1", "0 or more"),
        ('student,add\n11,"1,000"', '`add` is "1,000"'),
        ("student,total\n11,5/20", '`total` is "5/20"'),
        ("student,late\n11,yes", "`excused`"),
        ("student,accept\n11,maybe", "`yes`"),
        ("student,totl\n11,5", "Call it `total`"),
        ("student,bonus,comment\n11,5,", "Call it `add`"),
        ("student,grade\n11,5", "at least one of"),
        ("student,week,add\n11,1,5\n12,2,5", "rows for 1, 2"),
        ("student,id,late,total,max,note\nfictivezoë,15,,7,10,REVIEW", "grades.csv"),
        ("name,total\n11,5", "no header"),
    ],
)
def test_a_fault_is_named_before_anything_is_written(week, adjust, words):
    week.grade(CLASS, ROSTER)
    before = (week.out / "grades.csv").read_bytes()
    with pytest.raises(OopdeckError, match=words):
        week.grade(CLASS, ROSTER, adjust, FLAT)
    assert (week.out / "grades.csv").read_bytes() == before


def test_the_file_is_read_however_it_was_saved(tmp_path):
    cells = [["Student", "Total", "Add", "Late", "Accept"], [1001, 0.85, -1.5, 2, True]]
    book = openpyxl.Workbook()
    for row in [["Week 1"], [], *cells]:
        book.active.append(row)
    book.active["B4"].number_format = "0%"
    book.save(tmp_path / "book.xlsx")
    text = "sep=;\r\nstudent;total;add;late;accept\r\n'1.001;17/20;−1,5;2 days;Y\r\n;;;;\r\n"
    (tmp_path / "text.csv").write_bytes(text.encode("utf-16"))
    for file in tmp_path.iterdir():
        (row,) = read_adjustments([file], 20).rows
        assert (row.student, row.total, row.add, row.late, row.accept) == (
            "1001",
            17,
            -1.5,
            2,
            True,
        )


@pytest.mark.parametrize(
    ("when", "extension", "percent"),
    [
        ("05 23:59:59", None, 0),
        ("06 00:00:00", None, 10),
        ("06 23:59:30", None, 10),
        ("07 00:00:00", None, 20),
        ("07 00:00:00", 1, 10),
        ("07 00:00:00", 1.5, 0),
        ("30 00:00:00", None, 100),
        ("30 00:00:00", math.inf, 0),
    ],
)
def test_each_day_that_is_begun_counts(when, extension, percent):
    policy = LatePolicy(10, True, datetime(2026, 10, 5, 23, 59))
    when = datetime.fromisoformat(f"2026-10-{when}")
    assert policy.judge(False, when, extension).percent == percent


def test_days_late_come_from_the_times_in_the_download_or_the_worksheet(week):
    blackboard = {
        "Lab_ada_attempt_2026-10-05-23-59-40_submission.zip": submitted(),
        "Lab_bao_attempt_2026-10-07-09-00-00_submission.zip": submitted(),
    }
    rows = week.grade(blackboard, marks=PER_DAY)
    assert [(row.total, row.student.late) for row in rows.values()] == [(10, False), (8, True)]
    assert "2 days late (handed in 2026-10-07 09:00, due 2026-10-05 23:59)" in rows["bao"].note
    moodle = {f"{n}_assignsubmission_file/submission.zip": submitted() for n in ("A B_1", "C D_2")}
    assert set(totals(week.grade(moodle, marks=PER_DAY)).values()) == {FULL}
    assert "applied to nobody" in week.said
    worksheet = """\
Identifier,Full name,Grade,Maximum Grade,Last modified (submission)
Participant 1,A B,,10,"Tuesday, 6 October 2026, 12:05 AM"
Participant 2,C D,,10,06/10/26
"""
    rows = week.grade(moodle, worksheet, marks=PER_DAY)
    assert (totals(rows), rows["2"].standing) == ({"1": 9}, "review")


def test_moodles_own_word_on_lateness_is_used(week):
    files = {f"{n}_assignsubmission_file/submission.zip": submitted() for n in ("A B_1", "C D_2")}
    worksheet = """\
Identifier,Full name,Status,Grade,Last modified (submission)
Participant 1,A B,Submitted for grading - 5 mins 3 secs late,,2026-10-06 00:05
Participant 2,C D,Submitted for grading - Extension granted until: Friday,,2026-10-07 10:00
"""
    assert totals(week.grade(files, worksheet, marks=FLAT)) == {"1": 9, "2": FULL}
    assert "extension" in week.grade(files, worksheet, marks=PER_DAY)["2"].doubts[0]


def test_a_due_date_that_was_moved_in_moodle_costs_nothing_unseen(week):
    files = {f"{n}_assignsubmission_file/submission.zip": submitted() for n in ("A B_1", "C D_2")}
    worksheet = """\
Identifier,Full name,Status,Grade,Last modified (submission)
Participant 1,A B,Submitted for grading - 5 mins 3 secs late,,2026-10-06 00:05
Participant 2,C D,Submitted for grading,,2026-10-07 10:00
"""
    assert totals(week.grade(files, worksheet, marks=PER_DAY)) == {"1": 9}
    assert totals(week.grade(files, worksheet, "student,late\n2,0", PER_DAY)) == {"1": 9, "2": 8}
    week.grade(files, worksheet.replace(" late", " early"), marks=PER_DAY)
    assert "costs these points: A B; C D" in week.said


def test_a_note_sent_to_brightspace_afterwards_does_not_make_the_work_late(week):
    files = {
        "1-5 - Ada - Mae Sample - Oct 5, 2026 900 PM/work.zip": submitted(),
        "1-5 - Ada - Mae Sample - Oct 9, 2026 900 PM/sorry.txt": "Did it arrive?",
        "2-5 - Bao Mock - Oct 5, 2026 900 PM/strategy.py": WRONG,
        "2-5 - Bao Mock - Oct 6, 2026 900 PM/strategy.py": RIGHT,
    }
    rows = week.grade(files, marks=PER_DAY)
    assert totals(rows) == {"1": FULL, "2": 9} and rows["1"].name == "Ada - Mae Sample"


def test_canvas_has_no_times_so_days_are_not_guessed(week):
    rows = week.grade(CLASS, None, "student,late\n13,2", PER_DAY)
    assert totals(rows) == {"11": FULL, "13": FULL} and "how many days" in rows["12"].note


def test_partial_credit_keeps_the_results_keys_whole(week):
    start = render(COURSE, STAGE)["strategy.py"]
    files = {"a.zip": submitted(WRONG), "b.zip": submitted(start), "c.zip": submitted(RIGHT)}
    rows = week.grade(files, marks='credit = "checks"')
    stored = json.loads((week.out / "results/a.json").read_bytes())
    (stage,) = stored["stages"]
    passes = [c["status"] == "passed" for c in stage["checks"] if c["task"] == WRONG_TASK.id]
    total = round(DOCKED + WRONG_TASK.points * sum(passes) / len(passes), 2)
    assert DOCKED < total < FULL and totals(rows) == {"a": total, "b": 0, "c": FULL}
    scores = [stored["score"], stage["score"], *(task["score"] for task in stage["tasks"])]
    assert {type(score) for score in scores} == {int} and stored["total"] == total
    assert f"({sum(passes)} of {len(passes)} checks)" in week.page(rows["a"])


def test_under_partial_credit_no_check_is_lost_to_a_shortened_limit(week):
    """It never ends for a card that the first check has, and is only slow in the second."""
    loop = f"""    passes = {{"two": -1, "joker": {2 * limits.REPEAT_STEPS}}}.get(card, 0)
    while passes:
        passes -= passes > 0
    return _VALUES"""
    files = {"a.zip": submitted(RIGHT.replace("    return _VALUES", loop))}
    points = STAGE.task("6.1").points
    assert totals(week.grade(files)) == {"a": FULL - points}
    rows = week.grade(files, marks='credit = "checks"')
    assert totals(rows) == {"a": round(FULL - points + points / 3, 2)} and not rows["a"].flags


TEAMS = {
    "Team A_2_assignsubmission_file/submission.zip": submitted(),
    "Team B_70_assignsubmission_file/submission.zip": submitted(),
    "4_71_assignsubmission_file/submission.zip": submitted(),
}
WORKSHEET = "Identifier,Full name,Group,Grade\n" + "".join(
    f"Participant {n},Student {n},{group},\n"
    for n, group in enumerate(["Team A", "Team B", "Team A", "Team B", "4"], 1)
)


@pytest.mark.parametrize(
    ("row", "advice"),
    [
        ("2,-1,", '"Participant 2" for Student 2, or "Team A"'),
        ("5,,002", '"Participant 2" for Student 2, or "Team A"'),
        ("4,-1,", '"Participant 4" for Student 4, or "group 4"'),
    ],
)
def test_a_number_that_is_a_groups_and_a_participants_is_refused(tmp_path, row, advice):
    week = Week(tmp_path)  # not the shared one, whose output folder may be there already
    with pytest.raises(OopdeckError, match=f"adjust.csv:2: .*{advice}"):
        week.grade(TEAMS, WORKSHEET, f"student,add,same_as\n{row}")
    assert not week.out.exists()


def test_so_it_is_when_the_worksheet_shows_no_groups(week):
    worksheet = "Identifier,Full name,Grade\nParticipant 2,Student 2,"
    with pytest.raises(OopdeckError, match='"Participant 2" for Student 2, or "Team A"'):
        week.grade(TEAMS, worksheet, "student,total\n2,1")
    week.grade(TEAMS, worksheet, "student,total\nParticipant 2,1")
    assert week.imported("Identifier", "Grade") == {"Participant 2": "1"}


def test_what_can_be_only_a_group_or_only_a_participant_reaches_them(week):
    adjust = "student,add\nParticipant 2,-1\nTeam A,-2\n70,-4\n3,-1\ngroup 4,-8"
    rows = week.grade(TEAMS, WORKSHEET, adjust)
    assert [FULL - rows[n].total for n in "12345"] == [2, 5, 3, 4, 8]


def test_days_late_is_how_late_and_an_extension_comes_off_it(week):
    assert "`days_late`" in week.grade(CLASS, marks=PER_DAY)["13"].note
    rows = week.grade(CLASS, None, "student,days late,late\n13,2,\n12,0,\n11,2.5,1", PER_DAY)
    assert totals(rows) == {"11": 8, "12": DOCKED, "13": 8} and not rows["12"].student.late
    week.grade(CLASS, None, "student,late\n13,2", PER_DAY)
    assert "move it to `days_late`: mockbao." in week.said


def test_use_chooses_between_two_files(week):
    (choices,) = week.grade(CLASS)["15"].rivals
    rows = [week.grade(CLASS, None, f"student,use\n15,{path}")["15"] for path in choices]
    assert {(row.total, row.standing) for row in rows} == {(FULL, "graded"), (DOCKED, "graded")}
    row = week.grade(CLASS, None, "student,use,accept\n15,other.py,yes")["15"]
    assert row.standing == "review" and choices[1] in row.note


def test_a_comment_reaches_only_its_own_student_and_a_staff_note_none(week):
    files = {f"{n}_assignsubmission_file/submission.zip": submitted() for n in ("A B_1", "E F_3")}
    worksheet = (
        "Identifier,Full name,Grade,Feedback comments\nParticipant 1,A B,,\nParticipant 2,C D,,"
    )
    adjust = "student,same_as,comment,staff_note\n1,,In hospital.,Unwell.\n2,1,,"
    rows = week.grade(files, worksheet, adjust)
    comments = week.imported("Full name", "Feedback comments")
    assert "hospital" in comments["A B"] and "hospital" in week.page(rows["1"])
    assert "hospital" not in comments["C D"] + week.page(rows["2"]) and rows["2"].total == FULL
    has_note = [
        f.name for f in week.out.rglob("*.*") if f.is_file() and b"Unwell" in f.read_bytes()
    ]
    assert "grades.csv" in has_note and set(has_note) <= {"grades.csv", "report.html"}


def test_a_comment_for_one_member_does_not_go_to_a_canvas_group(week):
    files = {"sharks_11_900_a.zip": submitted(), "mockbao_12_901_a.zip": submitted()}
    week.grade(files, ROSTER, "student,comment\n11,In hospital.\n12,Well done.")
    assert list(week.returned()) == ["mockbao_12_901_a.zip"]


ENGLISH = "Identifier,Full name,Status,{}Grade,Maximum Grade,Grade can be changed,"
ENGLISH += "Last modified (submission),Last modified (grade)"
GERMAN = "ID,Name,Status,{}Bewertung,Bestwertung,Änderbar,Geändert (Abgabe),Geändert (Bewertung)"
FINNISH = "Tunniste,Nimi,Tilanne,{}Arvio,Enintään,Muutettavissa,Aika (palautus),Aika (arvio)"
USUAL = {
    ENGLISH: "Submitted for grading",
    GERMAN: "Zur Bewertung abgegeben",
    FINNISH: "Lähetetty arvioitavaksi",
}


@pytest.mark.parametrize(
    ("header", "status", "due", "when", "total"),
    [
        (ENGLISH, "{} - 1 hour late", "12 October 2026 23:59", "13 00:59", 9),
        (ENGLISH, "{}", "12 October 2026 23:59", "11 10:00", 10),
        (GERMAN, "{}", "12. Oktober 2026 23:59", "11 10:00", 10),
        (ENGLISH, "{} - 1 hour late", "12/10/26 23:59", "13 00:59", None),
        (ENGLISH, "{} - 1 hour late", "", "13 00:59", None),
        (ENGLISH, "{} - 1 day 1 hour late", "", "07 00:59", 8),
        (
            ENGLISH,
            "{} - Extension granted until: Monday 12 October 2026 11:59 PM",
            "",
            "11 10:00",
            10,
        ),
        (
            GERMAN,
            "{} - Verlängertes Abgabeende bis: Montag 12. Oktober 2026 23:59",
            "",
            "11 10:00",
            10,
        ),
        (FINNISH, "{} - Lisäaikaa myönnetty 12. lokakuuta 2026 23.59 asti", "", "11 10:00", None),
        (ENGLISH, "Draft (not submitted)", "", "05 10:00", None),
        (FINNISH, "Luonnos (ei palautettu)", "", "05 10:00", None),
        (ENGLISH, "{} - Graded", "", "05 10:00", 10),
    ],
    ids=lambda value: str(value)[:24],
)
def test_lateness_on_moodle_is_understood_or_held(week, header, status, due, when, total):
    names = ["A B", "C D", "E F"]
    files = {f"{name}_{n}_assignsubmission_file/a.zip": submitted() for n, name in enumerate(names)}
    usual = USUAL[header], "5 October 2026 23:59", "05 10:00"
    lines = [header.format("From,Due date,Cut-off," if due else "")]
    for n, (text, own_due, time) in enumerate([(status.format(usual[0]), due, when), usual, usual]):
        dates = f"-,{own_due},-," if due else ""
        lines.append(f"Participant {n},{names[n]},{text},{dates},10,Yes,2026-10-{time},-")
    rows = week.grade(files, "\n".join(lines), marks=PER_DAY)
    assert [totals(rows).get(n) for n in "012"] == [total, FULL, FULL]
