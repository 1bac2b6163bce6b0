"""Times `oopdeck watch` in a pseudo-terminal, from a save to the result on the screen.

Run: python tests/benchmarks/watch_latency.py [ROUNDS]

Each stage in turn is saved with one mistake, and then mended. After a mended save `watch` says that
the stage is done, and then grades the next one: "moved on" is the time until both.
Needs a POSIX system. Set OOPDECK_START to time another way of starting the checks.
"""

import os
import random
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import pexpect

from oopdeck.course import load_course
from oopdeck.workspace.init import init_workspace

TARGET_MS = 300
END_OF_SCREEN = "quit"
DONE = "is done!"
MISTAKES = {
    "s1_deck/card.py": ("+ 2", "+ 1"),
    "s2_dealing/dealing.py": ("pop(0)", "pop()"),
    "s3_snap/snap.py": ("[-2].symbol", "[-2].suit"),
    "s4_two_player/player.py": ("+= 1", "+= 2"),
    "s5_timed/timer.py": ("() > self", "() >= self"),
    "s6_blackjack/strategy.py": (">= 17", "> 17"),
    "s7_combat/fighters.py": ("// 4", "// 5"),
}


def time_save(watch, file, text, *screens):
    """The milliseconds until each of the screens, which are known by a text that they hold."""
    time.sleep(random.uniform(0.8, 0.85))  # a quick typist, whose saves fall anywhere between looks
    started = time.perf_counter()
    file.write_text(text, encoding="utf-8")
    times = []
    for expected in screens:
        watch.expect_exact(expected)
        watch.expect_exact(END_OF_SCREEN)
        times.append((time.perf_counter() - started) * 1000)
    return times


def time_stage(course, workspace, path, rounds):
    file = workspace / "stages" / path
    right = (course.solutions / path).read_text(encoding="utf-8")
    wrong = right.replace(*MISTAKES[path])
    shutil.copytree((course.solutions / path).parent, file.parent, dirs_exist_ok=True)
    file.write_text(f"{wrong}\n", encoding="utf-8")
    watch = pexpect.spawn(
        sys.executable,
        ["-m", "oopdeck", "watch", path],
        cwd=workspace,
        env=os.environ | {"TERM": "xterm", "PYTHONUTF8": "1"},
        encoding="utf-8",
        dimensions=(40, 100),
    )
    watch.delayafterread = None
    with watch:
        watch.expect_exact(END_OF_SCREEN)
        time_save(watch, file, right, DONE, DONE)  # or the first screen's diagnosis would be timed
        return [
            time_save(watch, file, wrong, "✗") + time_save(watch, file, right, DONE, DONE)
            for _ in range(rounds)
        ]


def main(rounds):
    course = load_course()
    random.seed(1)
    headings = "".join(f"{kind:>12}" for kind in ("a mistake", "mended", "moved on"))
    print(f"{'ms, median (worst)':<26}{headings}   slower result / {TARGET_MS} ms")
    with tempfile.TemporaryDirectory() as folder:
        init_workspace(course, Path(folder))
        for path in MISTAKES:
            kinds = list(zip(*time_stage(course, Path(folder), path, rounds), strict=True))
            cells = [f"{statistics.median(times):.0f} ({max(times):.0f})" for times in kinds]
            ratio = max(map(statistics.median, kinds[:2])) / TARGET_MS
            print(
                f"{path:<26}{''.join(cell.rjust(12) for cell in cells)}   {ratio:.2f}", flush=True
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10)
