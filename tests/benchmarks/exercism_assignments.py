"""Makes an assignment of each exercise of Exercism's Python track that has a class, and tries it.

    python tests/benchmarks/exercism_assignments.py CLONE [EXERCISE ...] [--show]

CLONE is a copy of github.com/exercism/python. Each assignment is used as a student has it, with
the solution withheld. Small mistakes are put into the solution, and pytest itself says which tests
each one fails.
"""

import argparse
import ast
import json
import random
import re
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from pathlib import Path

from oopdeck.authoring.new import make_stage
from oopdeck.course import find_course
from oopdeck.errors import OopdeckError
from oopdeck.grader import Grader
from oopdeck.workspace.init import init_workspace

MISTAKES = 2  # for each exercise
SEEDED = "import random\ndef pytest_runtest_setup():\n    random.seed(0)  # as oopdeck does"
SWAPS = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.Mod: ast.Mult}
SWAPS |= {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Eq: ast.NotEq}


def mistakes(text):
    """The solution with one operator changed, or one `return` forgotten."""
    places = list(range(len(list(ast.walk(ast.parse(text))))))
    random.Random(0).shuffle(places)
    for place in places:
        tree = ast.parse(text)
        node = list(ast.walk(tree))[place]
        if type(getattr(node, "op", None)) in SWAPS:
            node.op = SWAPS[type(node.op)]()
        elif isinstance(node, ast.Compare) and type(node.ops[0]) in SWAPS:
            node.ops[0] = SWAPS[type(node.ops[0])]()
        elif isinstance(node, ast.Return) and node.value:
            node.__class__ = ast.Expr
        else:
            continue
        yield ast.unparse(tree)


def failed_under_pytest(folder, name, text, tests):
    """None if it does not end."""
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
    (folder / "conftest.py").write_text(SEEDED, encoding="utf-8")
    for file in tests:
        (folder / file.name).write_bytes(file.read_bytes())
    command = [sys.executable, "-B", "-m", "pytest", "--tb=no", "--disable-plugin-autoload"]
    try:
        run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=5)
    except subprocess.TimeoutExpired:
        return None
    is_collected = "during collection" not in run.stdout
    return set(re.findall(r"FAILED\S* .*?::(test\w+)", run.stdout)) if is_collected else None


def leaked_lines(text, workspace, public):
    """The long lines of the solution's functions that are in the workspace or its course."""
    handed_out = [file.read_bytes() for file in (workspace / "stages").glob("s*/*")]
    with zipfile.ZipFile(workspace / ".oopdeck" / "course.zip") as archive:
        handed_out += [archive.read(name) for name in archive.namelist()]
    everything = b"".join(handed_out).decode("utf-8")
    kinds = ast.Return | ast.Assign | ast.AugAssign
    functions = (n for n in ast.walk(ast.parse(text)) if isinstance(n, ast.FunctionDef))
    lines = {ast.unparse(n) for f in functions for n in ast.walk(f) if isinstance(n, kinds)}
    return [line for line in lines if len(line) > 20 and line in everything and line not in public]


def try_exercise(exercise, scratch, tally, show):
    """Return what went wrong."""
    listed = json.loads((exercise / ".meta" / "config.json").read_text(encoding="utf-8"))["files"]
    name, text = listed["solution"][0], solution_of(exercise).read_text(encoding="utf-8")
    tests = [exercise / each for each in listed["test"] + listed.get("editor", [])]
    (scratch / name).write_text(text, encoding="utf-8")
    make_stage(exercise.name, scratch / "course", [scratch / name], tests)
    init_workspace(find_course(scratch / "course"), scratch / "workspace")
    course = find_course(start=scratch / "workspace")
    (stage,), code = course.stages, scratch / "workspace" / "stages"
    public = "".join(file.read_text(encoding="utf-8") for file in tests)
    faults = [f"leaks {line}" for line in leaked_lines(text, scratch / "workspace", public)]
    tally.update(tasks=len(stage.tasks), tests=stage.points)
    with Grader(course) as grader:
        if grader.grade(code).score:
            faults.append("the skeleton scores")
        (code / stage.id / name).write_text(text, encoding="utf-8")
        if not grader.grade(code).passed:
            faults.append("the solution fails")
        for wrong, _ in zip(mistakes(text), range(MISTAKES), strict=False):
            failed = failed_under_pytest(scratch / "pytest", name, wrong, tests)
            if failed is None:
                continue
            (code / stage.id / name).write_text(wrong, encoding="utf-8")
            checks = [c for c in grader.grade(code).stages[0].checks if c.status != "passed"]
            names = {check.id.partition("[")[0] for check in checks}
            # A mistake is charged once, so some of pytest's failures may be forgiven.
            if bool(names) != bool(failed) or not names <= failed:
                faults.append(f"pytest fails {sorted(failed)}, and oopdeck {sorted(names)}")
            for first in checks[:1]:
                steps = grader.trace(code, stage, first.id)["steps"]
                tally.update(
                    mistakes=1,
                    retold=bool(first.calls and first.expected and first.got),
                    diagnosed=bool(first.diagnosis),
                    traced=any(step["kind"] == "line" for step in steps),
                )
                if show:
                    print(f"\n{first.title}\n{first.message}\n{first.diagnosis or ''}\n")
    return faults


def solution_of(exercise):
    return next((exercise / ".meta").glob("ex*.py"))


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("clone", type=Path)
    parser.add_argument("exercises", nargs="*")
    parser.add_argument("--show", action="store_true", help="print each mistake's first failure")
    options, tally = parser.parse_args(), Counter()
    for exercise in sorted(options.clone.glob("exercises/*/*/.meta/ex*.py")):
        has_a_class = re.search(r"(?m)^class ", exercise.read_text(encoding="utf-8"))
        exercise = exercise.parents[1]
        if exercise.name in options.exercises or (has_a_class and not options.exercises):
            with tempfile.TemporaryDirectory() as scratch:
                try:
                    faults = try_exercise(exercise, Path(scratch), tally, options.show)
                except OopdeckError as refusal:
                    faults = [str(refusal)]
            tally.update(exercises=1, sound=not faults)
            print(f"{exercise.name}: {'; '.join(faults) or 'sound'}", flush=True)
    print(", ".join(f"{count} {what}" for what, count in tally.items()))
    return tally["sound"] != tally["exercises"]


if __name__ == "__main__":
    sys.exit(main())
