"""Teams, Google Classroom's folder, loose files, plain rosters and one student's zip."""

import io
import zipfile

import pytest

from oopdeck.classroom.download import open_download
from oopdeck.classroom.intake.latest import take_in_latest
from oopdeck.errors import OopdeckError
from oopdeck.submission.label import Author, write_label, zip_name

from ..support import COURSE
from .downloads import (
    DOCKED,
    FILE,
    FULL,
    RIGHT,
    STAGE,
    WRONG,
    read_csv,
    submitted,
    write_tree,
    zipped,
)

ADA, BAO = Author("Ada Sample", "ada@example.edu"), Author("Bao Mock", "b-mock@example.edu")
LIBRARY = {
    "Submitted files/Ada Sample/Week 1/Version 1/strategy.py": WRONG,
    "Submitted files/Ada Sample/Week 1/Version 2/strategy.py": WRONG,
    "Submitted files/Ada Sample/Week 1/Version 10/strategy.py": RIGHT,
    "Submitted files/Ada Sample/Week 2/Version 1/card.py": "# later",
    "Submitted files/Bao Mock/Week 1/Version 1/submission.zip": submitted(WRONG),
    "Submitted files/Dev Pretend/Week 2/Version 1/card.py": "# later",
    "Working files/Dev Pretend/Week 1/strategy.py": RIGHT,
}


def signed(author, text=RIGHT):
    buffer = io.BytesIO(submitted(text))
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.comment = write_label(vars(author))
    return buffer.getvalue()


def codes(source, **options):
    with open_download(COURSE, source, **options) as download:
        works = {h.student.name: take_in_latest(COURSE, [STAGE], h) for h in download.hand_ins}
        return {name: list(work.code().values()) for name, work in works.items()}


def owners(folder, names):
    with open_download(COURSE, write_tree(folder, dict.fromkeys(names, "# code"))) as download:
        return {
            hand_in.student.name: "held" if hand_in.doubts else len(hand_in.uploads)
            for hand_in in download.hand_ins
        }


@pytest.mark.parametrize("level", ["", "Student Work", "Student Work/Submitted files", "all.zip"])
@pytest.mark.parametrize("choice", [{"assignment": "week1"}, {"folder_name": "week 1"}])
def test_a_teams_library_is_read_at_any_level(tmp_path, level, choice):
    files = {f"Student Work/{name}": content for name, content in LIBRARY.items()}
    write_tree(tmp_path, {level: zipped(files)} if level == "all.zip" else files)
    assert codes(tmp_path / level, **choice) == {"Ada Sample": [RIGHT], "Bao Mock": [WRONG]}


def test_in_any_language_and_no_assignment_is_guessed(tmp_path):
    spanish = {
        name.replace("Submitted files", "Archivos enviados").replace("Version", "Versión"): content
        for name, content in LIBRARY.items()
    }
    write_tree(tmp_path, spanish)
    assert codes(tmp_path, folder_name="Week 1") == {"Ada Sample": [RIGHT], "Bao Mock": [WRONG]}
    for choice in ({}, {"assignment": "week3"}):
        with pytest.raises(OopdeckError, match='--folder "Week 1"\n  --folder "Week 2"'):
            codes(tmp_path, **choice)


def test_students_folders_of_versions_are_no_library(tmp_path):
    files = {
        f"Lab/{name}/Version {n}/strategy.py": text
        for name in "abc"
        for n, text in enumerate([WRONG, RIGHT])
    }
    assert codes(write_tree(tmp_path, files)) == {name: [RIGHT] for name in "abc"}


def test_zips_that_nothing_else_names_say_whose_they_are(week):
    files = {
        zip_name(ADA): signed(ADA),
        zip_name(ADA).replace(".zip", " (1).zip"): signed(ADA),
        "homework.zip": signed(BAO, WRONG),
        zip_name(Author("Dev Pretend", "dev@example.edu")): submitted(WRONG),  # zipped again
        "submission (3).zip": submitted(),
    }
    roster = "Name,E-mail\nGus Unreal,g@x.edu\nDevi P,dev@example.edu\nBao Mock,\n,ADA@example.edu"
    rows = week.grade(files, roster)
    assert "Nothing says whose" in rows["submission (3)"].doubts[0]
    listed = [(row["Name"], row["grade"]) for row in read_csv(week.out / "import.csv")]
    assert listed == [("Gus Unreal", ""), ("Devi P", "7"), ("Bao Mock", "7"), ("", "10")]
    rows = week.grade(files | {"final.zip": signed(BAO)}).values()
    assert [row.name for row in rows if row.doubts] == ["Bao Mock", "Bao Mock", "submission (3)"]


@pytest.mark.parametrize(
    "name", ["mockbao_12_901_a.zip", "Bao Mock.zip", "submission - Bao Mock.zip"]
)
def test_the_lmss_own_name_wins_and_only_staff_are_told(week, name):
    files = {
        name: signed(ADA),
        name.replace("Bao Mock", "Ada Sample").replace("mockbao_12", "sampleada_11"): signed(
            ADA, WRONG
        ),
    }
    rows = {row.name: row for row in week.grade(files, "name\nAda Sample\nBao Mock").values()}
    assert "work of Ada Sample" in rows["Bao Mock"].staff_note and "work of Ada" in week.said
    assert not rows["Ada Sample"].staff_note and "Ada" not in week.page(rows["Bao Mock"])
    assert week.imported("name", "grade") == {"Ada Sample": str(DOCKED), "Bao Mock": str(FULL)}


def test_an_address_and_a_name_that_are_two_students_match_neither(week):
    author = Author(ADA.name, BAO.email)
    roster = f"name,email\n{ADA.name},{ADA.email}\n{BAO.name},{BAO.email}"
    week.grade({zip_name(author): signed(author), "dev.zip": submitted()}, roster)
    assert set(week.imported("name", "grade").values()) == {""}


@pytest.mark.parametrize(
    "shape", ["{file} - {who}.py", "{who} - {file}.py", "{who}_{file}.py", "{file}-{who} (1).py"]
)
def test_loose_files_are_grouped_by_the_name_that_they_share(tmp_path, shape):
    files = ["card", "card_game", "dealing", *(["helpers"] if "(1)" not in shape else [])]
    names = [shape.format(file=file, who=who) for file in files for who in ("Wei Zhang", "Ada")]
    assert owners(tmp_path, names) == {"Wei Zhang": len(files), "Ada": len(files)}


def test_loose_files_that_cannot_be_placed_are_held(tmp_path):
    names = [
        "one - Wei Zhang.py",
        "two - Wei Zhang.py",
        "Lab 1 - Bao Mock.py",
        "card (1).py",
        "dev.py",
    ]
    assert owners(tmp_path, names) == {
        "Wei Zhang": "held",
        "Bao Mock": 1,
        "card (1)": "held",
        "dev": 1,
    }


@pytest.mark.parametrize(
    "roster",
    [
        "name,email\nBao Mock,b@example.edu\nAda Sample,a@example.edu",
        "Year 9\n\nSurname;Forename;Student Email\nMock;Bao;b@x.edu\nSample;Ada;a@x.edu",
        "Bao Mock,b@example.edu\nAda Sample,a@example.edu",
        'Student\n"Mock, Bao"\n"Sample, Ada"',
    ],
)
def test_a_plain_list_gets_the_grades_in_its_own_order(week, roster):
    week.grade({"ada_sample.zip": submitted(), "Bao Mock.zip": submitted(WRONG)}, roster)
    assert [row["grade"] for row in read_csv(week.out / "import.csv")] == [str(DOCKED), str(FULL)]


def test_loose_files_under_names_that_overlap_are_held(tmp_path):
    names = ["card - Wei.py", "dealing - Wei Zhang.py", "card - Ada.py", "dealing_ada.py"]
    assert owners(tmp_path, names) == {"Wei": "held", "Wei Zhang": "held", "Ada": 2}


def test_one_students_zip_folder_or_file_is_a_class_of_one(tmp_path):
    files = {
        "one.zip": submitted(),
        "mine.zip": signed(ADA),
        f"bao/stages/{FILE}": RIGHT,
        "dev.py": RIGHT,
        "ines.zip": zipped({"strategy.py": RIGHT, "notes.pdf": ""}),
    }
    write_tree(tmp_path, files | {"gus_11_900_a.zip": submitted()})
    names = {
        "one.zip": "one",
        "mine.zip": ADA.name,
        "bao": "bao",
        "dev.py": "dev",
        "ines.zip": "ines",
        "gus_11_900_a.zip": "gus",
    }
    for source, name in names.items():
        assert codes(tmp_path / source) == {name: [RIGHT]}
