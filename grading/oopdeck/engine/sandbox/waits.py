"""Puts the standard library's time, threads, locks, queues and selectors on the virtual clock.

The patches stay for the life of the process. Each does what it did before for any thread that does
not go by a virtual clock.
"""

import queue
import sched
import select
import selectors
import sys
import threading
import time
from _thread import allocate_lock
from collections.abc import Callable
from functools import cache
from types import FrameType
from typing import Any

from .clock import Clock, never
from .threads import HAS_THREADS, real_is_alive, real_join, real_start, task_of, threads_of
from .time_functions import time_functions

OURS = "oopdeck", "stages", "graded"
_real_rlock, _real_simple_queue, _real_select = threading.RLock, queue.SimpleQueue, select.select


class Lock:
    """Conditions, events, semaphores, queues and futures all wait by one of these."""

    def __new__(cls) -> Any:
        return super().__new__(cls) if Clock.here() else allocate_lock()

    def __init__(self) -> None:
        self._lock = lock = allocate_lock()
        self.release, self.locked = lock.release, lock.locked

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if self._lock.acquire(False):
            return True
        clock = Clock.here()
        if clock is None or not blocking or _is_a_package_waiting():
            return self._lock.acquire(blocking, timeout)
        clock.wait(self._is_free, None if timeout == -1 else timeout)
        return self._lock.acquire(False)

    __enter__ = acquire

    def __exit__(self, *_: object) -> None:
        self.release()

    def _is_free(self) -> bool:
        return not self.locked()

    def _at_fork_reinit(self) -> None:
        self._lock._at_fork_reinit()  # type: ignore[attr-defined]


def _is_a_package_waiting() -> bool:
    """Such as Jupyter, which in `print` waits for a real thread of its own."""
    frame: FrameType | None = sys._getframe(2)
    while frame:
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if package not in sys.stdlib_module_names:
            return package not in OURS and "-packages" in frame.f_code.co_filename
        frame = frame.f_back
    return False


def _rlock() -> Any:
    return vars(threading)["_PyRLock"]() if Clock.here() else _real_rlock()


class SimpleQueue(vars(queue)["_PySimpleQueue"]):  # type: ignore[misc]
    def __new__(cls) -> Any:
        is_real = cls is SimpleQueue and not Clock.here()
        return _real_simple_queue() if is_real else super().__new__(cls)


def _start(thread: threading.Thread) -> None:
    clock = Clock.here()
    if clock:
        threads_of(clock).start(thread)
    else:
        real_start(thread)


def start_new_thread(action: Callable[..., object], args: Any, kwargs: Any = None) -> int | None:
    thread = threading.Thread(target=action, args=args, kwargs=kwargs, daemon=True)
    thread.start()
    return thread.ident


def _join(thread: threading.Thread, timeout: float | None = None) -> None:
    clock, task = Clock.here(), task_of(thread)
    if task is None:
        real_join(thread, timeout)
    elif clock:
        clock.wait(lambda: task.is_over, timeout)


def _is_alive(thread: threading.Thread) -> bool:
    task = task_of(thread)
    return not task.is_over if task else real_is_alive(thread)


class _Select:
    def select(self, reading: Any, writing: Any, failing: Any, timeout: Any = None, /) -> Any:
        clock = Clock.here()
        if clock is None:
            return _real_select(reading, writing, failing, timeout)
        reading = [each for each in reading if not getattr(each, "is_silent", False)]
        if not (reading or writing or failing):
            clock.wait(never, timeout)
            return [], [], []
        clock.wait(lambda: any(_real_select(reading, writing, failing, 0)), timeout)
        return _real_select(reading, writing, failing, 0)


def _selecting(real: Callable[..., Any]) -> Callable[..., Any]:
    def select(selector: selectors.BaseSelector, timeout: float | None = None) -> Any:
        clock = Clock.here()
        if clock is None or timeout == 0:
            return real(selector, timeout)
        clock.wait(lambda: real(selector, 0) if selector.get_map() else [], timeout)
        return real(selector, 0) if selector.get_map() else []

    return select


def patch_waits() -> None:
    """Call this again after an import, since asyncio is too slow to import in case it is used."""
    _patch_once()
    if "asyncio" in sys.modules:
        _patch_asyncio()


@cache
def _patch_asyncio() -> None:
    from .event_loop import patch_asyncio

    patch_asyncio()


@cache
def _patch_once() -> None:
    vars(time).update(time_functions(Clock.here))  # so that the suites keep the same time
    vars(threading).update(_allocate_lock=Lock, Lock=Lock, RLock=_rlock, _time=time.monotonic)
    for name, method in ("start", _start), ("join", _join), ("is_alive", _is_alive):
        setattr(threading.Thread, name, method)
    vars(queue).update(time=time.monotonic, SimpleQueue=SimpleQueue)
    sched.scheduler.__init__.__defaults__ = time.monotonic, time.sleep
    vars(select)["select"] = _Select().select
    for kind in {selectors.DefaultSelector, selectors.SelectSelector}:
        setattr(kind, "select", _selecting(kind.select))  # noqa: B010
    if not HAS_THREADS:
        _patch_pools()


def _patch_pools() -> None:
    """A pool's worker catches every exception, so it could not be unwound and run again."""
    from concurrent.futures import Future, ThreadPoolExecutor

    def submit(_: object, action: Any, /, *arguments: Any, **options: Any) -> Future[Any]:
        future: Future[Any] = Future()
        try:
            future.set_result(action(*arguments, **options))
        except Exception as error:
            future.set_exception(error)
        return future

    setattr(ThreadPoolExecutor, "submit", submit)  # noqa: B010
