"""A fault of the machine is never a grade."""

import errno
import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import psutil
import pytest

from oopdeck.engine.local import LocalGrader
from oopdeck.errors import GraderFault
from oopdeck.grader import Grader

from ..support import COURSE
from .reading import grade, in_shuffle


def no_room(*_, **__):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize("kind", [Grader, LocalGrader])
def test_no_room_for_a_scratch_folder(kind, code, monkeypatch):
    monkeypatch.setattr(tempfile, "mkdtemp", no_room)
    with kind(COURSE, COURSE.select(["6"])) as grader, pytest.raises(GraderFault, match="no grade"):
        grader.grade(code)


def test_no_room_for_the_copy_that_the_code_works_in(code, monkeypatch):
    in_shuffle(code, "import os")
    monkeypatch.setattr(Path, "write_bytes", no_room)
    with pytest.raises(GraderFault, match="no grade"):
        grade(LocalGrader(COURSE), code, "2")


def test_no_room_for_what_the_code_writes(any_host, code):
    in_shuffle(code, f"raise OSError({errno.ENOSPC}, 'No space left on device')")
    with pytest.raises(GraderFault, match="No space left"):
        grade(any_host, code, "2")


def test_a_child_that_is_killed_from_outside(code):
    in_shuffle(code, "n = 0", "while True: n += 1")
    others = set(psutil.Process().children())
    with Grader(COURSE, COURSE.select(["2"])) as grader:
        (child,) = set(psutil.Process().children()) - others
        threading.Timer(1, child.kill).start()
        with pytest.raises(GraderFault):
            grader.grade(code)


def test_ctrl_c_while_the_command_starts_shows_no_traceback():
    script = """
import sys
class Interrupting:
    def find_spec(self, name, *_):
        if name == "typer":
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupting())
sys.argv[1:] = ["status"]
from oopdeck.cli import main
main()
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert (run.returncode, run.stderr) == (130, "")
