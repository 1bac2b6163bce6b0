"""Grades the reference 200 times: `python tests/benchmarks/steadiness.py`.

The runner seeds `random`, so a copy that shuffles with the system's randomness is graded too.
"""

import shutil
import tempfile
from collections import Counter
from pathlib import Path

from oopdeck.course import load_course
from oopdeck.grader import Grader

RUNS = 200


def main():
    course = load_course()
    with tempfile.TemporaryDirectory() as folder, Grader(course, course.required) as grader:
        unseeded = Path(shutil.copytree(course.solutions, Path(folder, "stages")))
        file = unseeded / "s2_dealing" / "dealing.py"
        text = file.read_text(encoding="utf-8")
        file.write_text(text.replace("random.", "random.SystemRandom()."), encoding="utf-8")
        for name, code in (("reference", course.solutions), ("unseeded shuffle", unseeded)):
            scores = Counter(grader.grade(code).score for _ in range(RUNS))
            print(f"{name}: 100 points in {scores[100]} runs of {RUNS}")


if __name__ == "__main__":
    main()
