"""What Linux refuses even to code that gets past the audit hook. Every target is the test's own."""

import json
import os
import subprocess
import sys

import pytest

from oopdeck.runner.system.confinement import gaps

pytestmark = pytest.mark.skipif(bool(gaps()), reason="this machine cannot confine a process")

CONFINED = """
import ctypes, fcntl, json, os, socket, sys
from pathlib import Path
from oopdeck.runner.system.confinement import confine
libc = ctypes.CDLL(None, use_errno=True)
grades, parent = sys.argv[1], os.getppid()
confine(Path.cwd(), Path.cwd(), (), ())
for action in json.loads(sys.argv[2]):
    try:
        exec(action)
        print("done")
    except OSError as error:
        print(type(error).__name__)
"""
REFUSED = [
    "open(grades).read()",
    "open(grades, 'w')",
    "os.remove(grades)",
    "os.truncate(grades, 0)",
    "os.listdir(os.path.dirname(grades))",
    "os.mkfifo(grades + '.pipe')",
    "socket.socket()",
    "socket.socket(type=socket.SOCK_DGRAM)",
    "socket.socketpair(type=socket.SOCK_DGRAM)",  # which could send to any address
    "os.kill(parent, 0)",
    # Calls that Landlock misses, even on its own files.
    "fcntl.ioctl(os.open('own', os.O_CREAT), 0x40086602, bytes(8))",
    "os.open('own', os.O_CREAT | os.O_RDONLY | os.O_TRUNC)",
    "libc.syscall(469, -100, b'own', bytes(24), 24, 0); raise OSError(ctypes.get_errno(), '')",
]
ALLOWED = ["open('notes', 'w').write('x')", "socket.socketpair()", "import decimal"]
IGNORED = ["os.chmod(grades, 0)", "os.utime(grades, (0, 0))"]


def test_the_kernel_refuses_all_that_lies_outside(tmp_path):
    grades, scratch = tmp_path / "grades.csv", tmp_path / "scratch"
    grades.write_text("secret", encoding="utf-8")
    scratch.mkdir()
    actions, before = REFUSED + ALLOWED + IGNORED, grades.stat()
    command = [sys.executable, "-c", CONFINED, os.fspath(grades), json.dumps(actions)]
    done = subprocess.run(command, cwd=scratch, capture_output=True, encoding="utf-8", check=True)

    wanted = dict.fromkeys(REFUSED, "PermissionError") | dict.fromkeys(ALLOWED + IGNORED, "done")
    assert dict(zip(actions, done.stdout.split(), strict=True)) == wanted
    assert (grades.stat().st_mode, grades.stat().st_mtime) == (before.st_mode, before.st_mtime)
    assert grades.read_text(encoding="utf-8") == "secret"
