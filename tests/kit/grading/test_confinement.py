"""What graded code cannot reach on Linux. Every target here is the test's own."""

import os
import socket

import pytest

from oopdeck.grader import Grader
from oopdeck.runner.system.confinement import gaps

from ..support import COURSE, edit, student_file
from .reading import grade

pytestmark = pytest.mark.skipif(bool(gaps()), reason="this machine cannot confine a process")


def outcome_of(grader, code, line):
    """The problem that `line` causes at the end of a file, or "" if it runs."""
    edit(code, "strategy.py", "", f"import os, socket, subprocess\n{line}")
    return "".join(problem.message for problem in grade(grader, code, "6").problems)


@pytest.mark.parametrize(
    "action",
    [
        "open({!r}).read()",
        "open({!r}, 'w')",
        "os.remove({!r})",
        "os.truncate({!r}, 0)",
        "os.chmod({!r}, 0)",
        "os.listdir(os.path.dirname({!r}))",
        "os.link({!r}, 'here')",
    ],
)
def test_other_files_are_out_of_reach(grader, code, tmp_path, action):
    grades = tmp_path / "grades.csv"
    grades.write_text("secret", encoding="utf-8")
    assert "stopped with" in outcome_of(grader, code, action.format(str(grades)))
    assert grades.read_text(encoding="utf-8") == "secret"


def test_its_own_folder_can_be_read_but_not_changed(grader, code):
    assert outcome_of(grader, code, "open(__file__, 'rb').read()") == ""
    file = student_file(code, "strategy.py")
    assert outcome_of(grader, code, "open(__file__, 'w')") == ""  # only a copy is emptied
    refusal = outcome_of(grader, code, f"open({str(file)!r}, 'w')")
    assert "PermissionError" in refusal and "Grading is confined" in refusal
    assert "def parse_card" in file.read_text(encoding="utf-8")


def test_its_scratch_folder_and_the_standard_library_work(grader, code):
    line = "import decimal, sqlite3, tempfile\nopen('notes', 'w').write('x')\ntempfile.mkdtemp()"
    assert outcome_of(grader, code, line) == ""


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_there_is_no_network(grader, code, kind):
    with socket.socket(type=kind) as server:
        server.bind(("127.0.0.1", 0))
        if kind == socket.SOCK_STREAM:
            server.listen()
        line = f"socket.socket(type={int(kind)}).connect({server.getsockname()!r})"
        assert "PermissionError" in outcome_of(grader, code, line)


def test_it_cannot_signal_the_grader(grader, code):
    assert "PermissionError" in outcome_of(grader, code, f"os.kill({os.getpid()}, 0)")


def test_it_inherits_no_secret(code, monkeypatch):
    monkeypatch.setenv("LMS_TOKEN", "secret")
    with Grader(COURSE, COURSE.select(["6"])) as grader:
        assert "KeyError" in outcome_of(grader, code, "os.environ['LMS_TOKEN']")
