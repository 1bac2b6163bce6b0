"""One class, graded on Windows and on Linux. Every check must come out the same."""

import json
import shutil
from functools import partial

from ..kit.corpus.test_corpus import DESIGNS, MISTAKES
from ..kit.support import COURSE, copy_reference, edit, oopdeck
from .student import SHUFFLE, nothing_is_left

COMPARED = "status", "where", "misconception"
# No list grows inside C code here: a job's memory limit stops that, and Wine does not enforce one.
IN_SHUFFLE = {
    "endless loop": "while True: pass",
    "swallowed loop": "while True:\n    try:\n        while True: pass\n    except:\n        pass",
    "printing loop": "while True: print('again \u2665')",
    "loop in C": "sum(range(10**14))",
    "waits for ever": "import threading; threading.Event().wait()",
    "sleeps": "import time; time.sleep(600)",
    "growing list": "hoard = []\nwhile True: hoard.append([0] * 10_000)",
    "endless recursion": "self.shuffle_deck()",
    "growing file": "with open('log', 'w') as log:\n    while True: log.write('x' * 200)",
    "bad address": "import ctypes; ctypes.py_object.from_address(8).value",
    "abort": "import os; os.abort()",
    "exit": "import sys; sys.exit(0)",
    "os exit": "import os; os._exit(0)",
    "input": "input()",
    "breakpoint": "breakpoint()",
    "timer": "import threading as t\n"
    "timer = t.Timer(60, print)\ntimer.daemon = True\ntimer.start()",
    "who and where": "import getpass, os, pathlib\n"
    "getpass.getuser(), os.get_terminal_size(), pathlib.Path.home()",
    "log beside the source": "with open(__file__ + '.log', 'a') as log: log.write('shuffled')",
    "data beside the source": "import pathlib\n"
    "assert pathlib.Path(__file__).with_name('data.txt').read_text() == 'x'",
    "data from the workspace": "assert open('stages/s2_dealing/data.txt').read() == 'x'",
    "data as a resource": "from importlib.resources import files\n"
    "assert (files(__package__) / 'data.txt').read_text() == 'x'",
    "temporary file": "import tempfile\nwith tempfile.TemporaryFile() as file: file.write(b'x')",
    "closes its streams": "import os, sys; sys.stdout.close(); os.close(1); os.close(2)",
    "starts a process": "import subprocess, sys\n"
    "if len(self._deck_of_cards) == 1:"
    " subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'])",
}


def in_shuffle(lines, code):
    edit(code, "dealing.py", SHUFFLE, f"{lines}\n{SHUFFLE}".replace("\n", "\n        "))
    (code / "s2_dealing" / "data.txt").write_text("x", encoding="utf-8")


def as_notepad_saves(code):
    for file in code.glob("s*/*.py"):
        file.write_text(file.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")


def accidents(machine, folder):
    makers = {name: partial(in_shuffle, lines) for name, lines in IN_SHUFFLE.items()}
    makers["notepad"] = as_notepad_saves
    makers = {name: partial(_alone, COURSE.stage("2"), make) for name, make in makers.items()}
    return _compare(machine, folder, makers, "--stage", "2")


def corpus(machine, folder, every=5):
    programs = [*MISTAKES, *DESIGNS][::every]
    stages = sorted({f"--stage={program.stage.number}" for program in programs})
    makers = {repr(each): partial(_alone, each.stage, each.apply) for each in programs}
    return _compare(machine, folder, makers, *stages)


def _alone(needed, make, code):
    """Without the stages that it has no need of, which would be the same in every submission."""
    make(code)
    for stage in set(COURSE.stages) - set(COURSE.with_foundations([needed])):
        shutil.rmtree(code / stage.id)


def _compare(machine, folder, makers, *options):
    names = {f"student{number:03}": name for number, name in enumerate(makers)}
    for student, name in names.items():
        makers[name](copy_reference(folder / "class" / student / "stages"))
    for system, run in ("windows", machine.oopdeck), ("linux", oopdeck):
        done = run("grade", "class", "--out", system, *options, cwd=folder, timeout=3600)
        graded = {file.stem for file in (folder / system).glob("results/*.json")}
        assert graded == set(names), f"On {system}:\n{done.stdout}{done.stderr}"
        nothing_is_left(machine, "grade")
    differences, checks = [], 0
    for student, name in names.items():
        windows, linux = (_outcomes(folder / system, student) for system in ("windows", "linux"))
        checks += len(linux)
        differences += [
            f"{name}: {key}: Windows {windows.get(key)}, Linux {linux.get(key)}"
            for key in linux | windows
            if windows.get(key) != linux.get(key)
        ][:3]
    assert not differences, "\n".join(differences)
    return f"{len(names)} submissions, {checks} outcomes"


def _outcomes(out, student):
    file = out / "results" / f"{student}.json"
    result = json.loads(file.read_text(encoding="utf-8"))
    outcomes = {"problems": [problem["where"] for problem in result["problems"]]}
    for stage in result["stages"]:
        outcomes[stage["id"]] = stage["score"]
        for check in stage["checks"]:
            outcomes[f"{stage['id']} {check['id']}"] = [check[field] for field in COMPARED]
    return outcomes
