"""Builds downloads to grade. Every name in these tests is invented."""

import csv
import io
import tarfile
import zipfile

from oopdeck.classroom.batch import grade_class
from oopdeck.classroom.candidates import Candidate
from oopdeck.classroom.class_list import ClassList
from oopdeck.classroom.decisions.adjustments import read_adjustments
from oopdeck.classroom.intake.hand_in import HandIn
from oopdeck.classroom.lms import FOLDERS
from oopdeck.classroom.marks import choose_marks
from oopdeck.classroom.output.desk import make_desk
from oopdeck.classroom.output.history import RunHistory
from oopdeck.classroom.roster import Roster
from oopdeck.reports.page_text import page_text

from ..support import COURSE

STAGE = COURSE.stage("blackjack")  # one file, no foundations: the quickest to grade
FILE = f"{STAGE.id}/strategy.py"
RIGHT = (COURSE.solutions / FILE).read_text(encoding="utf-8")
WRONG = RIGHT.replace("hand_score >= 17", "hand_score >= 18")
WRONG_TASK = next(task for task in STAGE.tasks if "small_hand" in task.writes)
FULL, DOCKED = STAGE.points, STAGE.points - WRONG_TASK.points


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files):
    """A file's content may be a TarInfo, for what is not an ordinary file."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in files.items():
            if isinstance(content, tarfile.TarInfo):
                archive.addfile(content)
                continue
            data, info = (
                content if isinstance(content, bytes) else content.encode(),
                tarfile.TarInfo(name),
            )
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return buffer.getvalue()


def submitted(text=RIGHT):
    return zipped({f"stages/{FILE}": text})


def write_tree(folder, files):
    for name, content in files.items():
        file = folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8"))
    return folder


def desk_for(rows):
    """For a report of rows that were made up, on the required stages."""
    hand_ins = [HandIn(row.student, [], fingerprint="w00000000") for row in rows]
    present = [Candidate(each.student, FOLDERS, each, key=each.student.id) for each in hand_ins]
    return make_desk(choose_marks(COURSE), ClassList(present, [], [], RunHistory()), rows)


def link_entry(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = 0o120777 << 16
    return info


def read_csv(file):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def grades(out):
    return {row["student"]: row for row in read_csv(out / "grades.csv")}


class Week:
    """Grades one download again and again, into one output folder, as an instructor does."""

    def __init__(self, folder):
        self.folder, self.out = folder, folder / "out"

    def grade(self, files, roster=None, adjust=None, marks="", assignment=None, **options):
        """As if nobody's work had been seen before. Returns the rows by id."""
        if self.out.exists():
            RunHistory(runs=1).save(self.out)
        return self.regrade(files, roster, adjust, marks, assignment, **options)

    def regrade(self, files, roster=None, adjust=None, marks="", assignment=None, **options):
        (self.folder / "class.zip").write_bytes(zipped(files))
        markers = adjust if isinstance(adjust, list) else [adjust or ""]
        adjusts = dict(zip(("adjust.csv", "second.csv"), markers, strict=False))
        texts = {"roster.csv": roster or ""} | adjusts
        write_tree(self.folder, texts | {"marks.toml": f"stages = [{STAGE.number}]\n{marks}"})
        chosen = choose_marks(COURSE, (), self.folder / "marks.toml", assignment)
        most = chosen.max_score
        roster = roster and Roster(
            self.folder / "roster.csv", None, most, assignment=chosen.assignment, **options
        )
        adjust = adjust and read_adjustments(
            [self.folder / name for name in adjusts],
            most,
            chosen.assignment,
            chosen.criterion_points,
        )
        source = self.folder / "class.zip"
        self.summary = grade_class(COURSE, chosen, source, self.out, 1, roster, adjustments=adjust)
        self.said = "\n".join(self.summary.remarks)
        return {row.student.id: row for row in self.summary.rows}

    def page(self, row):
        return page_text((self.out / f"feedback/{row.stem}.html").read_text(encoding="utf-8"))

    def imported(self, key, column):
        return {row[key]: row[column] for row in read_csv(self.out / "import.csv")}

    def returned(self, name="feedback.zip"):
        with zipfile.ZipFile(self.out / name) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
