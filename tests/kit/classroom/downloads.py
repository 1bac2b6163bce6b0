"""Builds downloads to grade. Every name in these tests is invented."""

import csv
import io
import zipfile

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


def submitted(text=RIGHT):
    return zipped({f"stages/{FILE}": text})


def write_tree(folder, files):
    for name, content in files.items():
        file = folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8"))
    return folder


def link_entry(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = 0o120777 << 16
    return info


def read_csv(file):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def grades(out):
    return {row["student"]: row for row in read_csv(out / "grades.csv")}
