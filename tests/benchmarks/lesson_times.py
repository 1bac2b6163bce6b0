"""How long each lesson takes to run, kernel start included. The target is under 20 seconds.

Run it from the project's root: `python -m tests.benchmarks.lesson_times`.
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from oopdeck.workspace.init import init_workspace

from ..kit.notebooks.running import LESSONS, execute, read
from ..kit.support import COURSE, copy_reference

TARGET_SECONDS = 20


def seconds_to_run(name, workspace):
    start = time.perf_counter()
    execute(read(name), workspace)
    return time.perf_counter() - start


def main():
    with TemporaryDirectory() as folder:
        untouched, solved = Path(folder, "untouched"), Path(folder, "solved")
        init_workspace(COURSE, untouched)
        init_workspace(COURSE, solved)
        copy_reference(solved / "stages")
        print(f"{'lesson':<24} untouched  solved  slower / target")
        for name in LESSONS:
            times = [seconds_to_run(name, workspace) for workspace in (untouched, solved)]
            ratio = max(times) / TARGET_SECONDS
            print(f"{name:<24} {times[0]:7.1f} s {times[1]:5.1f} s  {ratio:.2f}")


if __name__ == "__main__":
    main()
