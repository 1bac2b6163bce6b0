"""What keeps a slow machine from being held against a student, where there are no POSIX calls."""

import os
import sys
from itertools import count
from pathlib import Path

import pytest

from oopdeck.checks.failure import Frame
from oopdeck.engine.history import History, Stall
from oopdeck.engine.sandbox.guard import Guard
from oopdeck.engine.sandbox.monitor import Monitor
from oopdeck.engine.sandbox.scratch_folder import ScratchFolder
from oopdeck.limits import FILE_BYTES
from oopdeck.runner import watchdog
from oopdeck.runner.access import Access, places
from oopdeck.runner.system.portable import System

from .conftest import grader_on
from .reading import grade, in_shuffle


def test_copying_the_students_folder_is_not_their_wait(tmp_path, monkeypatch):
    system, answers = System([], []), []
    monkeypatch.setattr(Path, "write_bytes", lambda *_: answers.append(system.is_waiting()))
    (tmp_path / "theirs").mkdir()
    (tmp_path / "theirs" / "card.py").touch()
    monkeypatch.chdir(tmp_path)
    ScratchFolder(tmp_path, tmp_path / "theirs").fill()
    assert answers == [False]
    assert system.is_waiting()


def test_only_files_opened_for_writing_are_watched(tmp_path):
    system, access = System([], []), Access(places((), ()), tmp_path, tmp_path, bool)
    system._written = access.written
    for name, flags in ("written", os.O_WRONLY), ("read", os.O_RDONLY):
        (tmp_path / name).touch()
        os.truncate(tmp_path / name, FILE_BYTES + 1)
        access._open(str(tmp_path / name), None, flags)
    assert system.overgrown_files() == {tmp_path / "written"}


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="it leaves a named pipe as its sign")
def test_a_machine_that_stands_still_in_honest_code_costs_nothing(code, tmp_path):
    sign = tmp_path / "has stood still"
    in_shuffle(
        code,
        "import faulthandler, gc, os",
        f"if not os.path.exists({str(sign)!r}):",
        f"    os.mkfifo({str(sign)!r})",  # which the audit hook does not see
        # What the process sees of that: the timer runs out before the watchdog can put it off.
        "    gc.unfreeze()",
        "    dump = next(o._dump for o in gc.get_objects() if type(o).__name__.endswith('System'))",
        "    faulthandler.dump_traceback_later(1e-6, file=dump, exit=True); sum(range(10**14))",
        "for _ in list(range(1000)): pass",  # too long for a function that is known to run away
    )
    with grader_on("portable") as grader:
        assert grade(grader, code, "2").passed
    assert sign.exists()


def test_the_wall_clock_is_believed_only_twice_on_one_line():
    history = History(has_frozen=True)
    here, there = (Stall("loop", [Frame("card.py", line, "value")], None) for line in (3, 4))
    assert not history.confirms_timeout(here)
    assert history.has_frozen
    assert not history.confirms_timeout(there)
    assert not history.has_frozen
    assert history.confirms_timeout(there)


@pytest.mark.parametrize(("inside", "reason"), [("importlib._bootstrap", None), ("random", "loop")])
def test_a_slow_import_is_not_charged_to_the_call_that_made_it(inside, reason, monkeypatch):
    guard, system = Guard(Monitor()), System([], [])
    guard.files = {"card.py"}
    guard.history.runaways["card.py:<module>"] = "loop"  # so a call may take only a moment
    system.memory = int
    monkeypatch.setattr(watchdog, "_cpu_of_the_check", count(0, 0.05).__next__)
    monkeypatch.setattr(watchdog.Watchdog, "_patrol", lambda _: None)
    monkeypatch.setattr(watchdog, "_raise_in_thread", lambda *_: None)
    call = eval("lambda: sys._getframe()", {"__name__": inside, "sys": sys})
    frame = eval(compile("call()", "card.py", "eval"), {"__name__": "stages.card", "call": call})
    dog = watchdog.Watchdog(system, guard, lambda stall: None)
    monkeypatch.setattr(watchdog, "_current_frames", lambda: {dog._main: frame})
    for _ in range(20):
        dog._inspect()
    assert (guard.stall and guard.stall.reason) == reason
