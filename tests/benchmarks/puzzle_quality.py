"""Makes puzzles on the skeletons and on real mistakes, and says how much of each attempt is kept.

    python tests/benchmarks/puzzle_quality.py [--every 40] [--skeletons]

It exits with 1 if a puzzle's own solution fails the checks.
"""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tests.kit.quiz.tools import SOLUTIONS, lay_out

from oopdeck.course import load_course
from oopdeck.course.toml_file import read_toml
from oopdeck.errors import OopdeckError
from oopdeck.grader import Grader
from oopdeck.puzzle.model import make_puzzle, what_is_wrong
from oopdeck.workspace.init import init_workspace


def skeletons(course, scratch):
    init_workspace(course, scratch / "new")
    for stage in course.stages:
        yield from ((task.id, scratch / "new" / "stages", stage, task) for task in stage.tasks)


def mistakes(course, grader, scratch, every):
    files = sorted((SOLUTIONS.parent / "mistakes").glob("*.toml"))
    tables = [read_toml(file).values for file in files]
    for entry in [entry for table in tables for entry in table["mistakes"]][::every]:
        code = lay_out(SOLUTIONS / entry["base"], scratch / entry["id"])
        file, stage = code / entry["file"], course.stage(entry["file"])
        text = file.read_text(encoding="utf-8")
        file.write_text(text.replace(entry["old"], entry["new"]), encoding="utf-8")
        if task := grader.grade(code, [stage], quick=True).stages[0].next_task:
            yield entry["id"], code, stage, stage.task(task.id)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=40, help="take each Nth mistake")
    parser.add_argument("--skeletons", action="store_true", help="take every task, not begun")
    options = parser.parse_args()
    course, counts = load_course(), Counter()
    with Grader(course) as grader, tempfile.TemporaryDirectory() as folder:
        work = mistakes(course, grader, Path(folder), options.every)
        for name, code, stage, task in (
            skeletons(course, Path(folder)) if options.skeletons else work
        ):
            try:
                puzzle = make_puzzle(grader, code, stage, task)
            except OopdeckError:
                counts["no puzzle"] += 1
                print(name, "has no puzzle")
                continue
            counts["puzzles"] += 1
            counts["that work in the student's own program"] += "course's" not in puzzle.note
            for part in puzzle.parts:
                fault = what_is_wrong(grader, code, puzzle, part, part.solution)
                counts["parts"] += 1
                counts["with a wrong line"] += len(part.pieces) > len(part.solution)
                counts["whose solution fails"] += bool(fault)
                counts["lines"] += len(part.solution)
                counts["kept from the attempt"] += len(part.kept)
            sizes = [f"{p.name} {len(p.kept)}/{len(p.solution)}" for p in puzzle.parts]
            print(name, *sizes, puzzle.note[:24])
    print(dict(counts))
    return bool(counts["whose solution fails"])


if __name__ == "__main__":
    sys.exit(main())
