"""Grades the whole corpus with `Grader` and with the site's Python, and lists what differs.

Run: python web/tests/same_grades.py
"""

import argparse
import json
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2]))

from honest import ACCIDENTS, HONEST
from playwright.sync_api import TimeoutError as PageTimeout
from tests.kit.corpus.test_corpus import DESIGNS, MISTAKES, POOR_STYLE
from tests.kit.support import copy_reference
from visitor import COURSE, LAPTOP, Visitor, chromium, put_site_in, serving, site_folder

from oopdeck.grader import Grader
from oopdeck.site.browser.results import describe_result

CORPUS = [*MISTAKES, *DESIGNS, *POOR_STYLE.values()]
KEEP_RESULTS = """{
    const { parse } = JSON;
    JSON.parse = text => {
        const message = parse(text);
        if (message?.value?.tasks) window.lastResult = message.value;
        return message;
    };
}"""


@contextmanager
def on_node(root, slower=1):
    """Yields a function that sends the site's Python a job, and returns its value."""
    # Node 20 calls C functions through JavaScript, which takes more stack than a browser needs.
    command = ["node", "--stack-size=4000", Path(__file__).with_name("on_node.mjs")]
    command += [site_folder(root), str(slower)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as node:

        def run(play=None, **job):
            """`play` gets the events so far, and answers the question that is last."""
            print(json.dumps(job), file=node.stdin, flush=True)
            events = [json.loads(node.stdout.readline())]
            while events[-1]["kind"] not in ("done", "refused"):
                if events[-1]["kind"] == "ask":
                    answer = {"text": play(events), "seconds": 0.5}
                    print(json.dumps({"answer": answer}), file=node.stdin, flush=True)
                events.append(json.loads(node.stdout.readline()))
            assert events[-1]["kind"] == "done", events[-1]["reason"]
            return events[-1]["value"], events[:-1]

        try:
            node.stdout.readline()
            yield run
        finally:
            node.kill()


@contextmanager
def checking_on_node(root, slower=1):
    with on_node(root, slower) as run:
        yield lambda stage, files: run(job="check", stage=stage.id, files=files, quick=False)[0]


@contextmanager
def checking_in_chromium(root):
    with serving(root) as address, chromium() as browser:
        student = Visitor(browser.new_context(**LAPTOP), address)
        student.page.add_init_script(KEEP_RESULTS)

        def check(stage, files):
            student.open("work").page.evaluate("localStorage.clear()")
            student.sees("My work", "h1")
            student.store(files)
            student.open(f"stage/{stage.id}").score()
            return student.page.evaluate("lastResult")

        yield check


def essentials(result):
    """The score, and each check's status, place and diagnosis."""
    found = {"score": result["score"], "problems": [p["where"] for p in result["problems"]]}
    found["advice"] = result["advice"]
    for task in result["tasks"]:
        found[task["id"]] = task["status"], task["carried"]
        for check in task["failures"]:
            found[check["id"]] = check["status"], check["where"], check["diagnosis"]
    return found


def differences(program, grader, check):
    with tempfile.TemporaryDirectory() as folder:
        code = program.apply(copy_reference(Path(folder, "stages")))
        here = essentials(describe_result(grader.grade(code, [program.stage])))
        files = {
            file.relative_to(code).as_posix(): file.read_text(encoding="utf-8")
            for file in code.rglob("*.py")
        }
    there = essentials(check(program.stage, files))
    return {k: (here.get(k), there.get(k)) for k in here | there if here.get(k) != there.get(k)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "titles", nargs="*", default=[""], help="only programs with one of these in the title"
    )
    parser.add_argument("--node", action="store_true", help="under Node, and not in Chromium")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth program")
    parser.add_argument("--skip", type=int, default=0, metavar="N", help="go on after the Nth")
    options = parser.parse_args()
    host = checking_on_node if options.node else checking_in_chromium
    programs = [*CORPUS, *HONEST, *ACCIDENTS]
    programs = [each for each in programs if any(title in repr(each) for title in options.titles)]
    programs = programs[options.skip :: options.every]
    different = 0
    with tempfile.TemporaryDirectory() as root, Grader(COURSE) as grader:
        put_site_in(Path(root))
        with host(Path(root)) as check:
            for number, program in enumerate(programs, 1):
                print(f"{number} of {len(programs)}", end="\r", file=sys.stderr)
                try:
                    found = differences(program, grader, check)
                except PageTimeout:
                    found = {"score": ("a result", "none in time")}
                if found:
                    different += 1
                    key, (here, there) = next(iter(found.items()))
                    print(f"{program}: {key}\n  Grader: {here}\n  site:   {there}", flush=True)
    print(f"{len(programs) - different} of {len(programs)} programs get the same result.")
    return bool(different)


if __name__ == "__main__":
    sys.exit(main())
