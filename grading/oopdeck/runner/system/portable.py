"""What the runner needs of a system, done with only what Windows has too."""

import faulthandler
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...errors import GraderFault
from ...limits import FILE_BYTES

WALL_SECONDS_PER_CPU_SECOND = 4


class System:
    def __init__(self, reference: Path) -> None:
        self._reference = reference
        self._dump = 2
        self._scratch = Path()
        self._process: Any = None

    def prepare(self) -> None:
        """Do once, in the host, the slow part of `enter`."""
        _psutil()

    def enter(self, scratch: Path, readable: Path, dump: int) -> None:
        """Limit this process, for good, before the student's code runs in it."""
        self._dump = dump
        self._scratch = scratch
        os.environ.update(dict.fromkeys(("HOME", "TMPDIR", "TEMP", "TMP"), str(scratch)))
        if not self._confine(scratch, readable) and readable != self._reference:
            sys.addaudithook(self._refuse_the_reference)

    def _confine(self, scratch: Path, readable: Path) -> bool:
        self._process = _psutil().Process()
        return False

    def _refuse_the_reference(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | bytes | os.PathLike):
            if self._reference in Path(os.fsdecode(arguments[0])).resolve().parents:
                raise PermissionError("the reference solution is not open to graded code")

    def cpu_clock(self) -> Callable[[], float]:
        """A clock of the calling thread's processor time, that another thread can read."""
        return time.process_time

    def memory(self) -> int:
        return int(self._process.memory_info().rss)

    def overgrown_files(self) -> set[Path]:
        with suppress(OSError):
            return {file for file in self._scratch.iterdir() if file.stat().st_size > FILE_BYTES}
        return set()

    def is_waiting(self) -> bool:
        """False if the main thread is known to be ready to run, and only short of a processor."""
        return True

    def die_after(self, cpu_seconds: float) -> None:
        """Write the stack and end the process, unless this is called again in time."""
        seconds = cpu_seconds * WALL_SECONDS_PER_CPU_SECOND
        faulthandler.dump_traceback_later(seconds, file=self._dump, exit=True)

    def leave(self) -> None:
        """End the processes that this one started, while they can still be traced to it."""
        for child in self._process.children(recursive=True) if self._process else []:
            with suppress(_psutil().Error):
                child.kill()

    def kill_tree(self, pid: int) -> None:
        with suppress(_psutil().Error):
            process = _psutil().Process(pid)
            if process.ppid() == os.getpid():
                for member in [*process.children(recursive=True), process]:
                    member.kill()


def _psutil() -> Any:
    try:
        import psutil
    except ImportError as error:
        raise GraderFault("This way of grading needs psutil: pip install psutil") from error
    return psutil
