"""`oopdeck check` against plain pytest: `python tests/benchmarks/check_speed.py`.

`--runaways` also times submissions in which every method runs away.

Run it in a venv with only the core installed, since other plugins slow plain pytest down.
Linux only. The memory figure adds up the proportional set size of every process of the command.
"""

import ast
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from oopdeck.course import load_course
from oopdeck.workspace.init import init_workspace

RUNS = 11
OOPDECK = [sys.executable, "-m", "oopdeck"]
RUNAWAYS = {
    "a loop that goes round": "while True: pass",
    "a loop that counts and prints": "n = 0\nwhile True:\n    n += 1\n    print(n)",
    "a loop in a bare except": "while True:\n    try:\n        while True: pass\n    except: pass",
    "a list that grows": "hoard = []\nwhile True: hoard.append([0] * 1000)",
    "a loop inside C code": "sum(range(10**14))",
    "a wait for ever": "import threading\nthreading.Event().wait()",
    "slow code that ends": "for _ in range(1_000_000): pass",
}


def seconds(command, workspace, **env):
    start = time.perf_counter()
    subprocess.run(command, cwd=workspace, capture_output=True, env=os.environ | env)
    return time.perf_counter() - start


def tree_megabytes(pid):
    with suppress(OSError, StopIteration):
        lines = Path(f"/proc/{pid}/smaps_rollup").read_text(encoding="ascii").splitlines()
        own = next(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text(encoding="ascii").split()
        return own + sum(map(tree_megabytes, children))
    return 0


def peak_megabytes(command, workspace):
    peak = 0
    with subprocess.Popen(command, cwd=workspace, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, tree_megabytes(process.pid))
    return peak


def compare(course, workspace):
    for stage in course.required:
        check = [*OOPDECK, "check", stage.id]
        plain = [sys.executable, "-m", "pytest", f"tests/graded/test_{stage.id}.py"]
        pairs = [(seconds(check, workspace), seconds(plain, workspace)) for _ in range(RUNS)]
        ours, theirs = (statistics.median(times) for times in zip(*pairs, strict=True))
        print(
            f"{stage.id:<14} check {ours * 1000:4.0f} ms   pytest {theirs * 1000:4.0f} ms   "
            f"ratio {ours / theirs:.2f}   peak {peak_megabytes(check, workspace):.0f} MB"
        )


def with_runaways(text, runaway):
    """Constructors are spared, or no other method would ever be reached."""
    tree = ast.parse(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name != "__init__":
            node.body[:0] = ast.parse(runaway).body
    return ast.unparse(tree)


def time_runaways(course, workspace):
    plain = [
        sys.executable,
        "-m",
        "pytest",
        *(f"tests/graded/{s.suite.name}" for s in course.required),
    ]
    one_run = statistics.median(seconds(plain, workspace) for _ in range(5))
    print(f"plain pytest on the seven stages: {one_run:.2f} s. With every method running away:")
    for kind, runaway in RUNAWAYS.items():
        for stage in course.required:
            for name in stage.files:
                text = with_runaways((stage.solution / name).read_text(encoding="utf-8"), runaway)
                (workspace / "stages" / stage.id / name).write_text(text, encoding="utf-8")
        taken = seconds([*OOPDECK, "check", "--all"], workspace)
        print(f"  {kind:<30} {taken:4.1f} s, or {taken / one_run:4.1f} plain runs", flush=True)


def main():
    course = load_course()
    with tempfile.TemporaryDirectory() as folder:
        workspace = Path(folder)
        init_workspace(course, workspace)
        for stage in course.required:
            for name in stage.files:
                shutil.copy(stage.solution / name, workspace / "stages" / stage.id)
        compare(course, workspace)
        if "--runaways" in sys.argv:
            time_runaways(course, workspace)


if __name__ == "__main__":
    main()
