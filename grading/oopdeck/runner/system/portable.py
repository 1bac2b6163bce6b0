"""What the runner needs of a system, with no timer, limit or confinement of the kernel's."""

import faulthandler
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from os import _exit, getppid
from pathlib import Path
from threading import main_thread
from types import FrameType
from typing import NoReturn

from ...engine.sandbox import scratch_folder
from ...engine.sandbox.environment import USER
from ...engine.sandbox.guard import PACKAGE
from ...limits import FILE_BYTES
from ..access import Access, audit_process_starts, places

WALL_SECONDS_PER_CPU_SECOND, LEAST_WALL_SECONDS = 2, 0.4
WATCHED_FILES = 8
HOUSEKEEPERS = scratch_folder.__name__, "importlib._bootstrap", "_frozen_importlib"
FOLDER_SETTINGS = ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP")


class System:
    def __init__(self, hidden: Sequence[Path], suites: Sequence[Path]) -> None:
        self._hidden = tuple(hidden)  # the folders of the reference
        self._suites = tuple(suites)
        self._dump = 2
        self._written: dict[str, None] = {}
        self._parent = 0

    def prepare(self, supervisor: int) -> None:
        """Do ahead of time the slow part of `enter`."""
        places(self._hidden, self._suites)
        audit_process_starts()
        self._prepare(supervisor)

    def _prepare(self, supervisor: int) -> None:
        """With whatever the system has beyond the audit hook."""

    def enter(
        self, scratch: Path, readable: Path, dump: int, is_theirs: Callable[[FrameType], bool]
    ) -> None:
        """Limit and confine this process for good."""
        self._dump, self._parent = dump, getppid()
        os.environ.update(dict.fromkeys(FOLDER_SETTINGS, str(scratch)))
        os.environ.update(dict.fromkeys(("USER", "USERNAME", "LOGNAME"), USER))
        if tempfile := sys.modules.get("tempfile"):
            vars(tempfile)["tempdir"] = None  # or it keeps the folder that it found before
        os.chdir(scratch)
        self._confine(scratch, readable)
        access = Access(places(self._hidden, self._suites), scratch, readable, is_theirs)
        access.install()
        self._written = access.written

    def _confine(self, scratch: Path, readable: Path) -> None:
        """With whatever the system has beyond the audit hook."""

    def memory(self) -> int:
        """Bytes in use; or, as here, the most that have been."""
        from resource import RUSAGE_SELF, getrusage  # which Windows lacks

        return getrusage(RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)

    def overgrown_files(self) -> set[Path]:
        """Among those lately opened for writing: a look at every file is too slow on Windows."""
        overgrown = set()
        for file in map(Path, list(self._written)[-WATCHED_FILES:]):
            with suppress(OSError, ValueError):
                if file.stat().st_size > FILE_BYTES:
                    overgrown.add(file)
        return overgrown

    def is_waiting(self) -> bool:
        """False if the main thread is known to be held up only by a slow or busy machine."""
        return not is_housekeeping(sys._current_frames().get(main_thread().ident or 0))

    def die_after(self, cpu_seconds: float) -> None:
        """Write the stack and end the process, unless this is called again in time."""
        seconds = max(cpu_seconds * WALL_SECONDS_PER_CPU_SECOND, LEAST_WALL_SECONDS)
        faulthandler.dump_traceback_later(seconds, file=self._dump, exit=True)

    def is_orphaned(self) -> bool:
        return getppid() != self._parent

    def leave(self) -> NoReturn:
        """End this process, with its threads."""
        _exit(0)


def is_housekeeping(frame: FrameType | None) -> bool:
    """Whether files are being copied or imported for the student's code, which is not to blame."""
    while frame:
        module = str(frame.f_globals.get("__name__"))
        if module in HOUSEKEEPERS or module.partition(".")[0] == PACKAGE:
            return module in HOUSEKEEPERS
        frame = frame.f_back
    return False
