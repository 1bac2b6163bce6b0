"""How fast `oopdeck grade` is, against one plain pytest run for each submission.

    python tests/benchmarks/class_speed.py [--size 300] [--large 3000] [--starts fork spawn]

Every submission is distinct, and every other one has a mistake. Each `grade` is the whole command,
from a Canvas download to the last report, with nothing cached.
"""

import argparse
import csv
import io
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import psutil

from oopdeck.classroom.running.protection import confinement_warning
from oopdeck.classroom.sample.work import finished_work, with_a_slip
from oopdeck.course import load_course
from oopdeck.workspace.init import init_workspace

COURSE = load_course()


def work_of(number):
    work = finished_work(COURSE, f"student {number}")
    return with_a_slip(work, random.Random(number)) if number % 2 else work


def write_download(file, size):
    with zipfile.ZipFile(file, "w") as download:
        for number in range(size):
            buffer = io.BytesIO()
            with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as upload:
                for path, text in work_of(number).items():
                    upload.writestr(f"stages/{path}", text)
            download.writestr(f"invented_{number}_{number}_submission.zip", buffer.getvalue())


def time_pytest(folder, size):
    """Seconds for each submission, and for each correct one, which never calls on the tutor.

    The workspace is warm, and pytest has no plugin that it does not need.
    """
    init_workspace(COURSE, folder)
    suites = [f"tests/graded/{stage.suite.name}" for stage in COURSE.required]
    options = ["-q", "--disable-plugin-autoload", "-p", "pytest_timeout", "-p", "no:cacheprovider"]
    seconds = []
    for number in (0, *range(size)):
        for path, text in work_of(number).items():
            (folder / "stages" / path).write_text(text, encoding="utf-8")
        started = time.perf_counter()
        command = [sys.executable, "-m", "pytest", *options, *suites]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        seconds.append(time.perf_counter() - started)
        if done.returncode not in (0, number % 2):
            sys.exit(f"pytest went wrong on submission {number}:\n{done.stdout}{done.stderr}")
    return statistics.mean(seconds[1:]), statistics.mean(seconds[1::2])


def memory_of(process):
    """Of all its processes together. Where it can be known, a shared page counts once."""
    total = 0
    with suppress(psutil.Error):
        for member in [process, *process.children(recursive=True)]:
            with suppress(psutil.Error):
                memory = member.memory_full_info()
                total += getattr(memory, "pss", memory.rss)
    return total


def time_grade(folder, size, jobs, start):
    """Seconds for each submission, and the peak of memory in MB, sampled twice a second."""
    download, out = folder / f"{size}.zip", folder / f"out-{size}-{jobs}-{start}"
    write_download(download, size)
    command = [sys.executable, "-m", "oopdeck", "grade", download, "--out", out, f"--jobs={jobs}"]
    peak, started = 0, time.perf_counter()
    process = psutil.Popen(
        command,
        env=os.environ | {"OOPDECK_START": start},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    while process.poll() is None:
        peak = max(peak, memory_of(process))
        with suppress(psutil.TimeoutExpired):
            process.wait(timeout=0.5)
    seconds = time.perf_counter() - started
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    lost = [int(row["id"]) for row in rows if int(row["total"]) < int(row["max"])]
    if len(rows) != size or not all(number % 2 for number in lost):
        sys.exit("A correct submission lost points, or one is missing.")
    print(
        f"grade, {size} submissions, --jobs {jobs}, {start}: {1000 * seconds / size:.0f} ms each, "
        f"{peak / 1e6:.0f} MB at most; {len(lost)} lost points",
        flush=True,
    )
    return seconds / size


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--size", type=int, default=300)
    parser.add_argument("--pytest-runs", type=int, default=40)
    parser.add_argument("--large", type=int, help="also grade a class of this size")
    parser.add_argument("--starts", nargs="+", default=["fork", "spawn", "portable"])
    options = parser.parse_args()
    print(confinement_warning() or "Confinement is on.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        plain, correct = time_pytest(folder / "workspace", options.pytest_runs)
        print(
            f"plain pytest: {1000 * plain:.0f} ms each; {1000 * correct:.0f} ms for a correct one"
        )
        ones = [time_grade(folder, options.size, 1, start) for start in options.starts]
        for start, one in zip(options.starts, ones, strict=True):
            print(
                f"one worker, {start}: {plain / one:.1f} times as fast as plain pytest, and "
                f"{correct / one:.1f} times as fast as it is on correct work"
            )
        two = time_grade(folder, options.size, 2, options.starts[0])
        print(f"two workers are {ones[0] / two:.2f} times as fast as one")
        if options.large:
            large = time_grade(folder, options.large, 2, options.starts[0])
            print(f"in the large class, each submission takes {large / two:.2f} times as long")


if __name__ == "__main__":
    main()
