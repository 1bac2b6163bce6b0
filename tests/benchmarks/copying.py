"""How many disguised copies are listed, and how many pairs among independent solutions.

    python tests/benchmarks/copying.py [--solutions DIR] [--only NAME ...] [--seed 0]

DIR holds a folder of stages for each independent solution. Each is copied and disguised once, and
compared in a class with all the others: for the whole course, and then for each stage alone.
Then each function of tests/data/distinctive.txt is added to one student's file, and in disguise to
another's.
"""

import argparse
import random
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

from tests.kit.classroom.disguises import disguised  # noqa: E402
from tests.kit.classroom.test_matching import COURSE, pairs  # noqa: E402


def read(folder):
    files = sorted(folder.rglob("*.py"))
    return {file.relative_to(folder).as_posix(): file.read_text(encoding="utf-8") for file in files}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--solutions", type=Path, default=ROOT / "tests/data/solutions")
    parser.add_argument("--only", nargs="+")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    names = options.only or sorted(folder.name for folder in options.solutions.iterdir())
    works = {name: read(options.solutions / name) for name in names}
    copies = {
        f"copy of {name}": {path: disguised(text, chance) for path, text in work.items()}
        for name, work in works.items()
    }
    print(f"{len(works)} solutions, so {len(works) * (len(works) - 1) // 2} independent pairs")
    for stages in (COURSE.required, *([stage] for stage in COURSE.required)):
        listed = pairs(works | copies, stages)
        found = sum((name, f"copy of {name}") in listed for name in works)
        title = stages[0].id if len(stages) == 1 else "the course"
        print(f"{title:14} copies listed: {found:2}   independent: {pairs(works, stages) or 0}")
    stage = COURSE.stage("2")
    path = f"{stage.id}/{stage.files[0]}"
    text = (ROOT / "tests/data/distinctive.txt").read_text(encoding="utf-8")
    functions, found = text.split("\n\n")[1:], 0
    for function in functions:
        files = {name: work[path] for name, work in works.items()}
        one, two = sorted(chance.sample(names, 2), key=names.index)
        files[one] += f"\n{function}"
        files[two] += f"\n{disguised(function, chance)}"
        found += (one, two) in pairs({name: {path: file} for name, file in files.items()}, [stage])
    print(f"one odd function, copies listed: {found} of {len(functions)}")


if __name__ == "__main__":
    main()
