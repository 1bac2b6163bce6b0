"""The built-ins and modules that the student's code sees: a terminal at which nobody waits."""

import builtins
import os
import time
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

from ...checks.signals import AskedForInput, Exited
from .guard import Guard, is_main_thread

USER = "student"
# Code that imports only these can reach no file, and can change nothing that outlives a check.
SELF_CONTAINED = frozenset(
    "__future__ abc bisect collections contextlib copy dataclasses enum functools heapq itertools "
    "math numbers operator random re statistics string textwrap time types typing".split()
)


class Surroundings:
    def __init__(self, importer: Callable[..., ModuleType], guard: Guard) -> None:
        self.on_reach_out: Callable[[], None] = lambda: None
        self.can_debug = False
        self._guard = guard
        self.process = os.getpid()
        self.builtins = _copy(
            builtins,
            __import__=importer,
            input=self.refuse_input,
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
            changes = self._changes(name)
            self._modules[name] = _copy(module, **changes) if changes else module
        return self._modules[name]

    def _changes(self, module: str) -> dict[str, Any]:
        if module == "time":
            clocks = {
                name + unit: self._clock(getattr(time, name + unit), unit)
                for name in ("monotonic", "perf_counter", "time")
                for unit in ("", "_ns")
            }
            return {"sleep": self._sleep, **clocks}
        if module == "os":
            size = _Plain(lambda *_: os.terminal_size((80, 24)))
            return {"_exit": self._exit_now, "get_terminal_size": size, "getlogin": lambda: USER}
        if module == "getpass":
            return {"getuser": lambda: USER, "getpass": self.refuse_input}
        return {"set_trace": self._breakpoint} if module == "pdb" else {}

    def reach_out(self) -> None:
        self._guard.has_reached_out = True
        self.on_reach_out()

    def refuse_input(self, *_: object, **__: object) -> NoReturn:
        self._guard.trip(AskedForInput())

    def _open(self, *arguments: Any, **options: Any) -> Any:
        self.reach_out()
        return open(*arguments, **options)  # noqa: PTH123

    def _breakpoint(self, *_: object, **__: object) -> None:
        if not self.can_debug:
            self._guard.stop_here("debugger")
        import pdb

        pdb.set_trace()

    def _exit_now(self, status: int) -> NoReturn:
        """An exception, so that its line is known and the other checks go on."""
        if os.getpid() != self.process:
            os._exit(status)  # in a copy that the student's code forked
        self._guard.trip(Exited())

    def _sleep(self, seconds: float) -> None:
        if seconds < 0 or not is_main_thread():
            time.sleep(seconds)  # a background thread that never slept would hog the processor
        else:
            self._guard.skipped_seconds += seconds

    def _clock(self, real: Callable[[], float], unit: str) -> Callable[[], float]:
        def read() -> float:
            self._guard.clock_readings += 1
            skipped = self._guard.skipped_seconds
            return real() + (int(skipped * 1e9) if unit else skipped)

        return _Plain(read)


class _Plain:
    """Not a function, which would turn into a method when kept as a class attribute."""

    def __init__(self, call: Callable[..., Any]) -> None:
        self._call = call

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self._call(*arguments, **options)


def _exit(code: object = None) -> NoReturn:
    raise SystemExit(code)


def _copy(original: ModuleType, **changes: Any) -> ModuleType:
    module = ModuleType(original.__name__)
    vars(module).update(vars(original), **changes)
    return module
