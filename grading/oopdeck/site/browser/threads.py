"""Stand-ins for threads, which Pyodide lacks, so that honest code which starts one still works.

A thread runs as soon as it is started, until it would wait. It is then put aside, and is run again
from its start when that wait is over, or when another waits for it. A Timer is such a thread.
"""

import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

LONGEST_JOIN_SECONDS = 600.0


class _PutAside(BaseException):
    pass


@dataclass
class _Waiting:
    run: Callable[[], None]
    age: float = 0.0  # how long ago it was started
    waited: float = 0.0  # in this run of it
    due: float = 0.0  # the age at which its wait is over


_alive: dict[threading.Thread, _Waiting] = {}
_running: list[threading.Thread] = []


def install() -> None:
    stand_ins: dict[Any, dict[str, Any]] = {
        threading.Thread: {"start": _start, "join": _join, "is_alive": lambda self: self in _alive},
        threading.Condition: {"wait": _wait},  # under Event, Queue and Future too
        threading: {"current_thread": lambda: (_running or [threading.main_thread()])[-1]},
        ThreadPoolExecutor: {"submit": _submit},
        time: {"sleep": sleep},
        signal: {"alarm": lambda seconds: 0, "setitimer": lambda *_: (0.0, 0.0)},
    }
    for owner, members in stand_ins.items():
        for name, member in members.items():
            setattr(owner, name, member)


def forget() -> None:
    _alive.clear()


def is_in_a_thread() -> bool:
    return bool(_running)


def sleep(seconds: float) -> None:
    """Takes no time."""
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    if not _running:
        pass_time(seconds)
        return
    waiting = _alive[_running[-1]]
    waiting.waited += max(seconds, 0.001)
    if waiting.waited > waiting.age:
        waiting.due = waiting.waited
        raise _PutAside


def pass_time(seconds: float) -> None:
    for thread, waiting in list(_alive.items()):
        waiting.age += seconds
        if waiting.age >= waiting.due and thread not in _running:
            _run(thread)


def _start(thread: threading.Thread) -> None:
    _alive[thread] = _Waiting(thread.run)
    _run(thread)


def _run(thread: threading.Thread) -> None:
    waiting = _alive[thread]
    waiting.waited = 0.0
    # Thread.run forgets its target, even when it is left by an exception.
    attributes = dict(vars(thread))
    _running.append(thread)
    try:
        with suppress(Exception, SystemExit):  # these end a thread, and not the program
            waiting.run()
        _alive.pop(thread, None)
    except _PutAside:
        vars(thread).update(attributes | vars(thread))
    finally:
        _running.pop()


def _join(thread: threading.Thread, timeout: float | None = None) -> None:
    if thread in _alive:
        _alive[thread].age += LONGEST_JOIN_SECONDS if timeout is None else timeout
        _run(thread)


def _wait(condition: threading.Condition, timeout: float | None = None) -> bool:
    """Let the others run. Whoever waits then looks again at what it is waiting for."""
    has_been_told = False

    def notify(n: int = 1) -> None:
        nonlocal has_been_told
        has_been_told = True

    vars(condition)["notify"] = notify
    condition.release()
    try:
        seconds = LONGEST_JOIN_SECONDS if timeout is None else max(timeout, 0)
        dues = [] if _running else [waiting.due - waiting.age for waiting in _alive.values()]
        for step in sorted(due for due in dues if due < seconds):
            if not has_been_told:
                time.sleep(max(step, 0))
        if not has_been_told:
            time.sleep(seconds)
    finally:
        condition.acquire()
        vars(condition).pop("notify", None)
    return has_been_told


def _submit(_: ThreadPoolExecutor, action: Any, /, *arguments: Any, **keywords: Any) -> Future[Any]:
    future: Future[Any] = Future()
    try:
        future.set_result(action(*arguments, **keywords))
    except Exception as error:
        future.set_exception(error)
    return future
