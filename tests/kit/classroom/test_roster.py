import csv
import io

import openpyxl
import pytest

from oopdeck.classroom.intake.hand_in import HandIn
from oopdeck.classroom.lms import named
from oopdeck.classroom.roster import Roster
from oopdeck.errors import OopdeckError
from oopdeck.reports.class_rows import Row, Student

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Games (8),Final Score
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,50.00,(read only)
"Sample, Zoë",11,S1,zoe@example.edu,A,9.00,,90
"Mock, Bao",12,S2,bao1,A,8.00,EX,80
"Mock, Bao",13,S3,bao2,A,7.00,20.00,70
"""
WORKSHEET = """\
Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"
"Participant 51","Zoë Sample",Submitted,,100.00,-,- well done
"Participant 52","=Bao Mock",Submitted,,100.00,-,
"""


@pytest.fixture
def fill(tmp_path):
    def fill(content, students, lms="Canvas", column=None, doubts=(), assignment=""):
        file = tmp_path / "roster.csv"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        rows = [Row(Student(*who), "", doubts, scores=(total,)) for who, total in students.items()]
        roster = Roster(file, column, 100, assignment=assignment)
        places = [sorted(named(lms).find(HandIn(row.student, []), roster)) for row in rows]
        return roster.fill(rows, places)

    return fill


def reasons(filled):
    return {(name, person_id): reason for name, person_id, reason in filled.unmatched[1:]}


def semicolons(text):
    return text.replace(", ", "~").replace(",", ";").replace("~", ", ")


def workbook(text):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for row in csv.reader(text.splitlines()):
        book.active.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    book.save(buffer)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        CANVAS,
        CANVAS.replace("\n", "\r\n").encode("utf-8-sig"),
        CANVAS.replace("\n", "\r"),
        CANVAS.encode("cp1252"),
        workbook(CANVAS),
        semicolons(CANVAS).replace("50.00", "50,00"),
        f"sep=;\n{semicolons(CANVAS)}",
        semicolons(CANVAS).replace(";", "\t").encode("utf-16"),
        "Autumn term,,\n\n" + CANVAS.replace("\n", ",,\n,,,\n\n"),
    ],
)
def test_canvas_is_filled_however_it_was_saved(fill, saved):
    filled = fill(saved, {("samplezoë", "11"): 85, ("mockbao", "13"): 0}, column="games")
    assert filled.sheet[0] == CANVAS.partition("\n")[0].split(",")
    assert filled.sheet[2][0] == "    Points Possible"
    assert filled.sheet[3:] == [
        ["Sample, Zoë", "11", "S1", "zoe@example.edu", "A", "9.00", "42.5", "90"],
        ["Mock, Bao", "13", "S3", "bao2", "A", "7.00", "0", "70"],
    ]
    assert "scaled" in filled.remarks[0] and "Mock, Bao: 0 replaces 20." in filled.remarks
    assert list(reasons(filled)) == [("Mock, Bao", "12")]


def test_among_several_assignments_none_is_guessed(fill):
    filled = fill(CANVAS, {("samplezoë", "11"): 85})
    assert [row[-1] for row in filled.sheet] == ["oopdeck", "", "100", "85"]
    assert filled.sheet[3][5:7] == ["9.00", ""]


def test_the_excused_the_unknown_and_the_flagged_get_no_grade(fill):
    filled = fill(CANVAS, {("mockbao", "12"): 85, ("samplezoë", "99"): 85}, column="Games (8)")
    assert filled.count == 0
    assert "Excused" in reasons(filled)["mockbao", "12"]
    assert "not on the roster" in reasons(filled)["samplezoë", "99"]
    filled = fill(CANVAS, {("samplezoë", "11"): 85}, doubts=("Two copies.",))
    assert (filled.count, reasons(filled)["samplezoë", "11"]) == (0, "REVIEW: Two copies.")


@pytest.mark.parametrize("folder", ["11", "s1", "zoe", "ZOE@example.edu", "zoe_sample"])
def test_a_folder_is_matched_by_id_login_or_name(fill, folder):
    row = fill(CANVAS, {(folder, folder): 85}, lms=None).sheet[3]
    assert (row[1], row[-1]) == ("11", "85")


def test_a_match_that_is_not_unique_is_no_match(fill):
    filled = fill(CANVAS, {(name, name): 85 for name in ("Bao Mock", "zoe", "S1")}, lms=None)
    assert filled.count == 0
    assert "any of 2" in reasons(filled)["Bao Mock", "Bao Mock"]
    assert "More than one" in reasons(filled)["zoe", "zoe"]


def test_a_match_by_id_under_another_name_is_pointed_out(fill):
    remarks = fill(CANVAS, {("teama", "13"): 85, ("samplezoe", "11"): 85}).remarks
    assert [line[:32] for line in remarks if "id alone" in line] == [
        "Mock, Bao has the grade of teama"
    ]


def test_an_id_from_another_lms_is_not_a_canvas_id(fill):
    assert fill(CANVAS, {("Dev Pretend", "11"): 85}, lms="Moodle").count == 0


def test_moodles_worksheet_is_filled_and_a_groups_number_is_not_a_students(fill):
    filled = fill(WORKSHEET, {("Zoë Sample", "51"): 85, ("Team A", "52"): 40}, lms="Moodle")
    assert filled.sheet[1:] == [
        ["Participant 51", "Zoë Sample", "Submitted", "85", "100.00", "-", "- well done"],
        ["Participant 52", "'=Bao Mock", "Submitted", "", "100.00", "-", ""],
    ]


def test_a_worksheet_in_another_language_needs_its_column_named(fill):
    german = "ID;Name;Status;Bewertung;Bestwertung;Geändert\nTeilnehmer/in51;Zoë Sample;;;20,00;-\n"
    students = {("Zoë Sample", "51"): 85}
    with pytest.raises(OopdeckError, match="--column:(?s:.*)Bewertung"):
        fill(german, students, lms="Moodle")
    assert fill(german, students, lms="Moodle", column="Bewertung").sheet[1][3] == "17"


def test_canvas_takes_no_grade_in_notes_or_where_it_shows_na(fill):
    export = """\
Student,ID,Section,Notes,Mentor,Games (8)
Points Possible,,,,,100
"Sample, Zoë",11,=A,+2 days; -5 late,  @dev,
"Mock, Bao",12,A,,,N/A
"""
    students = {("samplezoë", "11"): 85, ("mockbao", "12"): 85}
    filled = fill(export, students)
    assert filled.sheet[2:] == [["Sample, Zoë", "11", "=A", "+2 days; -5 late", "  @dev", "85"]]
    assert filled.count == 1 and "N/A" in reasons(filled)["mockbao", "12"]
    only_notes = 'Student,ID,Section,Notes\n"Sample, Zoë",11,A,\n'
    assert fill(only_notes, students).column == "oopdeck"
    with pytest.raises(OopdeckError, match="takes grades"):
        fill(export, students, column="Notes")


@pytest.mark.parametrize("name", ["Participante", "Participant"])
def test_a_spanish_worksheet_with_blind_marking_and_a_locked_row(fill, name):
    worksheet = (
        "Identificador,Nombre completo,Estado,Calificación,Calificación máxima,Se puede cambiar,"
        "Última modificación (entrega),Texto en línea,Última modificación (nota),Comentarios\n"
        'Participante 11,Zoë Sample,Enviado,,"100,00",Sí,-,=1+1,-,\n'
        'Participante 12,Bao Mock,Enviado,,"100,00",No,-,,-,-1\n'
    )
    filled = fill(worksheet, {(name, "11"): 85, (name, "12"): 85}, lms="Moodle")
    assert [[row[3], row[7], row[9]] for row in filled.sheet[1:]] == [
        ["85", "'=1+1", "Marked by oopdeck: 85/100. (End of note.)"],
        ["", "", "-1"],
    ]
    assert filled.count == 1 and "cannot be changed" in reasons(filled)[name, "12"]


def test_a_group_is_not_a_student_whose_name_has_no_latin_letters_either(fill):
    assert fill(WORKSHEET.replace("Zoë Sample", "王伟"), {("一组", "51"): 85}, "Moodle").count == 0


def test_blackboard_is_filled_by_username(fill):
    export = (
        '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t'
        '"Total [Total Pts: up to 50 Score] |1"\t"Games [Total Pts: 50 Score] |2"\n'
        "Sample\tZoë\tZSample\tbao\t\tNeeds Grading\nMock\tBao\tbao\t0012\t\t\n"
    ).encode("utf-16")
    for column in (None, "Games"):
        filled = fill(export, {("Zoë S", "zsample"): 85, ("bao", "bao"): 1}, "Blackboard", column)
        assert [row[3:] for row in filled.sheet[1:]] == [["bao", "", "42.5"], ["0012", "", "0.5"]]


def test_brightspace_is_filled_by_name(fill):
    export = (
        "OrgDefinedId,Last Name,First Name,Games Points Grade <Numeric MaxPoints:20 Weight:5>,"
        "End-of-Line Indicator\n#10002,Sample,Zoë,,#\n#10001,Mock,Bao,,#\n"
    )
    filled = fill(export, {("Zoë Sample", "10001"): 85}, "Brightspace")
    assert [row[3:] for row in filled.sheet[1:]] == [["17", "#"], ["", "#"]]


def test_moodles_gradebook_is_matched_by_name_and_not_by_id_number(fill):
    export = "First name,Last name,ID number,Email address\nZoë,Sample,7,z@x\nBao,Mock,51,b@x\n"
    filled = fill(export, {("Zoë Sample", "51"): 85}, lms="Moodle")
    assert [row[-1] for row in filled.sheet] == ["oopdeck", "85", ""]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "no header"),
        ("who,score\nAda,1", "no header"),
        (b"PK\x03\x04", "save it as CSV"),
        ("Student,ID,Section,Games\n", "no students"),
        (CANVAS.replace('"', ""), r"roster.csv:4: this row has more cells"),
        (CANVAS.replace("50.00", '"1,000"'), "plain number"),
        (CANVAS.replace("Points Possible", "Punkte"), "Is it Points Possible"),
        ("Games,Section,ID,Student\n,A,1,Ada", "in the order"),
        (WORKSHEET.replace(",Grade,", ",Games,").replace("100.00", "", 1), "not the same"),
        (CANVAS.replace("Games", "Essay"), r"no one column(?s:.*)Essay \(8\)"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(fill, content, words):
    with pytest.raises(OopdeckError, match=words):
        fill(content, {}, column="Games")


def test_the_column_is_found_by_the_assignments_name(fill):
    export = CANVAS.replace("Quiz (7)", "Lab 1.1 (7)").replace("Games (8)", "LAB 11 (8)")
    assert fill(export, {}, assignment="lab11").column == "LAB 11 (8)"
    assert fill(export, {}, assignment="lab1").column == "oopdeck"
    gradebook = "First name,Email address,Assignment: Week 1 (Real),Department\nZoë,z@x,-,\n"
    assert fill(gradebook, {}, "Moodle", assignment="week1").column == "Assignment: Week 1 (Real)"


def test_what_an_import_needs_is_said(fill):
    assert "second time" in fill(WORKSHEET, {}, "Moodle").remarks[0]
    assert "text column" in " ".join(fill("Last Name,Username\nA,ada", {}, "Blackboard").remarks)
