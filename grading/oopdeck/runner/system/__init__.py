"""The one seam between the runner and the operating system."""

import os
import signal
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from ...course import Course
from ...errors import OopdeckError

if TYPE_CHECKING:
    from .portable import System

SETTING = "OOPDECK_START"
STARTS = {
    "linux": ("fork", "spawn", "portable"),
    "win32": ("portable",),
}


def restart_in_utf8_mode() -> None:
    """Run this command again with UTF-8 file names, as Windows and macOS always have them."""
    os.environ.setdefault("PYTHONIOENCODING", sys.stdout.encoding)  # the terminal is unchanged
    os.environ["PYTHONUTF8"] = "1"
    os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def chosen_start() -> str:
    """`fork`; `spawn`, as on macOS; or `portable`, which has no more limits than on Windows."""
    possible = STARTS.get(sys.platform, ("spawn", "portable"))
    start = os.environ.get(SETTING) or possible[0]
    if start == "spawn" and sys.platform == "win32":
        return "portable"
    if start not in possible:
        raise OopdeckError(f"{SETTING} is {start!r}. Unset it, or choose: {', '.join(possible)}")
    return start


def system_for(start: str, course: Course) -> "System":
    """For a child. Its supervisor is spared the imports."""
    hidden = [home / "solutions" for home in course.homes]
    files = (file for stage in course.stages for file in (stage.suite, stage.private_suite) if file)
    suites = list(dict.fromkeys(file.parent for file in files))
    if sys.platform == "win32":
        from .windows import WindowsSystem

        return WindowsSystem(hidden, suites)
    if start == "portable":
        from .portable import System

        return System(hidden, suites)
    from .posix import PosixSystem

    return PosixSystem(hidden, suites)


def kill_tree(pid: int) -> None:
    """End a child and all that it started. On Windows, its job object sees to the rest."""
    with suppress(OSError):  # it has ended already
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)


def was_frozen(exit_code: int | None, log: str) -> bool:
    """Whether the child was ended by `System.die_after`."""
    timer_signal = getattr(signal, "SIGPROF", None)
    return ran_out_of_wall_time(log) or (exit_code is not None and -exit_code == timer_signal)


def ran_out_of_wall_time(log: str) -> bool:
    """As it does only where there is no timer of processor time."""
    return "Timeout (" in log
