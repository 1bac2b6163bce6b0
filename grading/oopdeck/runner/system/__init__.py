"""The one seam between the runner and the operating system."""

import os
import signal
import sys

from ...course import Course
from ...errors import OopdeckError
from .portable import System

__all__ = [
    "System",
    "chosen_start",
    "ran_out_of_wall_time",
    "restart_in_utf8_mode",
    "system_for",
    "was_frozen",
]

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
    """`fork`; `spawn`, as on macOS; or `portable`, which is spawn with no POSIX calls at all."""
    possible = STARTS.get(sys.platform, ("spawn", "portable"))
    start = os.environ.get(SETTING) or possible[0]
    if start == "spawn" and sys.platform == "win32":
        return "portable"
    if start not in possible:
        raise OopdeckError(f"{SETTING} is {start!r}. Unset it, or choose: {', '.join(possible)}")
    return start


def system_for(start: str, course: Course) -> System:
    hidden = [home / "solutions" for home in course.homes]
    files = (file for stage in course.stages for file in (stage.suite, stage.private_suite) if file)
    suites = list(dict.fromkeys(file.parent for file in files))
    if sys.platform == "win32":
        from .windows import WindowsSystem

        return WindowsSystem(hidden, suites)
    if start == "portable":
        return System(hidden, suites)
    from .posix import PosixSystem

    return PosixSystem(hidden, suites)


def was_frozen(exit_code: int | None, log: str) -> bool:
    """Whether the child was ended by `System.die_after`."""
    timer_signal = getattr(signal, "SIGPROF", None)
    return ran_out_of_wall_time(log) or (exit_code is not None and -exit_code == timer_signal)


def ran_out_of_wall_time(log: str) -> bool:
    """As it does only where there is no timer of processor time."""
    return "Timeout (" in log
