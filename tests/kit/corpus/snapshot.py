"""Grades the corpus, and shows what has moved since the snapshot in tests/data was taken.

python -m tests.kit.corpus.snapshot [--only PATTERN] [--every N] [--marks] [--write]
"""

import argparse
import csv
import re
import sys
import tempfile
from pathlib import Path

from oopdeck.errors import GraderFault
from oopdeck.grader import Grader

from ..support import COURSE
from .entries import DATA, entries

FILE = DATA / "snapshot.tsv"
MARKS = ["score", "lost", "review"]
COLUMNS = ["id", *MARKS, "diagnosis", "line"]


def read_snapshot():
    if not FILE.exists():
        return {}
    with FILE.open(encoding="utf-8", newline="") as file:
        return {row["id"]: row for row in csv.DictReader(file, delimiter="\t")}


def write_snapshot(rows):
    with FILE.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS, delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows[entry.id] for entry in entries() if entry.id in rows)


def row_of(entry, grader, quick=False):
    """`lost` has each task that failed, its status, and how many of its checks failed."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = entry.write(Path(scratch) / "stages")
        result = grader.grade(folder, [entry.stage], quick=quick)
        (stage,) = result.stages
        failed = [task for task in stage.tasks if task.status != "passed"]
        name, where = "", ""
        if result.problems:
            name, where = "problem", result.problems[0].where
        elif failed:
            first = stage.failures(failed[0])[0]
            name, where = first.misconception or "", first.where or ""
        return {
            "id": entry.id,
            "score": str(stage.score),
            "lost": " ".join(f"{t.id}:{t.status}:{len(stage.failures(t))}" for t in failed),
            "review": "held" if result.needs_review else "",
            "diagnosis": name,
            "line": _quote(folder, where),
        }


def _quote(folder, where):
    """The line's text, since its number moves with any edit above it."""
    path, _, number = where.partition(":")
    if not (number and (folder / path).is_file()):
        return where
    lines = (folder / path).read_text(encoding="utf-8").split("\n")
    return " ".join(lines[int(number) - 1].split())[:60]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="a pattern for the ids")
    parser.add_argument("--every", type=int, default=1, help="take one entry in so many")
    parser.add_argument("--marks", action="store_true", help="leave out diagnoses, for speed")
    parser.add_argument("--write", action="store_true", help="accept what has moved")
    options = parser.parse_args()
    chosen = [entry for entry in entries() if re.search(options.only, entry.id)][:: options.every]
    columns = MARKS if options.marks else COLUMNS
    rows, moved, faults = read_snapshot(), 0, 0
    with Grader(COURSE) as grader:
        grader.is_strict = True
        for entry in chosen:
            old = rows.get(entry.id, dict.fromkeys(COLUMNS, "") | {"id": entry.id})
            try:
                new = row_of(entry, grader, quick=options.marks)
            except GraderFault as fault:
                print(entry.id, fault, sep="\n", flush=True)
                faults += 1
                continue
            changes = [
                f"{key}: {old[key]!r} -> {new[key]!r}" for key in columns if old[key] != new[key]
            ]
            if changes:
                moved += 1
                print(entry.id, *changes, sep="\n    ", flush=True)
            rows[entry.id] = old | {key: new[key] for key in columns}
    slips = [rows[entry.id] for entry in chosen if entry.is_wrong]
    one_task = sum(len(row["lost"].split()) == 1 for row in slips)
    print(f"{moved} of {len(chosen)} moved. {one_task} of {len(slips)} mistakes cost one task.")
    if options.write:
        write_snapshot(rows)
    return 1 if faults or (moved and not options.write) else 0


if __name__ == "__main__":
    sys.exit(main())
