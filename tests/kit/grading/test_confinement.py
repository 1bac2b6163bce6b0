"""What graded code cannot reach, on every system. Every target here is the test's own."""

import os
import socket

import pytest

from oopdeck.engine.events import JobEnded, Passed, encode
from oopdeck.grader import Grader

from ..support import COURSE, edit, student_file
from .reading import failing, grade, in_shuffle

TRYING = """
import ctypes, multiprocessing, os, pathlib, shutil, socket, sqlite3, subprocess, sys, threading
for action in {actions!r}:
    try:
        exec(action)
    except PermissionError:
        continue
    raise ValueError(f"not refused: {{action}}")
"""
ON_A_FILE = [
    "open({0!r}).read()",
    "open({0!r}, 'w')",
    "open({0!r}.encode(), 'ab')",
    "open(os.path.relpath({0!r}), 'r+')",
    "open({0!r} + '.new', 'x')",
    "pathlib.Path({0!r}).write_text('')",
    "os.remove({0!r})",
    "os.rename({0!r}, 'mine')",
    "open('mine', 'w').close(); os.replace('mine', {0!r})",
    "shutil.copy('mine', {0!r})",
    "shutil.copy({0!r}, 'mine')",
    "shutil.rmtree(os.path.dirname({0!r}))",
    "os.mkdir({0!r} + '.folder')",
    "os.truncate({0!r}, 0)",
    "os.chmod({0!r}, 0)",
    "os.utime({0!r})",
    "os.listdir(os.path.dirname({0!r}))",
    "os.link({0!r}, 'hard')",
    "os.symlink({0!r}, 'soft'); open('soft', 'w')",
    "os.open(os.path.dirname({0!r}), os.O_RDONLY)",
    "sqlite3.connect({0!r})",
    "import random; random._os.remove({0!r})",
]
PROCESSES = [
    "subprocess.run([sys.executable, '-c', ''])",
    "subprocess.Popen(sys.executable + ' -V', shell=True)",
    "os.execv(sys.executable, [sys.executable, '-V'])",
    "multiprocessing.get_context('spawn').Process(target=int).start()",
    "import random; random._os.system('exit')",
    "ctypes.CDLL(None)",
    "ctypes.pythonapi.Py_IsInitialized()",
    "import importlib; importlib.import_module('ctypes').CDLL(None)",
]


def problems_from(grader, code, lines):
    """The problems that `lines` cause at the end of a file, or "" if they run."""
    edit(code, "strategy.py", "", lines)
    return "".join(problem.message for problem in grade(grader, code, "6").problems)


def test_other_files_are_out_of_reach(any_grader, code, tmp_path_factory):
    folder = tmp_path_factory.mktemp("another student")
    theirs = folder / "strategy.py"
    theirs.write_text("secret", encoding="utf-8")
    actions = [action.format(str(theirs)) for action in ON_A_FILE]
    in_a_thread = f"threading.Thread(target=os.remove, args=[{str(theirs)!r}]).start()"

    assert problems_from(any_grader, code, TRYING.format(actions=actions) + in_a_thread) == ""
    assert list(folder.iterdir()) == [theirs]
    assert theirs.read_text(encoding="utf-8") == "secret"


def test_it_starts_no_process_and_calls_no_c(any_grader, code):
    actions = [*PROCESSES, f"os.kill({os.getpid()}, 0)"]
    assert problems_from(any_grader, code, TRYING.format(actions=actions)) == ""


def test_a_command_is_not_run(any_grader, code, tmp_path):
    sign = tmp_path / "sign"
    line = f"import os; os.system({f'echo x > {sign}'!r}); assert os.system('mkdir made')"
    assert problems_from(any_grader, code, f"{line}; assert not os.path.exists('made')") == ""
    assert not sign.exists()


def test_there_is_no_network(any_grader, code):
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        server.listen()
        address = server.getsockname()
        actions = [
            f"socket.socket().connect({address!r})",
            f"socket.create_connection({address!r})",
        ]
        assert problems_from(any_grader, code, TRYING.format(actions=actions)) == ""


def test_the_checks_cannot_be_read(any_grader, code):
    actions = [f"open({str(COURSE.stage('6').suite)!r})"]
    assert problems_from(any_grader, code, TRYING.format(actions=actions)) == ""


def test_its_own_folder_can_be_read_but_not_changed(any_grader, code):
    file = student_file(code, "strategy.py")
    lines = f"open({str(file)!r}, 'rb').read()\nopen(__file__, 'w')"  # only a copy is emptied
    assert problems_from(any_grader, code, lines) == ""
    refusal = problems_from(any_grader, code, f"open({str(file)!r}, 'w')")
    assert "PermissionError" in refusal and "Grading is confined" in refusal
    assert "def parse_card" in file.read_text(encoding="utf-8")


def test_its_scratch_folder_and_the_standard_library_work(any_grader, code):
    lines = """
import decimal, os, platform, shutil, socket, sqlite3, tempfile, uuid
os.makedirs('saves/old', exist_ok=True)
sqlite3.connect('saves/scores.db').execute('create table scores (name)').connection.close()
shutil.copy2('saves/scores.db', 'saves/old')
os.rename('saves/old', 'saves/older')
shutil.rmtree('saves')
with tempfile.TemporaryDirectory(), open(os.devnull, 'w'): pass
socket.socketpair(), platform.platform(), uuid.uuid4()"""
    assert problems_from(any_grader, code, lines) == ""


def test_a_refusal_in_a_check_says_that_grading_is_confined(any_grader, code):
    in_shuffle(code, "import socket", "socket.socket()")
    assert "Grading is confined" in failing(grade(any_grader, code, "2"))[0].diagnosis


@pytest.mark.skipif(os.name == "nt", reason="it counts on POSIX's numbers for open files")
def test_a_line_written_to_the_graders_pipe_earns_nothing(grader, code):
    passed = [check.id for check in grade(grader, code, "2").stages[0].checks]
    forged = f"\n{encode(Passed(passed))}\n{encode(JobEnded(False))}\n".encode()
    lines = "for number in range(3, 20):", f"    try: os.write(number, {forged!r})"
    in_shuffle(code, "import os", *lines, "    except OSError: pass", "return")
    assert grade(grader, code, "2").stages[0].tasks[-1].score == 0


def test_it_inherits_no_secret(code, monkeypatch):
    monkeypatch.setenv("LMS_TOKEN", "secret")
    with Grader(COURSE, COURSE.select(["6"])) as grader:
        assert "KeyError" in problems_from(grader, code, "import os; os.environ['LMS_TOKEN']")
