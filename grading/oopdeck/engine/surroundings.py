"""The built-ins and the `time` module that the student's code sees: no keyboard, no waiting."""

import builtins
import threading
import time
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

from ..checks.signals import AskedForInput


class Surroundings:
    def __init__(self, importer: Callable[..., ModuleType]) -> None:
        # Kept as well as raised, since a bare `except:` would swallow it.
        self.tripped: BaseException | None = None
        self._skipped = 0.0
        clocks = {
            name + unit: self._clock(getattr(time, name + unit), unit)
            for name in ("monotonic", "perf_counter", "time")
            for unit in ("", "_ns")
        }
        self.builtins = _copy(
            builtins, __import__=importer, input=self.refuse_input, exit=_exit, quit=_exit
        )
        self.modules = {"builtins": self.builtins, "time": _copy(time, sleep=self._sleep, **clocks)}

    def trip(self, signal: BaseException) -> NoReturn:
        self.tripped = self.tripped or signal
        raise signal

    def refuse_input(self, *_: object) -> NoReturn:
        self.trip(AskedForInput())

    def skip(self, seconds: float) -> None:
        self._skipped += seconds

    def _sleep(self, seconds: float) -> None:
        if seconds < 0 or threading.current_thread() is not threading.main_thread():
            time.sleep(seconds)  # a background thread that never slept would hog the processor
        else:
            self.skip(seconds)

    def _clock(self, real: Callable[[], float], unit: str) -> Callable[[], float]:
        return _Clock(lambda: real() + (int(self._skipped * 1e9) if unit else self._skipped))


class _Clock:
    """Not a function, which would turn into a method when kept as a class attribute."""

    def __init__(self, read: Callable[[], float]) -> None:
        self._read = read

    def __call__(self) -> float:
        return self._read()


def _exit(code: object = None) -> NoReturn:
    raise SystemExit(code)


def _copy(original: ModuleType, **changes: Any) -> ModuleType:
    module = ModuleType(original.__name__)
    vars(module).update(vars(original), **changes)
    return module
