"""A quiz against a cold `check`, and a class with `--sheets` against one without.

    python tests/benchmarks/quiz_speed.py [--runs 5] [--size 100] [--cpu]

Each figure is for the whole command. `--cpu` compares processor time, for a busy Linux machine.
"""

import argparse
import ctypes
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tests.benchmarks.class_speed import COURSE, work_of, write_download

from oopdeck.workspace.init import init_workspace

ADOPT_ORPHANS = 36  # for prctl, so that the time of every process of a command is counted


def processor_time():
    with suppress(ChildProcessError):
        while True:
            os.wait()
    return os.times().children_user + os.times().children_system


def seconds(clock, folder, *words):
    before = clock()
    command = [sys.executable, "-m", "oopdeck", *map(str, words)]
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return clock() - before


def compare_quizzes(clock, folder, runs):
    init_workspace(COURSE, folder)
    for path, text in work_of(0).items():
        (folder / "stages" / path).write_text(text, encoding="utf-8")
    for stage in COURSE.required:
        checks, quizzes = [], []
        for seed in range(runs):
            checks.append(seconds(clock, folder, "check", stage.number))
            quizzes.append(seconds(clock, folder, "quiz", stage.number, "--json", "--seed", seed))
        check, quiz = statistics.median(checks), statistics.median(quizzes)
        print(f"{stage.number}: check {check:.2f} s, quiz {quiz:.2f} s, {quiz / check:.1f} times")


def compare_classes(clock, folder, size):
    write_download(folder / "class.zip", size)
    plain = seconds(clock, folder, "grade", "class.zip", "--out", "plain")
    sheets = seconds(clock, folder, "grade", "class.zip", "--out", "sheets", "--sheets")
    print(f"Class: {plain:.1f} s, with sheets {sheets:.1f} s, {sheets / plain - 1:.0%} more")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--cpu", action="store_true")
    options = parser.parse_args()
    if options.cpu:
        ctypes.CDLL(None).prctl(ADOPT_ORPHANS, 1, 0, 0, 0)
    clock = processor_time if options.cpu else time.perf_counter
    with tempfile.TemporaryDirectory() as folder:
        if options.runs:
            compare_quizzes(clock, Path(folder, "workspace"), options.runs)
        if options.size:
            compare_classes(clock, Path(folder), options.size)


if __name__ == "__main__":
    main()
