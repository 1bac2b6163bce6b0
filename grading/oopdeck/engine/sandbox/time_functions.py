"""The functions of `time` and `datetime`, on the virtual clock.

They are bound methods, which like the real ones can be kept as attributes of a class.
"""

import time
from collections.abc import Callable
from types import ModuleType
from typing import Any

from .clock import EPOCH, Clock

CLOCKS = {"monotonic": 0.0, "perf_counter": 0.0, "time": EPOCH}  # each with its reading at 0
PROCESSOR_CLOCKS = "process_time", "thread_time"
REAL = dict(vars(time))

Find = Callable[[], Clock | None]


class _Function:
    def __init__(self, name: str, find: Find) -> None:
        self._real, self._find = REAL[name], find
        self._zero = CLOCKS.get(name.removesuffix("_ns"), 0.0)

    def seconds(self) -> float:
        clock = self._find()
        return self._zero + clock.read() if clock else self._real()

    def nanoseconds(self) -> int:
        clock = self._find()
        return int((self._zero + clock.read()) * 1e9) if clock else self._real()

    def sleep(self, seconds: float, /) -> None:
        clock = self._find()
        (clock.sleep if clock else self._real)(seconds)

    def calendar(self, seconds: float | None = None, /) -> Any:
        clock = self._find()
        return self._real(EPOCH + clock.read() if clock and seconds is None else seconds)

    def strftime(self, pattern: str, moment: Any = None, /) -> Any:
        return self._real(pattern, moment or _Function("localtime", self._find).calendar())


def time_functions(find: Find, for_the_student: bool = False) -> dict[str, Any]:
    """`find` gives the clock to go by, or None for the real one."""
    functions: dict[str, Any] = {"sleep": _Function("sleep", find).sleep}
    names = [*CLOCKS, *PROCESSOR_CLOCKS] if for_the_student else CLOCKS
    for name in names:
        if f"{name}_ns" in REAL:
            functions[name] = _Function(name, find).seconds
            functions[f"{name}_ns"] = _Function(f"{name}_ns", find).nanoseconds
    if for_the_student:
        for name in ("localtime", "gmtime", "ctime"):
            functions[name] = _Function(name, find).calendar
        functions["strftime"] = _Function("strftime", find).strftime
    return functions


class _StandIn(type):
    """For a class that only has other class methods: its objects are those of the real class."""

    def __call__(cls, *arguments: Any, **options: Any) -> Any:
        return type.__call__(_real(cls), *arguments, **options)

    def __instancecheck__(cls, value: object) -> bool:
        return type.__instancecheck__(_real(cls), value)

    def __subclasscheck__(cls, other: type) -> bool:
        return type.__subclasscheck__(_real(cls), other)


def _real(cls: type) -> type:
    while isinstance(cls, _StandIn) and cls.__module__ == "datetime":
        cls = cls.__bases__[0]
    return cls


def datetime_classes(datetime: ModuleType, clock: Clock) -> dict[str, Any]:
    def now(cls: Any, tz: Any = None) -> Any:
        return cls.fromtimestamp(EPOCH + clock.read(), tz)

    def today(cls: Any) -> Any:
        return cls.fromtimestamp(EPOCH + clock.read())

    def utcnow(cls: Any) -> Any:
        return now(cls, datetime.timezone.utc).replace(tzinfo=None)

    classes = {}
    for name, methods in ("date", [today]), ("datetime", [now, today, utcnow]):
        members: dict[str, Any] = {method.__name__: classmethod(method) for method in methods}
        members |= {"__module__": "datetime", "__slots__": ()}
        classes[name] = _StandIn(name, (getattr(datetime, name),), members)
    return classes
