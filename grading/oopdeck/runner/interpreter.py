"""Starts a Python that waits for its orders.

A command can start one at once, and do its own slow imports meanwhile; which is why this module
imports so little.
"""

from __future__ import annotations

import atexit
import os
import subprocess
import sys

TYPE_CHECKING = False  # importing `typing` would hold up the start
if TYPE_CHECKING:
    from typing import Any

# Everything else in the environment may be a secret, or may change a grade.
PASSED_ON = ("PATH", "SYSTEMROOT", "COMSPEC", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")
FIXED = {"PYTHONUTF8": "1", "PYTHONHASHSEED": "0", "MALLOC_ARENA_MAX": "1"}
BOOT = (
    "import gc, sys; gc.disable(); sys.path[:] = [p for p in sys.path if p] + sys.argv[1:];"
    "from oopdeck.runner.{} import main; main()"
)

_started_early: list[subprocess.Popen[bytes]] = []


def apart() -> dict[str, Any]:
    """Options for Popen, so that Ctrl-C at the terminal is for this process alone."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


def start(module: str, stdin: Any = subprocess.PIPE) -> subprocess.Popen[bytes]:
    """Whatever it prints before it is ready, a traceback too, comes on its stdout."""
    # Installed packages come first, ahead of any folder that might hold a student's pytest.py.
    paths = sorted(filter(None, sys.path), key=lambda path: not path.endswith("-packages"))
    package_home = os.path.abspath(os.path.join(__file__, "..", "..", ".."))  # noqa: PTH100, PTH118
    return subprocess.Popen(
        [_python(), "-S", "-c", BOOT.format(module), package_home, *paths],
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=package_home,
        env={name: os.environ[name] for name in PASSED_ON if name in os.environ} | FIXED,
        **apart(),
    )


def _python() -> str:
    """On Windows, a virtual environment's python.exe only launches the real one.

    If it is killed just then, it leaves that one suspended for good, with our pipes open.
    """
    real = getattr(sys, "_base_executable", None) if sys.platform == "win32" else None
    return real or sys.executable


def start_early() -> None:
    _started_early.append(start("child"))
    atexit.register(_dismiss_the_unused)


def new_child() -> subprocess.Popen[bytes]:
    return _started_early.pop() if _started_early else start("child")


def _dismiss_the_unused() -> None:
    while _started_early:
        with _started_early.pop() as process:
            process.kill()
