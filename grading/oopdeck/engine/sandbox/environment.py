"""The built-ins and modules that the student's code sees: a terminal at which nobody waits."""

import builtins
import os
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

from ...checks.signals import Exited
from .commands import Commands, in_ctypes
from .sandbox import Sandbox
from .time_functions import datetime_classes, time_functions
from .waits import Lock, patch_waits, start_new_thread

USER = "student"
# Code that imports only these can reach no file, and can change nothing that outlives a check.
SELF_CONTAINED = frozenset(
    "__future__ abc bisect collections contextlib copy dataclasses datetime enum functools heapq "
    "itertools math numbers operator random re statistics string textwrap time types typing".split()
)


class Environment:
    def __init__(self, importer: Callable[..., ModuleType], sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._guard = guard = sandbox.guard
        self._has_rung = False
        self.builtins = _copy(
            builtins,
            __import__=importer,
            input=sandbox.monitor.keyboard or guard.refuse_input,
            open=_Plain(self._open),
            breakpoint=self._breakpoint,
            exit=_exit,
            quit=_exit,
            **guard.builtins,
        )
        self._modules = {"builtins": self.builtins}

    def as_seen(self, module: ModuleType) -> ModuleType:
        """A module of the standard library, or the copy of it that the student's code gets."""
        name = module.__name__
        if name not in self._modules:
            patch_waits()
            changes = self._changes(name)
            self._modules[name] = _copy(module, **changes) if changes else module
        return self._modules[name]

    def _changes(self, module: str) -> dict[str, Any]:
        clock = self._guard.clock
        commands = Commands(clock.sleep)
        if module == "time":
            return time_functions(lambda: clock, for_the_student=True)
        if module == "datetime":
            return datetime_classes(sys.modules[module], clock)
        if module == "asyncio":
            from .event_loop import get_event_loop, set_event_loop

            return {"get_event_loop": get_event_loop, "set_event_loop": set_event_loop}
        if module == "_thread":
            return {"allocate_lock": Lock, "start_new_thread": start_new_thread}
        if module == "signal" and hasattr(sys.modules[module], "SIGALRM"):
            return {"alarm": self._alarm, "setitimer": self._set_timer, "pause": self._pause}
        if module == "os":
            size = _Plain(lambda *_: os.terminal_size((80, 24)))
            changes = {"_exit": self._exit_now, "get_terminal_size": size, "getlogin": lambda: USER}
            return changes | {"system": commands.system, "popen": commands.popen, "fork": _fork}
        if module == "subprocess":
            return commands.in_subprocess(sys.modules[module])
        if module == "ctypes":
            return in_ctypes(sys.modules[module])
        if module == "winsound":
            return {"Beep": lambda pitch, length: clock.sleep(length / 1000)}
        if module == "getpass":
            return {"getuser": lambda: USER, "getpass": self._guard.refuse_input}
        return {"set_trace": self._breakpoint} if module == "pdb" else {}

    def _open(self, *arguments: Any, **options: Any) -> Any:
        self._sandbox.note_system_use()
        return open(*arguments, **options)  # noqa: PTH123

    def _breakpoint(self, *_: object, **__: object) -> None:
        if not self._sandbox.monitor.can_debug:
            self._guard.stop_here("debugger")
        import pdb

        pdb.set_trace()

    def _exit_now(self, status: int) -> NoReturn:
        """An exception, so that its line is known and the other checks go on."""
        self._guard.trip(Exited())

    def _alarm(self, seconds: int) -> int:
        return round(self._guard.clock.set_alarm(seconds, self._ring))

    def _set_timer(self, which: int, seconds: float, interval: float = 0) -> tuple[float, float]:
        return self._guard.clock.set_alarm(seconds, self._ring), 0.0

    def _ring(self) -> None:
        import signal

        self._has_rung = True
        if callable(handler := signal.getsignal(signal.SIGALRM)):
            handler(signal.SIGALRM, sys._getframe())

    def _pause(self) -> None:
        self._has_rung = False
        self._guard.clock.wait(lambda: self._has_rung)


class _Plain:
    """Not a function, which would turn into a method when kept as a class attribute."""

    def __init__(self, call: Callable[..., Any]) -> None:
        self._call = call

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self._call(*arguments, **options)


def _fork() -> NoReturn:
    raise PermissionError("graded code may not start a program")


def _exit(code: object = None) -> NoReturn:
    raise SystemExit(code)


def _copy(original: ModuleType, **changes: Any) -> ModuleType:
    module = ModuleType(original.__name__)
    vars(module).update(vars(original), **changes)
    return module
