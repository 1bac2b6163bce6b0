"""Two ways to have the student's threads take turns on the virtual clock."""

import sys
import threading
import traceback
from _thread import LockType, allocate_lock, get_ident
from contextlib import suppress
from math import inf
from threading import Thread
from weakref import WeakSet

from .clock import Clock, Task, never

HAS_THREADS = sys.platform != "emscripten"
MOST_THREADS = 100  # past this, the oldest is taken for forgotten, and is ended
SECONDS_TO_END = 1.0
WAYS_TO_WAIT = {"sleep", "wait", "join", "get", "acquire", "is_set", "run"}
real_start, real_join, real_is_alive = Thread.start, Thread.join, Thread.is_alive


class Ended(SystemExit):
    """Raised in a thread to unwind it."""


class ThreadTask(Task):
    def __init__(self, thread: Thread, is_from_import: bool) -> None:
        super().__init__()
        self.thread = thread
        self.run = thread.run
        self.is_from_import = is_from_import
        self.is_over = False
        self.started_at = self.replayed_until = 0.0


def task_of(thread: Thread) -> ThreadTask | None:
    return vars(thread).get("_oopdeck_task")


def threads_of(clock: Clock) -> "Threads":
    if not isinstance(clock.threads, Threads):
        clock.threads = (RealThreads if HAS_THREADS else ReplayedThreads)(clock)
    return clock.threads


class Threads:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._tasks: dict[ThreadTask, None] = {}  # those that are not over, the oldest first

    def start(self, thread: Thread) -> None:
        if task_of(thread):
            raise RuntimeError("threads can only be started once")
        if len(self._tasks) >= MOST_THREADS and self._clock.current is self._clock.main:
            self._end_one(next(iter(self._tasks)))
        task = vars(thread)["_oopdeck_task"] = ThreadTask(thread, self._clock.is_importing)
        self._tasks[task] = None
        self._launch(task)

    def end(self, keep_workers: bool) -> None:
        clock = self._clock
        for task in list(self._tasks):
            is_a_worker = task.is_from_import or task.deadline == inf
            if not (keep_workers and is_a_worker and task in clock.waiting):
                self._end_one(task)
        clock.current = clock.main
        with suppress(ValueError):  # it is there if its wait was interrupted
            clock.waiting.remove(clock.main)

    def take_turns(self, task: Task) -> None:
        raise NotImplementedError

    def is_ended(self) -> bool:
        return False

    def _launch(self, task: ThreadTask) -> None:
        raise NotImplementedError

    def _end_one(self, task: ThreadTask) -> None:
        self._forget(task)
        with suppress(ValueError):
            self._clock.waiting.remove(task)

    def _forget(self, task: ThreadTask) -> None:
        task.is_over, task.is_ready = True, never
        self._tasks.pop(task, None)


class RealThreads(Threads):
    """Each is a thread of the system's, which waits at a gate of its own for its turn."""

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self._gates = {clock.main: _closed_gate()}
        self._ended: WeakSet[Thread] = WeakSet()
        self._leaving: list[Thread] = []

    def take_turns(self, task: Task) -> None:
        self._clock.waiting.append(task)
        self._switch(task, self._clock.next_in_turn())

    def is_ended(self) -> bool:
        return threading.current_thread() in self._ended

    def end(self, keep_workers: bool) -> None:
        super().end(keep_workers)
        self._gates[self._clock.main] = _closed_gate()

    def _launch(self, task: ThreadTask) -> None:
        clock, starter = self._clock, self._clock.current
        gate = self._gates[task] = _closed_gate()
        vars(task.thread).update(run=lambda: self._run(task, gate), _daemonic=True)
        clock.thread_id = None  # starting a thread has a real wait in it
        try:
            real_start(task.thread)
        except RuntimeError:
            self._forget(task)
            raise
        finally:
            clock.thread_id = get_ident()
        starter.is_ready, starter.deadline = never, -inf
        clock.waiting.appendleft(starter)
        self._switch(starter, task)

    def _run(self, task: ThreadTask, gate: LockType) -> None:
        try:
            self._await_turn(task, gate)
            _run_quietly(task)
        except BaseException:
            pass  # whatever fails the check, the guard has kept
        finally:
            vars(task.thread).pop("run", None)
            if not task.is_over:
                self._forget(task)
                self._leaving.append(task.thread)
                self._hand_over(self._clock.next_in_turn())

    def _switch(self, task: Task, following: Task) -> None:
        if following is not task:
            gate = self._gates[task]
            self._hand_over(following)
            self._await_turn(task, gate)

    def _hand_over(self, following: Task) -> None:
        self._clock.current, self._clock.thread_id = following, None
        self._gates[following].release()

    def _await_turn(self, task: Task, gate: LockType) -> None:
        gate.acquire()
        if isinstance(task, ThreadTask) and task.is_over:
            raise Ended
        while self._leaving:
            real_join(self._leaving.pop())  # so that `threading.enumerate` no longer lists it
        self._clock.thread_id = get_ident()

    def _end_one(self, task: ThreadTask) -> None:
        gate = self._gates[task]
        super()._end_one(task)
        self._ended.add(task.thread)
        with suppress(RuntimeError):  # it is running, and has used its turn for too long
            gate.release()
        real_join(task.thread, SECONDS_TO_END)

    def _forget(self, task: ThreadTask) -> None:
        super()._forget(task)
        self._gates.pop(task, None)


class _PutAside(BaseException):
    pass


class ReplayedThreads(Threads):
    """For Pyodide, which has no threads. A task runs inside the wait of another.

    If the outer one is due first, the inner one is unwound. At its next turn it is run again from
    its start, and the time that it has already waited passes at once.
    """

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self._stack: list[Task] = [clock.main]
        self._due: Task | None = None

    def take_turns(self, task: Task) -> None:
        clock = self._clock
        if self._due:  # a `finally` block waits
            raise _PutAside
        if isinstance(task, ThreadTask) and task.deadline < inf:
            task.deadline = task.replayed_until = task.replayed_until + task.deadline - clock.now
            if task.deadline < clock.now:
                return
        clock.waiting.append(task)
        while True:
            following, self._due = self._due or clock.next_in_turn(), None
            if following is task:
                break
            if following in self._stack:
                self._due = following
                raise _PutAside
            assert isinstance(following, ThreadTask)
            self._run(following)
        if isinstance(task, ThreadTask):
            task.replayed_until = clock.now

    def end(self, keep_workers: bool) -> None:
        super().end(keep_workers)
        self._due = None

    def _launch(self, task: ThreadTask) -> None:
        """One that is likely to wait starts late, since it may then never need to be unwound."""
        clock, starter = self._clock, self._clock.current
        task.started_at = clock.now
        code = getattr(vars(task.thread).get("_target") or task.run, "__code__", None)
        if code and WAYS_TO_WAIT & {*code.co_names, *code.co_freevars}:
            clock.waiting.append(task)
            return
        starter.is_ready, starter.deadline = never, -inf
        clock.waiting.appendleft(starter)
        self._run(task)
        if self._due is None:
            clock.waiting.remove(starter)
        self._due = None

    def _run(self, task: ThreadTask) -> None:
        outer, attributes = self._clock.current, dict(vars(task.thread))
        self._clock.current, task.replayed_until = task, task.started_at
        self._stack.append(task)
        try:
            _run_quietly(task)
            self._forget(task)
        except _PutAside:
            if task.deadline == inf:  # the unwinding took it out of the line in which it waited
                waits = self._clock.main_waits
                task.is_ready = lambda: self._clock.main_waits > waits
            # Thread.run forgets its target, even when it is left by an exception.
            vars(task.thread).update(attributes | vars(task.thread))
        finally:
            self._stack.pop()
            self._clock.current = outer


def _run_quietly(task: ThreadTask) -> None:
    """An exception ends a thread, and not the program."""
    try:
        task.run()
    except Exception:
        if not task.is_over:
            traceback.print_exc()
    except SystemExit:
        pass


def _closed_gate() -> LockType:
    gate = allocate_lock()
    gate.acquire()
    return gate
