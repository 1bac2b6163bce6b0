"""What the runner needs of a system, done with only what Windows has too."""

import faulthandler
import os
import sys
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from os import _exit
from pathlib import Path
from threading import main_thread
from types import FrameType
from typing import Any, NoReturn

from ...engine.sandbox import scratch_folder
from ...engine.sandbox.environment import USER
from ...engine.sandbox.guard import PACKAGE
from ...errors import GraderFault
from ...limits import FILE_BYTES

WALL_SECONDS_PER_CPU_SECOND, LEAST_WALL_SECONDS = 2, 0.4
WRITING, WATCHED_FILES = os.O_WRONLY | os.O_RDWR, 8
HOUSEKEEPERS = scratch_folder.__name__, "importlib._bootstrap", "_frozen_importlib"
FOLDER_SETTINGS = ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP")


class System:
    def __init__(self, hidden: Sequence[Path], suites: Sequence[Path]) -> None:
        self._hidden = tuple(hidden)  # the folders of the reference
        self._suites = tuple(suites)
        self._dump = 2
        self._written: deque[str] = deque(maxlen=WATCHED_FILES)
        self._process: Any = None
        self._supervisor: Any = None

    def prepare(self, supervisor: int) -> None:
        """Do ahead of time the slow part of `enter`."""
        self._supervisor = supervisor
        self._process = _psutil().Process()

    def enter(self, scratch: Path, readable: Path, dump: int) -> bool:
        """Limit this process for good. Return whether it is confined too."""
        self._dump = dump
        os.environ.update(dict.fromkeys(FOLDER_SETTINGS, str(scratch)))
        os.environ.update(dict.fromkeys(("USER", "USERNAME", "LOGNAME"), USER))
        if tempfile := sys.modules.get("tempfile"):
            vars(tempfile)["tempdir"] = None  # or it keeps the folder that it found before
        os.chdir(scratch)
        is_confined = self._confine(scratch, readable)
        if not is_confined and readable not in self._hidden:
            sys.addaudithook(self._refuse_the_reference)
        return is_confined

    def _confine(self, scratch: Path, readable: Path) -> bool:
        sys.addaudithook(self._note_a_write)
        return False

    def _refuse_the_reference(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not (isinstance(arguments[0], int) or arguments[2] & os.O_WRONLY):
            folders = Path(os.fsdecode(arguments[0])).resolve().parents
            if any(
                folder in folders and folder / "given" not in folders for folder in self._hidden
            ):
                raise PermissionError("the reference solution is not open to graded code")

    def memory(self) -> int:
        return int(self._process.memory_info().rss)

    def overgrown_files(self) -> set[Path]:
        """Among those lately opened for writing: a look at every file is too slow on Windows."""
        overgrown = set()
        for file in map(Path, list(self._written)):
            with suppress(OSError, ValueError):
                if file.stat().st_size > FILE_BYTES:
                    overgrown.add(file)
        return overgrown

    def _note_a_write(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and arguments[2] & WRITING and not isinstance(arguments[0], int):
            file = os.path.abspath(os.fsdecode(arguments[0]))  # noqa: PTH100  (a Path is slow)
            if file not in self._written and not is_housekeeping(sys._getframe()):
                self._written.append(file)

    def is_waiting(self) -> bool:
        """False if the main thread is known to be held up only by a slow or busy machine."""
        return not is_housekeeping(sys._current_frames().get(main_thread().ident or 0))

    def die_after(self, cpu_seconds: float) -> None:
        """Write the stack and end the process, unless this is called again in time."""
        seconds = max(cpu_seconds * WALL_SECONDS_PER_CPU_SECOND, LEAST_WALL_SECONDS)
        faulthandler.dump_traceback_later(seconds, file=self._dump, exit=True)

    def is_orphaned(self) -> bool:
        try:
            return bool(_psutil().Process(self._supervisor).status() == _psutil().STATUS_ZOMBIE)
        except _psutil().NoSuchProcess:
            return True
        except _psutil().Error:
            return False

    def leave(self) -> NoReturn:
        """End this process, with its threads, and every process that it started."""
        try:
            _kill(self._process.children(recursive=True))
        finally:
            _exit(0)

    def kill_tree(self, pid: int) -> None:
        with suppress(_psutil().Error):
            process = _psutil().Process(pid)
            _kill([*process.children(recursive=True), process])


def is_housekeeping(frame: FrameType | None) -> bool:
    """Whether files are being copied or imported for the student's code, which is not to blame."""
    while frame:
        module = str(frame.f_globals.get("__name__"))
        if module in HOUSEKEEPERS or module.partition(".")[0] == PACKAGE:
            return module in HOUSEKEEPERS
        frame = frame.f_back
    return False


def _kill(processes: list[Any]) -> None:
    for process in processes:
        with suppress(_psutil().Error):
            process.kill()


def _psutil() -> Any:
    try:
        import psutil
    except ImportError as error:
        raise GraderFault("This way of grading needs psutil: pip install psutil") from error
    return psutil
