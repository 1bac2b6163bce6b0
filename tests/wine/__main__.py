"""`python -m tests.wine FOLDER`. It needs Debian's wine and wine64, and micromamba."""

import argparse
import shutil
import sys
import time
from functools import partial
from pathlib import Path
from subprocess import TimeoutExpired

from . import grades, student
from .machine import Machine

PARTS = {
    "commands": student.commands,
    "watch": student.watch,
    "snap": student.timed_snap,
    "killed": student.killed_commands,
    "accidents": grades.accidents,
    "corpus": grades.corpus,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="keeps the Windows Python between runs")
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--python", default="3.12", help="the version, for a new folder")
    parser.add_argument("--every", type=int, default=5, help="take every nth program of the corpus")
    options = parser.parse_args()
    for program in ("wine", "wineserver", "micromamba"):
        if not shutil.which(program):
            parser.error(f"{program} is not installed")
    parts = PARTS | {"corpus": partial(grades.corpus, every=options.every)}
    machine = Machine(options.folder.resolve())
    try:
        machine.set_up(options.python)
        print(machine.run(machine.scripts / "python.exe", "-VV").stdout.strip(), flush=True)
        passed = [_try(name, parts[name], machine) for name in options.only or parts]
    finally:
        machine.switch_off()
    sys.exit(not all(passed))


def _try(name, part, machine):
    folder = machine.drive / "work" / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    began = time.monotonic()
    try:
        note = part(machine, folder)
    except (AssertionError, TimeoutExpired) as failure:
        print(f"FAILED  {name}\n{failure}", flush=True)
        return False
    print(f"passed  {name}, in {time.monotonic() - began:.0f} s. {note or ''}", flush=True)
    return True


main()
