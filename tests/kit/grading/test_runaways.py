"""Code that never ends is stopped by the engine itself, at its line, and waited for only once."""

import ast
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from oopdeck import limits
from oopdeck.engine.local import LocalGrader

from ..support import COURSE, edit, student_file
from .reading import failing, failing_tasks, grade, in_shuffle, place_of, statuses


@pytest.fixture
def by_steps_alone(monkeypatch):
    """An engine with no watchdog and no limit on time."""
    monkeypatch.setattr(limits, "CPU_SECONDS", 1e9)
    return LocalGrader(COURSE)


@pytest.mark.parametrize(
    ("name", "old", "new", "stage", "loop"),
    [
        ("snap.py", "            self.take_turn()", "            pass", "3", "while "),
        ("battle.py", "            self.play_round()", "            pass", "7", "while "),
        (
            "card.py",
            "return hash(",
            "n = 0\n        while True: n = 1 - n\n        return hash(",
            "1",
            "while ",
        ),
    ],
)
def test_a_loop_that_goes_round_is_stopped_by_its_steps(
    by_steps_alone, code, name, old, new, stage, loop
):
    edit(code, name, old, new)
    result = grade(by_steps_alone, code, stage)
    assert statuses(result) == {"timeout"}
    assert all(f"at        {place_of(code, name, loop)}" in c.message for c in failing(result))


def test_a_submission_that_loops_everywhere_is_graded_by_steps_alone(by_steps_alone, code):
    for name in (name for stage in COURSE.required for name in stage.files):
        file = student_file(code, name)
        tree = ast.parse(file.read_text(encoding="utf-8"))
        for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
            function.body = ast.parse("while True: pass").body
        file.write_text(ast.unparse(tree), encoding="utf-8")
    result = by_steps_alone.grade(code, COURSE.required)
    assert (result.score, statuses(result)) == (0, {"timeout"})


def test_an_exception_whose_text_never_comes_fails_at_its_line(any_host, code):
    in_shuffle(
        code,
        "class Odd(Exception):",
        "    def __str__(self):",
        "        while True: pass",
        "raise Odd()",
    )
    result = grade(any_host, code, "2")
    assert (failing_tasks(result), statuses(result)) == (["2.4"], {"failed"})
    assert failing(result)[0].where == place_of(code, "dealing.py", "raise Odd")


@pytest.mark.parametrize("line", ["breakpoint()", "import pdb; pdb.set_trace()"])
def test_a_breakpoint_is_named_at_its_line(any_host, code, line):
    in_shuffle(code, line)
    found = {(check.where, check.misconception) for check in failing(grade(any_host, code, "2"))}
    assert found == {(place_of(code, "dealing.py", line), "breakpoint-left-in")}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux refuses the memory")
def test_a_list_that_grows_inside_c_code_is_named_at_its_line(grader, code):
    line = "hoard = [1]; hoard.extend(iter(hoard))"
    edit(code, "card.py", "return hash(", f"{line}\n        return hash(")
    found = {(check.where, check.misconception) for check in failing(grade(grader, code, "1"))}
    assert found == {(place_of(code, "card.py", line), "memory-used-up")}


@pytest.mark.parametrize("line", ["text = text + text", "text += ' ' + text"])
def test_a_text_that_doubles_is_stopped_before_the_memory_runs_out(code, line, monkeypatch):
    monkeypatch.setattr(limits, "MEMORY_BYTES", 2**20)
    in_shuffle(code, "text = 'x'", f"while len(text) < 2**21: {line}")
    found = {check.misconception for check in failing(grade(LocalGrader(COURSE), code, "2"))}
    assert found == {"memory-used-up"}


def test_a_diagnosis_follows_a_check_that_the_watchdog_stopped(grader, code):
    """Recursion is not counted. Python 3.11 once spun in the tracer after such a stop."""
    slow = "(f := lambda n: n and f(n - 1) + f(n - 1))(99)"
    edit(code, "card.py", "return hash(", f"{slow}\n        return hash(")
    result = grade(grader, code, "1")
    assert (failing_tasks(result), statuses(result)) == (["1.4"], {"timeout"})
    assert ">>> " in failing(result)[0].message


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
@pytest.mark.parametrize("start", ["", "portable"])
def test_nothing_outlives_a_killed_command(code, start):
    in_shuffle(code, "import os", "os.read(os.pipe()[0], 1)")
    command = [sys.executable, "-m", "oopdeck", "check", "2", "--code", str(code)]
    process = psutil.Popen(
        command, env=os.environ | {"OOPDECK_START": start}, stdout=subprocess.DEVNULL
    )
    while len(left := process.children(recursive=True)) < 1 and process.poll() is None:
        time.sleep(0.02)
    time.sleep(1)  # for it to reach the wait; if it has not, it must end all the same
    process.send_signal(signal.SIGKILL)
    process.wait()
    assert left

    def is_running(member):
        try:
            return member.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 30
    while any(map(is_running, left)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not any(map(is_running, left))


def test_a_list_that_the_counter_stops_leaves_the_process_fit_for_use(code, monkeypatch):
    monkeypatch.setattr(limits, "MEMORY_BYTES", 2**20)
    monkeypatch.setattr("oopdeck.engine.sandbox.guard.GROWING_BYTES", 2**19)
    in_shuffle(code, "hoard = []", "while True: hoard.append([0] * 1000)")
    grader = LocalGrader(COURSE)
    monkeypatch.setattr(grader.context.monitor, "memory_ran_out", lambda: pytest.fail("worn out"))
    found = {check.misconception for check in failing(grade(grader, code, "2"))}
    assert found == {"memory-used-up"}
