"""`oopdeck check` against plain pytest: `python tests/benchmarks/check_speed.py`.

Run it in a venv with only the core installed, since other plugins slow plain pytest down.
Linux only. The memory figure adds up the proportional set size of every process of the command.
"""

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
LOOPS = {
    "s1_deck/card.py": "        self._suit = suit",
    "s2_dealing/dealing.py": "        return self._deck_of_cards.pop(0)",
    "s7_combat/character.py": "        self.name = name",
}
LOOP_SHAPES = {
    "plain": "        while True: pass",
    "in a bare except": "        while True:\n            try:\n                while True: pass\n"
    "            except: pass",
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


def time_loops(workspace):
    for path, line in LOOPS.items():
        file = workspace / "stages" / path
        text = file.read_text(encoding="utf-8")
        for shape, loop in LOOP_SHAPES.items():
            file.write_text(text.replace(line, loop), encoding="utf-8")
            command = [*OOPDECK, "check", "--all"]
            fork, spawn = (seconds(command, workspace, OOPDECK_START=s) for s in ("fork", "spawn"))
            print(f"endless loop, {shape}, in {path}: fork {fork:.1f} s   spawn {spawn:.1f} s")
        file.write_text(text, encoding="utf-8")


def main():
    course = load_course()
    with tempfile.TemporaryDirectory() as folder:
        workspace = Path(folder)
        init_workspace(course, workspace)
        for stage in course.required:
            for name in stage.files:
                shutil.copy(course.solutions / stage.id / name, workspace / "stages" / stage.id)
        compare(course, workspace)
        time_loops(workspace)


if __name__ == "__main__":
    main()
