"""From a download to each student's files. Nothing here runs their code."""

import os
import random
import tarfile
import unicodedata
import zipfile
from contextlib import suppress

import pytest

from oopdeck.classroom.download import open_download
from oopdeck.classroom.intake import upload_limits
from oopdeck.classroom.intake.arrange import take_in
from oopdeck.classroom.intake.entries import DiskEntry, Unreadable
from oopdeck.classroom.intake.unpack import Upload
from oopdeck.classroom.intake.work import windows_paths
from oopdeck.classroom.lms.canvas.file_names import read_canvas_names
from oopdeck.classroom.output.folder import file_stems
from oopdeck.classroom.times import read_time
from oopdeck.course.skeleton import render
from oopdeck.errors import OopdeckError
from oopdeck.reports.class_rows import Student

from ..support import COURSE
from .downloads import FILE, RIGHT, STAGE, WRONG, link_entry, submitted, tarred, write_tree, zipped


@pytest.fixture(params=["zip", "unzipped", "wrapped in a folder", "tar"])
def sort_out(request, tmp_path):
    """Returns the LMS, and for each student their hand-in and its work, or why there is none."""

    def sort_out(files):
        source = tmp_path / "download"
        if request.param == "unzipped":
            write_tree(source, files)
        elif request.param == "tar":
            source.write_bytes(tarred({f"./{name}": data for name, data in files.items()}))
        else:
            prefix = "" if request.param == "zip" else "Week 3/"
            source.write_bytes(zipped({prefix + name: data for name, data in files.items()}))
        students = {}
        with open_download(COURSE, source) as download:
            for hand_in in download.hand_ins:
                try:
                    work = take_in(COURSE, [STAGE], hand_in.uploads)
                except Unreadable as error:
                    work = str(error)
                students[hand_in.student] = hand_in, work
        assert len(students) == len(download.hand_ins)
        return download.lms.name or None, students

    return sort_out


@pytest.fixture
def work_of(tmp_path):
    def work_of(files):
        folder = write_tree(tmp_path / "ada", files)
        return take_in(COURSE, [STAGE], [Upload("", DiskEntry(folder))])

    return work_of


def codes(students):
    return {student: list(work.code().values()) for student, (_, work) in students.items()}


def test_canvas(sort_out):
    lms, students = sort_out(
        {
            "sampleada_11_900_submission.zip": submitted(),
            "sampleada_12_901_strategy.py": WRONG,
            "fictivezoë_LATE_13_1000_strategy-1.py": RIGHT,
            "fictivezoë_13_999_strategy.py": WRONG,
            "mock_bao_late_14_905_2026_01_work.zip": submitted(),
            "__MACOSX/._sampleada_11_900_submission.zip": b"\0",
        }
    )
    assert lms == "Canvas"
    assert codes(students) == {
        Student("sampleada", "11"): [RIGHT],
        Student("sampleada", "12"): [WRONG],
        Student("fictivezoë", "13", late=True): [RIGHT],
        Student("mock_bao", "14", late=True): [RIGHT],
    }
    assert "latest of 2" in students[Student("fictivezoë", "13", True)][0].remarks[0]


def test_numbered_parts_on_canvas_are_not_attempts(sort_out):
    _, students = sort_out(
        {
            "ada_11_900_part-1.zip": zipped({"card.py": "# one"}),
            "ada_11_901_part-2.zip": submitted(),
            "bao_12_902_work.zip": submitted(WRONG),
            "bao_12_903_work-1.zip": submitted(),
        }
    )
    assert codes(students) == {
        Student("ada", "11"): ["# one", RIGHT],
        Student("bao", "12"): [RIGHT],
    }


def test_a_class_of_one_and_a_download_left_in_a_folder(tmp_path):
    download = zipped({"ada_11_900_strategy.py": RIGHT, "bao_12_901_strategy.py": RIGHT})
    write_tree(tmp_path, {"one/ada/v1.zip": submitted(), "one/ada/v2.zip": submitted()})
    write_tree(tmp_path, {"two/submissions.zip": download})
    for folder, names in {"one": ["ada"], "two": ["ada", "bao"]}.items():
        with open_download(COURSE, tmp_path / folder) as found:
            assert [hand_in.student.name for hand_in in found.hand_ins] == names


def test_a_typed_entry_and_an_emailed_folder_each_get_a_row(sort_out):
    _, students = sort_out(
        {
            "sampleada_11_text.html": "<p>Sorry",
            "mockbao_12_900_strategy.py": RIGHT,
            f"Emre Pretend/{FILE}": RIGHT,
        }
    )
    assert "text.html" in students[Student("sampleada", "11")][1]
    assert students[Student("Emre Pretend", "Emre Pretend")][1].code() == {FILE: RIGHT}


@pytest.mark.parametrize(
    "shape",
    [
        "{}_assignsubmission_file/strategy.py",
        "{}_assignsubmission_file_/strategy.py",
        "{}_assignsubmission_file_strategy.py",
        "{}/strategy.py",
    ],
)
def test_moodle(sort_out, shape):
    from_a_mac = unicodedata.normalize("NFD", "Zoë Sample_51")
    lms, students = sort_out(
        {shape.format(from_a_mac): RIGHT, shape.format("Zoë Sample_52"): WRONG}
    )
    assert lms == "Moodle"
    assert codes(students) == {
        Student("Zoë Sample", "51"): [RIGHT],
        Student("Zoë Sample", "52"): [WRONG],
    }


def test_blackboard_counts_only_the_latest_attempt(sort_out):
    first, last = (f"Lab_3_a_sample_attempt_2026-0{month}-01-10-00-00" for month in (1, 2))
    receipt = (
        "Name: Ada Sample (a_sample)\r\nAssignment: Lab_3\r\n\r\nFiles:\r\n"
        f"\tOriginal filename: strategy (1).py\r\n\tFilename: {last}_strategy20281.py\r\n"
    )
    lms, students = sort_out(
        {
            f"{first}_work.zip": submitted(WRONG),
            f"{last}.txt": receipt,
            f"{last}_strategy20281.py": RIGHT,
            "Lab_3_b_sample_poging_2026-01-01-10-00-00_work.zip": submitted(WRONG),
        }
    )
    assert lms == "Blackboard"
    ada, other = Student("Ada Sample", "a_sample"), Student("b_sample", "b_sample")
    assert codes(students) == {ada: [RIGHT], other: [WRONG]}
    assert students[ada][1].code() == {"strategy (1).py": RIGHT}
    assert students[ada][0].remarks == ["The latest of 2 attempts: 2026-02-01 10:00."]


@pytest.mark.parametrize(
    ("name", "others", "roster", "owner"),
    [
        ("team_2_103_9003_submission.zip", [], {}, "103"),
        ("team_2_103_9003_w.zip", [], {"2": "Sample, Ada", "103": "Mock, Bao"}, "103"),
        ("team_2_103_9003_w.zip", ["ada_2_9001_a.zip"], {}, "103"),
        ("team_2_103_9003_w.zip", ["team_1_101_9001_a.zip", "team_3_105_9004_b.zip"], {}, "103"),
        ("lab_2_7_103_9003_w.zip", ["ada_2_9001_a.zip"], {}, "103"),
        ("team_2_LATE_103_9003_1_w.zip", [], {}, "103"),
        ("sampleada_2_103_9003_submission.zip", [], {"2": "Sample, Ada", "103": "Bao"}, "2"),
        ("ada_11_900_20261234_submission.zip", ["bao_12_901_submission.zip"], {}, "11"),
        ("team_2_103_9003_w.zip", [], {}, None),
        ("team_2_103_9003_w.zip", [], {"2": "Sample, Ada"}, None),
    ],
)
def test_a_number_in_a_groups_name_or_a_files_is_no_id(name, others, roster, owner):
    label = read_canvas_names([name, *others], roster)[name]
    assert (None if label.doubt else label.id) == owner


@pytest.mark.parametrize("joint", ["/", " - "])
def test_brightspace_gives_each_student_one_row(sort_out, joint):
    lms, students = sort_out(
        {
            f"10001-500001 - Ada Example - Oct 9, 2025 1122 PM{joint}work.zip": submitted(WRONG),
            f"10001-500001 - Ada Example - Oct 10, 2025 1222 AM{joint}final.zip": submitted(),
            f"10002-500001 - Bao Mock-Li- 3 October 2025 910 AM{joint}strategy.py": WRONG,
            f"10002-500001 - Bao Mock-Li- 3 October 2025 310 PM{joint}strategy (1).py": RIGHT,
            f"10002-500001 - Bao Mock-Li- 3 October 2025 311 PM{joint}card.py": "# added",
            f"10003-500001 - Dev Pretend - 1.10.25 0900{joint}a.zip": submitted(),
            f"10003-500001 - Dev Pretend - 2.10.25 0900{joint}a.zip": submitted(WRONG),
            "index.html": "",
        }
    )
    assert lms == "Brightspace"
    assert students.pop(Student("Dev Pretend", "10003"))[1].doubts
    assert codes(students) == {
        Student("Ada Example", "10001"): [RIGHT],
        Student("Bao Mock-Li", "10002"): ["# added", RIGHT],
    }


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("Mar 3, 2026 1205 PM", "2026-03-03 12:05"),
        ("martes, 21 de julio de 2026, 01:12", "2026-07-21 01:12"),
        ("Dienstag, 3. März 2026, 23:59", "2026-03-03 23:59"),
        ("mar. 6 oct. 2026, 9:05", "2026-10-06 09:05"),
        ("2026-10-06 09:05:30", "2026-10-06 09:05"),
        ("01/02/2026 10:00", None),
        ("31 February 2026 10:00", None),
        ("-", None),
    ],
)
def test_a_time_is_read_or_else_not_guessed(text, time):
    when = read_time(text)
    assert (when and f"{when:%Y-%m-%d %H:%M}") == time


def test_plain_folders_and_zips(sort_out):
    lms, students = sort_out(
        {
            f"a.sample/stages/{FILE}": RIGHT,
            "b.mock.zip": submitted(WRONG),
            "chloe/attempt9/strategy.py": WRONG,
            "chloe/attempt10/strategy.py": RIGHT,
            "marks.toml": "",
        }
    )
    assert lms is None
    assert {s.name: code for s, code in codes(students).items()} == {
        "a.sample": [RIGHT],
        "b.mock": [WRONG],
        "chloe": [RIGHT],
    }


@pytest.mark.parametrize("shape", ["{}_2026_01_work.zip", "hw_1_07_{}.zip", "2026_01_{}.zip"])
def test_names_that_only_look_like_canvas_are_not_merged(sort_out, shape):
    lms, students = sort_out({shape.format(name): submitted() for name in ("ada", "bao", "dev")})
    assert (lms, len(students)) == (None, 3)


def test_a_browsers_copy_may_be_the_same_student(sort_out):
    _, students = sort_out(dict.fromkeys(["ada.zip", "ada (1).zip", "bao.zip"], submitted()))
    doubted = {student.name for student, (hand_in, _) in students.items() if hand_in.doubts}
    assert doubted == {"ada", "ada (1)"}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"roster.csv": ""}, "no submissions"),
        ({}, "does not exist"),
    ],
)
def test_a_source_that_is_no_class_is_refused(tmp_path, files, words):
    with pytest.raises(OopdeckError, match=words):
        with open_download(COURSE, write_tree(tmp_path / "source", files)):
            pass


def test_the_workspace_is_found_under_zips_folders_and_clutter(work_of):
    top = "a/b/c/d/e/f/g/course"
    inner = {
        f"{top}/stages/{FILE}".replace("/", "\\"): RIGHT,
        f"{top}/stages/art.txt": "♥",
        f"{top}/solutions/{FILE}": WRONG,
        f"{top}/env/pyvenv.cfg": "",
        f"{top}/env/lib/strategy.py": WRONG,
        link_entry(f"{top}/env/bin/python"): "python3",
        f"__MACOSX/{top}/._strategy.py": b"\0",
    }
    work = work_of({"outer.zip": zipped({"inner.ZIP": zipped(inner)})})
    assert work.files == {FILE: RIGHT.encode(), "art.txt": "♥".encode()}
    assert work.doubts == ()


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"strategy.py": RIGHT, "strategy-1.py": WRONG}, "could each be strategy.py"),
        ({"v1.zip": submitted(), "v2.zip": submitted(WRONG)}, "could each be"),
        ({"work.zip": submitted(WRONG), "strategy.py": RIGHT}, "could each be"),
        ({f"old/{FILE}": WRONG, f"new/{FILE}": RIGHT}, "could each be"),
        ({FILE: RIGHT, "final.7z": b"7z"}, "only .zip"),
        ({FILE: f"{RIGHT}\n# big.txt", "big.txt": bytes(upload_limits.DATA_BYTES + 1)}, "left out"),
    ],
)
def test_what_can_be_read_two_ways_is_doubted(work_of, files, words):
    assert words in " ".join(work_of(files).doubts)


@pytest.mark.parametrize(
    "files",
    [
        {FILE: RIGHT, f"{STAGE.id}/strategy copy.py": WRONG},
        {"work.zip": submitted(), "strategy.py": RIGHT.replace("\n", "\r\n")},
        {f"stages/{FILE}": render(COURSE, STAGE)["strategy.py"], "strategy.py": RIGHT},
    ],
    ids=["a backup", "the same twice", "a skeleton"],
)
def test_harmless_copies_raise_no_doubt(work_of, files):
    work = work_of(files)
    assert work.doubts == ()
    assert RIGHT in work.code().values()


def test_one_name_twice_in_a_zip_is_doubted(work_of):
    with pytest.warns(UserWarning, match="Duplicate"):
        twice = zipped({zipfile.ZipInfo(FILE): RIGHT, zipfile.ZipInfo(FILE): WRONG})
    assert "could each be" in work_of({"work.zip": twice}).doubts[0]


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)}) if depth > 1 else submitted()


def locked():
    data = bytearray(submitted())
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


REFUSED = {
    "a parent path": (lambda: zipped({FILE: RIGHT, ".git/../../x.py": ""}), "leads outside"),
    "an absolute path": (lambda: zipped({FILE: RIGHT, "/x.py": ""}), "leads outside"),
    "a drive": (lambda: zipped({FILE: RIGHT, "C:\\x.py": ""}), "leads outside"),
    "a link": (lambda: zipped({link_entry(FILE): "../other"}), "is a link"),
    "nesting": (lambda: nested(upload_limits.ZIP_NESTING + 1), "zips inside zips"),
    "depth": (lambda: zipped({"a/" * 2000 + FILE: RIGHT}), "levels of folders"),
    "size": (lambda: zipped({FILE: RIGHT, "zeros": bytes(3_000_000)}), "2 MB when unpacked"),
    "entries": (lambda: zipped({f".git/{n}": "" for n in range(201)}), "200 files"),
    "damage": (lambda: submitted()[:300], "damaged"),
    "a password": (locked, "password"),
    "bzip2": (lambda: zipped({FILE: RIGHT}, zipfile.ZIP_BZIP2), "plain zip"),
    "nothing": (lambda: zipped({}), "No files"),
    "only the reference": (lambda: zipped({f"solutions/{FILE}": RIGHT}), "work.zip/solutions"),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_bad_zip_is_refused_with_its_reason(work_of, monkeypatch, fault):
    monkeypatch.setattr(upload_limits, "UNPACKED_BYTES", 2_000_000)
    monkeypatch.setattr(upload_limits, "ZIP_ENTRIES", 200)
    make, words = REFUSED[fault]
    with pytest.raises(Unreadable, match=words):
        work_of({"work.zip": make()})


def special(kind):
    info = tarfile.TarInfo("other.py")
    info.type, info.linkname = kind, FILE
    return {FILE: RIGHT, "": info}


REFUSED_TARS = {
    "a parent path": (lambda: tarred({FILE: RIGHT, "../x.py": ""}), "leads outside"),
    "an absolute path": (lambda: tarred({FILE: RIGHT, "/x.py": ""}), "leads outside"),
    "a link": (lambda: tarred(special(tarfile.SYMTYPE)), "is a link"),
    "a hard link": (lambda: tarred(special(tarfile.LNKTYPE)), "is a link"),
    "a pipe": (lambda: tarred(special(tarfile.FIFOTYPE)), "not an ordinary file"),
    "nesting": (lambda: tarred({"in.zip": nested(upload_limits.ZIP_NESTING)}), "zips inside zips"),
    "size": (lambda: tarred({FILE: RIGHT, ".git/zeros": bytes(3_000_000)}), "2 MB when unpacked"),
    "entries": (lambda: tarred({f".git/{n}": "" for n in range(201)}), "200 files"),
    "damage": (lambda: tarred({FILE: RIGHT})[:-9], "damaged"),
}


@pytest.mark.parametrize("fault", REFUSED_TARS)
def test_a_tar_has_the_same_limits(work_of, monkeypatch, fault):
    monkeypatch.setattr(upload_limits, "UNPACKED_BYTES", 2_000_000)
    monkeypatch.setattr(upload_limits, "ZIP_ENTRIES", 200)
    make, words = REFUSED_TARS[fault]
    with pytest.raises(Unreadable, match=words):
        work_of({"work.tar.gz": make()})


def test_windows_gets_an_extended_path_only_where_it_needs_one():
    def folder_for(path, folder=r"C:\Temp\x"):
        return str(windows_paths(folder, [FILE, path])[0])

    assert folder_for("auxiliary.py") == r"C:\Temp\x"
    assert folder_for("s/aux.py") == folder_for("deep/" * 50 + "a.py") == r"\\?\C:\Temp\x"
    assert folder_for("nul/a.py", r"\\host\x") == r"\\?\UNC\host\x"
    assert windows_paths("C:", ["a:b./c?.txt"])[1] == ["a_b_/c_.txt"]


def test_a_stray_path_in_the_download_costs_only_its_own_student(tmp_path):
    source = tmp_path / "class.zip"
    source.write_bytes(zipped({"ada/../../x.py": "", f"ada/{FILE}": RIGHT, f"bao/{FILE}": RIGHT}))
    with open_download(COURSE, source) as download:
        ada, bao = download.hand_ins
        assert take_in(COURSE, [STAGE], bao.uploads).code() == {FILE: RIGHT}
        with pytest.raises(Unreadable, match="leads outside"):
            take_in(COURSE, [STAGE], ada.uploads)


def test_the_deepest_allowed_nesting_is_read(work_of):
    assert work_of({"work.zip": nested(upload_limits.ZIP_NESTING)}).code() == {FILE: RIGHT}


@pytest.mark.skipif(os.name != "posix", reason="making a link needs a privilege on Windows")
def test_a_link_to_a_classmate_is_refused(tmp_path, work_of):
    write_tree(tmp_path, {"bao/strategy.py": RIGHT, "ada/notes.txt": ""})
    (tmp_path / "ada/strategy.py").symlink_to(tmp_path / "bao/strategy.py")
    with pytest.raises(Unreadable, match="strategy.py is a link"):
        work_of({})


def test_a_corrupted_zip_never_yields_other_code(work_of):
    chance, whole = random.Random(1), submitted()
    for _ in range(300):
        data = bytearray(whole)
        data[chance.randrange(len(data))] = chance.randrange(256)
        with suppress(Unreadable):
            assert list(work_of({"work.zip": bytes(data)}).code().values()) == [RIGHT]


def test_no_two_students_share_a_file():
    names = ["ada", "Ada", "a b", "a/b", "..", "?", "CON", "con.x", "x" * 300, "x" * 301]
    stems = file_stems([Student(name, name) for name in names])
    assert len({stem.casefold() for stem in stems}) == len(names)
    assert all(stem.replace("_", "").isalnum() and stem.lower() != "con" for stem in stems)
