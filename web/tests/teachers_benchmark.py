"""The teachers' page against `grade` and plain pytest: the same grades, its speed, its memory.

    python web/tests/teachers_benchmark.py [--sample] [--size 30] [--pytest-runs 30]

Each submission is distinct, and every other one has a mistake. The page's time runs from the press
of "Grade the class", with Python loaded, to the desk. `--sample` compares the sample class instead.
"""

import argparse
import csv
import io
import os
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

import psutil
from messy import graded_at_a_terminal
from teacher import Teacher
from tests.benchmarks.class_speed import time_pytest, write_download
from visitor import COURSE, LAPTOP, Visitor, chromium, put_site_in, serving

from oopdeck.classroom.sample.download import write_sample_class

PROGRESS = """() => {
    const bar = document.querySelector(".waiting progress");
    if (!bar) return ["Opening the report", 0, 0];
    return [window.doing.textContent, bar.value, bar.position < 0 ? 0 : bar.max];
}"""


class BrowserMeter:
    """Of all Chromium's processes together. A shared page of memory counts once."""

    def __init__(self):
        self.bytes = self.peak_bytes = 0
        self._seconds = {}

    def read(self):
        """Return the processor time so far."""
        memory = 0
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if "chrom" in process.name():
                    self._seconds[process.pid] = sum(process.cpu_times()[:2])
                    used = process.memory_full_info()
                    memory += getattr(used, "pss", used.rss)
        self.bytes, self.peak_bytes = memory, max(self.peak_bytes, memory)
        return sum(self._seconds.values())


def compare_the_sample(teacher, folder):
    download, roster = write_sample_class(COURSE, folder / "sample", 30)
    expected, table = graded_at_a_terminal(folder / "out", download, roster=roster)
    teacher.press("Try it on a sample class")
    teacher.wait_for_the_desk()
    imported, grades = teacher.take("Import file", "Grades")
    if imported != expected:
        sys.exit(f"They differ: {set(imported.splitlines()) ^ set(expected.splitlines())}")
    # The page's table has more columns, for decisions, after those that both have.
    ours, theirs = (csv.reader(io.StringIO(each.decode("utf-8"))) for each in (grades, table))
    for our_row, their_row in zip(ours, theirs, strict=True):
        if our_row[: len(their_row)] != their_row:
            sys.exit(f"They differ: {our_row}, {their_row}")
    print("The sample class has the same grades and import file as from `grade`.")


def measure(teacher, folder, size, pytest_runs):
    write_download(folder / "class.zip", size)
    teacher.page.wait_for_selector(".stages")
    teacher.give("download", folder / "class.zip")
    meter, peaks = BrowserMeter(), {}
    before, started = meter.read(), time.perf_counter()
    teacher.press("Grade the class")
    while not teacher.page.locator("iframe[data-desk], dialog:not(.waiting)").count():
        meter.read()
        doing, done, total = teacher.page.evaluate(PROGRESS)
        if total > 1:  # by quarters, to show whether memory grows
            doing += f", quarter {min(4, 1 + 4 * done // total)}"
        peaks[doing] = max(peaks.get(doing, 0), meter.bytes)
        time.sleep(0.5)
    teacher.wait_for_the_desk()
    wall, processor = time.perf_counter() - started, meter.read() - before
    for doing, peak in peaks.items():
        print(f"  {peak / 1e6:4.0f} MB at most: {doing}")
    print(teacher.desk.locator("#ready").inner_text())
    print(
        f"page: {wall:.0f} s; {processor:.0f} s of processor time; {meter.peak_bytes / 1e6:.0f} MB"
    )
    if pytest_runs:
        before = sum(os.times()[2:4])
        each, _ = time_pytest(folder / "workspace", pytest_runs)
        its_processor = size * (sum(os.times()[2:4]) - before) / (pytest_runs + 1)
        print(f"plain pytest: {size * each:.0f} s; {its_processor:.0f} s of processor time")
        ratios = wall / (size * each), processor / its_processor
        print(
            "The page takes {:.2f} times as long, and {:.2f} times the processor.".format(*ratios)
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--sample", action="store_true")
    parser.add_argument("--size", type=int, default=30)
    parser.add_argument("--pytest-runs", type=int, default=30)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        put_site_in(folder / "host")
        with serving(folder / "host") as address, chromium() as browser:
            visitor, empty = Visitor(browser.new_context(**LAPTOP), address), BrowserMeter()
            empty.read()
            print(f"Chromium with an empty tab: {empty.bytes / 1e6:.0f} MB")
            teacher = Teacher(visitor)
            if options.sample:
                compare_the_sample(teacher, folder)
            else:
                measure(teacher, folder, options.size, options.pytest_runs)


if __name__ == "__main__":
    main()
