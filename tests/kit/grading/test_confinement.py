"""What graded code cannot reach on Linux. Every target here is the test's own."""

import os
import socket

import pytest

from oopdeck.grader import Grader
from oopdeck.runner.system.confinement import gaps

from ..support import COURSE, edit, student_file
from .reading import failing, grade, in_shuffle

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


def test_a_pair_of_sockets_cannot_be_of_the_kind_that_sends_to_any_address(grader, code):
    assert outcome_of(grader, code, "socket.socketpair()") == ""
    assert "PermissionError" in outcome_of(
        grader, code, "socket.socketpair(type=socket.SOCK_DGRAM)"
    )


@pytest.mark.parametrize(
    "action",
    [
        "fcntl.ioctl(os.open('own', os.O_CREAT), 0x40086602, bytes(8))",
        "os.open('own', os.O_CREAT | os.O_RDONLY | os.O_TRUNC)",
        "libc.syscall(469, -100, b'own', bytes(24), 24, 0)\nraise OSError(ctypes.get_errno(), '')",
    ],
    ids=["FS_IOC_SETFLAGS", "emptying a file that is opened to read", "file_setattr"],
)
def test_calls_that_landlock_misses_are_refused_even_on_its_own_files(grader, code, action):
    setup = "import ctypes, fcntl\nlibc = ctypes.CDLL(None, use_errno=True)\n"
    assert "PermissionError" in outcome_of(grader, code, setup + action)


def test_a_refusal_in_a_check_says_that_grading_is_confined(grader, code):
    in_shuffle(code, "import socket", "socket.socket()")
    assert "Grading is confined" in failing(grade(grader, code, "2"))[0].diagnosis


def test_it_cannot_signal_the_grader(grader, code):
    assert "PermissionError" in outcome_of(grader, code, f"os.kill({os.getpid()}, 0)")


def test_it_inherits_no_secret(code, monkeypatch):
    monkeypatch.setenv("LMS_TOKEN", "secret")
    with Grader(COURSE, COURSE.select(["6"])) as grader:
        assert "KeyError" in outcome_of(grader, code, "os.environ['LMS_TOKEN']")
