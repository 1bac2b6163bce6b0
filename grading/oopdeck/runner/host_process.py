"""Starts the interpreter that becomes a host.

It imports pytest first, and only then reads its orders. So a command can start one at once, and
do its own slow imports meanwhile; which is why this module imports so little.
"""

import atexit
import json
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

# Everything else in the environment may be a secret, or may change a grade.
PASSED_ON = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")
FIXED = {"PYTHONUTF8": "1", "PYTHONHASHSEED": "0", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
BOOT = (
    "import gc, sys; gc.disable(); sys.path[:] = [p for p in sys.path if p] + sys.argv[1:];"
    "from oopdeck.runner.host import main; main()"
)

_started_early: list["HostProcess"] = []


class HostProcess:
    def __init__(self) -> None:
        # Installed packages come first, ahead of any folder that might hold a student's pytest.py.
        paths = sorted(filter(None, sys.path), key=lambda path: not path.endswith("-packages"))
        package_home = Path(__file__).resolve().parents[2]
        self._log = tempfile.TemporaryFile()
        self.process = subprocess.Popen(
            [sys.executable, "-S", "-c", BOOT, str(package_home), *paths],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            bufsize=0,
            cwd=package_home,
            env={name: os.environ[name] for name in PASSED_ON if name in os.environ} | FIXED,
            start_new_session=True,  # so that all it starts can be ended together
        )

    def send(self, order: object) -> None:
        assert self.process.stdin
        with suppress(OSError):  # it has died, as its silence will show
            self.process.stdin.write(f"{json.dumps(order)}\n".encode())

    def close(self) -> str:
        """End it, and return what it had to say for itself."""
        if self._log.closed:
            return ""
        self.process.kill()
        with self._log as log:
            with self.process:  # closes its pipes and waits for it
                pass
            log.seek(0)
            return log.read().decode("utf-8", errors="replace")


def start_early() -> None:
    _started_early.append(HostProcess())
    atexit.register(_started_early[-1].close)


def new_host() -> HostProcess:
    return _started_early.pop() if _started_early else HostProcess()
