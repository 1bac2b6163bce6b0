"""Measures the site: its size, how soon it can be used, and a check beside one in `watch`.

Run: python web/tests/benchmark.py [ROUNDS]

The same mistake is saved in `oopdeck watch` and typed at the site, turn and turn about. The site's
time runs from the start of a check to its verdict in the page. Needs a POSIX system.
"""

import gzip
import re
import shutil
import statistics
import sys
import tempfile
from pathlib import Path
from urllib.parse import urljoin

sys.path.append(str(Path(__file__).resolve().parents[2]))

from tests.benchmarks.watch_latency import MISTAKES, time_stage
from visitor import COURSE, LAPTOP, Visitor, chromium, put_site_in, reference, serving, site_folder

from oopdeck.workspace.init import init_workspace

MOST_MB, MOST_RATIO, MOST_FOR_A_RETURN = 9, 2, 1.3
NOTE_THE_EDITOR = """new MutationObserver(() => {
    if (document.querySelector(".cm-content") && document.querySelector(".task-text h2"))
        window.usable ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""
BARE_PYODIDE = """() => new Promise((resolve) => {
    const start = performance.now(), folder = new URL("/bare/", location).href;
    const script = `await (await import("${folder}pyodide.mjs")).loadPyodide(); postMessage(0)`;
    const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    new Worker(address, { type: "module" }).onmessage = () => resolve(performance.now() - start);
})"""
LAST_VERDICT = "performance.getEntriesByName('verdict').at(-1).toJSON()"


def report_size(folder):
    offline = (folder / "offline.js").read_text(encoding="utf-8")  # it lists what a student gets
    files = [(folder / path).read_bytes() for path in re.findall(r"assets/[\w.-]+", offline)]
    plain = sum(map(len, files)) / 1e6
    compressed = sum(min(len(each), len(gzip.compress(each))) for each in files) / 1e6
    print(f"Size: {compressed:.2f} MB compressed (under {MOST_MB}); {plain:.2f} MB as files")


def report_start(student):
    student.page.add_init_script(NOTE_THE_EDITOR)
    student.open("stage/1").score()
    first = student.page.evaluate(LAST_VERDICT)
    usable = student.page.evaluate("usable") / 1000
    checked = (first["startTime"] + first["duration"]) / 1000
    print(f"First visit: task and editor after {usable:.2f} s; first result after {checked:.2f} s")


def report_return(student, root, rounds):
    """From opening the page to its first verdict, against Pyodide as npm has it, both cached."""
    shutil.copytree(COURSE.root / "web/node_modules/pyodide", root / "bare")
    (root / "bare/empty.html").write_text("<title>Bare</title>", encoding="utf-8")
    page, bare, site = student.page, [], []
    for _ in range(rounds + 1):
        page.goto(urljoin(student.address, "/bare/empty.html"))
        bare.append(page.evaluate(BARE_PYODIDE) / 1000)
        student.open("stage/1").score()
        first = page.evaluate("performance.getEntriesByName('verdict')[0].toJSON()")
        site.append((first["startTime"] + first["duration"]) / 1000)
    ours, theirs = statistics.median(site[1:]), statistics.median(bare[1:])
    print(
        f"Return visit: first result after {ours:.2f} s; a bare Pyodide starts in {theirs:.2f} s; "
        f"ratio {ours / theirs:.2f} (at most {MOST_FOR_A_RETURN})",
        flush=True,
    )


def time_site(student, path, rounds):
    stage, right = COURSE.stage(path), reference(path)
    student.store({f"{stage.id}/{name}": reference(f"{stage.id}/{name}") for name in stage.files})
    student.open("work").open(f"stage/{stage.id}").score()
    for _ in range(rounds):
        for text in (right.replace(*MISTAKES[path]), right):
            student.write(text, Path(path).name)
            student.score()
            yield student.page.evaluate(LAST_VERDICT)["duration"]


def main(rounds):
    with tempfile.TemporaryDirectory() as scratch:
        root, workspace = Path(scratch, "host"), Path(scratch, "workspace")
        put_site_in(root)
        init_workspace(COURSE, workspace)
        report_size(site_folder(root))
        with serving(root) as address, chromium() as browser:
            student = Visitor(browser.new_context(**LAPTOP), address)
            report_start(student)
            report_return(student, root, rounds)
            student.page.wait_for_timeout(15_000)  # until the spare Python has started too
            print(f"{'median ms: a mistake, mended':<30}{'watch':>12}{'site':>12}   site / watch")
            for path in MISTAKES:
                saves = time_stage(COURSE, workspace, path, rounds)
                typed = list(time_site(student, path, rounds))
                watch = [statistics.median(save[kind] for save in saves) for kind in (0, 1)]
                site = [statistics.median(typed[kind::2]) for kind in (0, 1)]
                cells = "".join(f"{a:.0f}, {b:.0f}".rjust(12) for a, b in (watch, site))
                ratios = ", ".join(f"{s / w:.2f}" for s, w in zip(site, watch, strict=True))
                print(f"{path:<30}{cells}   {ratios} (at most {MOST_RATIO})", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 7)
