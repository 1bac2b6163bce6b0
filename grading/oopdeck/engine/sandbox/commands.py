"""Stand-ins for the commands and system calls with which a game clears or pauses its terminal."""

import errno
import io
import re
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any, NoReturn

# Each does nothing here. Of those that print something, a game may read this much.
HARMLESS = "afplay aplay beep chcp clear cls color echo mode pause printf reset say title".split()
PRINTED = {"stty size": "24 80\n", "tput cols": "80\n", "tput lines": "24\n"}
WAITS = "sleep", "timeout"


class Commands:
    def __init__(self, sleep: Callable[[float], None]) -> None:
        self._sleep = sleep

    def output_of(self, command: Any) -> str | None:
        """None for a command that is not one of a terminal's."""
        line = command if isinstance(command, str) else " ".join(map(str, command))
        line = re.sub(r"^\S*(cmd|sh)(\.exe)? [-/]c ", "", line.strip().lower())
        words = re.findall(r"[^\s|&;>]+", line)  # as in `cls||clear`
        name = re.sub(r".*[/\\]|\.exe$", "", words[0]) if words else "cls"
        if name in WAITS:
            self._sleep(float([*re.findall(r"\d*\.?\d+", line), 0][0]))
        is_known = name in (*HARMLESS, *WAITS, "stty", "tput")
        return PRINTED.get(" ".join(words[:2]), "") if is_known else None

    def system(self, command: str) -> int:
        """Any other command fails, as one that is not installed does."""
        return int(self.output_of(command) is None)

    def popen(self, command: str, *_: object) -> io.StringIO:
        return io.StringIO(self.output_of(command))

    def in_subprocess(self, subprocess: ModuleType) -> dict[str, Any]:
        def popen(args: Any, *more: Any, **options: Any) -> Any:
            output = self.output_of(args)
            if output is None:
                return subprocess.Popen(args, *more, **options)
            is_text = any(map(options.get, ("text", "encoding", "universal_newlines")))
            return _Finished(args, output if is_text else output.encode())

        # The module's own functions, which find one another and this Popen.
        names = vars(subprocess) | {"Popen": popen}
        for name in ("call", "check_call", "check_output", "getoutput", "getstatusoutput", "run"):
            real = names[name]
            names[name] = FunctionType(real.__code__, names, name, real.__defaults__)
            names[name].__kwdefaults__ = real.__kwdefaults__
        return names


class _Finished:
    returncode = 0

    def __init__(self, args: Any, output: str | bytes) -> None:
        self.args, self._output = args, output

    def __enter__(self) -> "_Finished":
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def communicate(self, *_: object, **__: object) -> tuple[str | bytes, str | bytes]:
        return self._output, self._output[:0]

    def wait(self, timeout: float | None = None) -> int:
        return 0

    poll = wait


class _WindowsLibrary:
    """Every call succeeds and does nothing. Games switch a console's colours on with these."""

    def __getattr__(self, name: str) -> "_WindowsLibrary":
        return self

    def __call__(self, *_: object, **__: object) -> int:
        return 1


def in_ctypes(ctypes: ModuleType) -> dict[str, Any]:
    """Its types can be used, but nothing that calls C or reads memory."""
    changes: dict[str, Any] = {}
    for name in "CDLL PyDLL CFUNCTYPE PYFUNCTYPE cast memmove memset string_at wstring_at".split():
        changes[name] = _refuse_ctypes
    changes |= dict.fromkeys(("cdll", "pydll", "pythonapi"), _Refused())
    if hasattr(ctypes, "windll"):
        changes |= {"windll": _WindowsLibrary(), "WinDLL": lambda *_, **__: _WindowsLibrary()}
    return changes


class _Refused:
    def __getattr__(self, name: str) -> NoReturn:
        _refuse_ctypes()


def _refuse_ctypes(*_: object, **__: object) -> NoReturn:
    raise PermissionError(errno.EACCES, "graded code may not use ctypes")
