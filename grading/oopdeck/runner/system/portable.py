"""What the runner needs of a system, done with only what Windows has too."""

import faulthandler
import os
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from os import _exit
from pathlib import Path
from typing import Any, NoReturn

from ...errors import GraderFault
from ...limits import FILE_BYTES

WALL_SECONDS_PER_CPU_SECOND, LEAST_WALL_SECONDS = 2, 0.4
USER = "student"
FOLDER_SETTINGS = ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP")


class System:
    def __init__(self, hidden: Sequence[Path], suites: Sequence[Path]) -> None:
        self._hidden = tuple(hidden)  # the folders of the reference
        self._suites = tuple(suites)
        self._dump = 2
        self._scratch = Path()
        self._process: Any = None
        self._supervisor: Any = None

    def prepare(self, supervisor: int) -> None:
        """Do ahead of time the slow part of `enter`."""
        self._supervisor = supervisor
        self._process = _psutil().Process()

    def enter(self, scratch: Path, readable: Path, dump: int) -> bool:
        """Limit this process for good. Return whether it is confined too."""
        self._dump, self._scratch = dump, scratch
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
        return False

    def _refuse_the_reference(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | bytes | os.PathLike):
            folders = Path(os.fsdecode(arguments[0])).resolve().parents
            if any(
                folder in folders and folder / "given" not in folders for folder in self._hidden
            ):
                raise PermissionError("the reference solution is not open to graded code")

    def cpu_clock(self) -> Callable[[], float]:
        """A clock of the calling thread's processor time, that another thread can read."""
        return time.process_time

    def memory(self) -> int:
        return int(self._process.memory_info().rss)

    def overgrown_files(self) -> set[Path]:
        files = (Path(at, name) for at, _, names in os.walk(self._scratch) for name in names)
        with suppress(OSError):
            return {file for file in files if file.stat().st_size > FILE_BYTES}
        return set()

    def is_waiting(self) -> bool:
        """False if the main thread is known to be ready to run, and only short of a processor."""
        return True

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
