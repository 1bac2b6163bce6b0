"""Provides a new child for each submission: a spare, which was forked or started ahead."""

import os
import pickle
import threading
from contextlib import suppress
from typing import IO, Protocol

from ..engine.history import History
from ..engine.job import Job
from ..errors import COULD_NOT_RUN, GraderFault
from ..submission import read_reference
from . import interpreter
from .orders import END, END_AND_REPLY, THERE_IS_TIME, Preparation
from .system import kill_tree

IDLE_SECONDS = 0.02


class Process(Protocol):
    events: IO[bytes]

    def send(self, order: object) -> None:
        """An object is sent only once, so no part of `order` may have changed since it was."""

    def kill(self) -> object:
        """Safe from another thread."""

    def end(self) -> int | None:
        """End it and all that it started, and return its exit code if that is known."""

    def dismiss(self) -> None:
        """The same, for one that is idle, so that there may be no need to wait for it."""


class Launcher:
    def __init__(self, preparation: Preparation, expects_many: bool) -> None:
        self._preparation = preparation
        self._zygote: _Zygote | None = None
        self._spare: Process | None = None
        self._is_warm = False  # the spare
        self._launched = int(expects_many)
        self._expects_many = expects_many
        self._waiting: threading.Timer | None = None
        if expects_many:
            self._get_ready()
        else:
            self._spare = _Spawned(preparation)

    def launch(self) -> Process:
        self._stop_waiting()
        if self._zygote and not self._zygote.is_alive():
            self.close()
        if self._spare is None:
            self._get_ready()
        process, self._spare, self._is_warm = self._spare, None, False
        assert process
        self._launched += 1
        if self._launched > 1:  # so there may be many more, and perhaps at once
            self._get_ready()
        return process

    def get_ready_if_idle(self) -> None:
        """For `watch`. A command that grades once has closed by then, and never pays for it."""
        self._stop_waiting()
        if not (self._expects_many or self._zygote):
            self._waiting = threading.Timer(IDLE_SECONDS, self._get_ready_if_possible)
            self._waiting.daemon = True
            self._waiting.start()

    def warm_up_a_fork(self) -> None:
        if self._zygote and self._spare and not self._is_warm:
            self._is_warm = True
            self._spare.send(THERE_IS_TIME)

    def _stop_waiting(self) -> None:
        if self._waiting:
            self._waiting.cancel()
            self._waiting.join()

    def _get_ready_if_possible(self) -> None:
        with suppress(OSError):  # the next launch will say so
            self._get_ready()
        if self._spare:
            self._spare.send(THERE_IS_TIME)

    def _get_ready(self) -> None:
        ahead = self._preparation
        if self._spare:
            return
        if ahead.start != "fork":
            self._spare = _Spawned(ahead)
            return
        if not self._zygote:
            rehearsal = () if ahead.imports else _rehearsal(ahead)  # such jobs run few checks
            self._zygote = _Zygote(ahead._replace(rehearsal=rehearsal, is_forked=True))
        self._spare = self._zygote.fork()

    def close(self) -> None:
        self._stop_waiting()
        spare, zygote, self._spare, self._zygote = self._spare, self._zygote, None, None
        if zygote:  # first, or ending its spare would wait for it to finish starting
            zygote.close()
        if spare:
            spare.end()


def _rehearsal(preparation: Preparation) -> tuple[Job, ...]:
    course = preparation.course
    stages = [stage for stage in preparation.stages if not stage.optional]
    files = (read_reference(course, stage) for stage in course.with_foundations(stages))
    sources = {module: source for each in files for module, source in each.items()}
    return tuple(Job("trial", stage, sources, History(), reference=sources) for stage in stages)


class _Spawned:
    def __init__(self, preparation: Preparation) -> None:
        self._process = interpreter.new_child()
        assert self._process.stdin and self._process.stdout
        self.orders, self.events = self._process.stdin, self._process.stdout
        # It reads only once its imports are done, and a pipe may not hold this much.
        self._preparing = threading.Thread(
            target=_send, args=(self.orders, pickle.Pickler(self.orders), preparation)
        )
        self._preparing.start()
        self._pickler = pickle.Pickler(self.orders)

    def send(self, order: object) -> None:
        self._preparing.join()
        _send(self.orders, self._pickler, order)

    def kill(self) -> None:
        if self._process.returncode is None:
            kill_tree(self._process.pid)

    def end(self) -> int | None:
        self.kill()
        self._preparing.join()
        _close(self.orders, self.events)
        return self._process.wait()

    def dismiss(self) -> None:
        self.end()


class _Zygote:
    def __init__(self, preparation: Preparation) -> None:
        import socket

        self._control, theirs = socket.socketpair()
        with theirs:
            self._process = interpreter.start("zygote", theirs)
        self._send_fds = socket.send_fds
        data = pickle.dumps(preparation)
        with suppress(OSError):  # it has died, as its silence will show
            self._control.sendall(len(data).to_bytes(4, "big") + data)

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def fork(self) -> Process:
        (their_orders, orders), (events, their_events) = os.pipe(), os.pipe()
        with suppress(OSError):
            self._send_fds(self._control, [b"+"], [their_orders, their_events])
        os.close(their_orders)
        os.close(their_events)
        return _Forked(self, os.fdopen(orders, "wb"), os.fdopen(events, "rb"))

    def ask_for_the_end(self, message: bytes) -> None:
        with suppress(OSError):
            self._control.sendall(message)

    def exit_code(self) -> int | None:
        with suppress(OSError):
            if reply := self._control.recv(4):
                return int.from_bytes(reply, "big", signed=True)
        self._process.kill()
        assert self._process.stdout
        last_words = b"" if self._process.stdout.closed else self._process.stdout.read()
        self.close()
        if last_words:
            raise GraderFault(COULD_NOT_RUN + last_words.decode("utf-8", "replace")[-2_000:])
        return None

    def close(self) -> None:
        self._control.close()
        self._process.kill()
        self._process.wait()
        _close(self._process.stdout)


class _Forked:
    def __init__(self, zygote: _Zygote, orders: IO[bytes], events: IO[bytes]) -> None:
        self.orders, self.events = orders, events
        self._pickler = pickle.Pickler(orders)
        self._zygote = zygote
        self._is_alive = [True]  # popped, which two threads cannot both do

    def send(self, order: object) -> None:
        _send(self.orders, self._pickler, order)

    def kill(self, message: bytes = END_AND_REPLY) -> bool:
        """False if it had been killed already."""
        try:
            self._is_alive.pop()
        except IndexError:
            return False
        self._zygote.ask_for_the_end(message)
        return True

    def end(self) -> int | None:
        self.kill()
        _close(self.orders, self.events)
        return self._zygote.exit_code()

    def dismiss(self) -> None:
        if self.kill(END):
            _close(self.orders, self.events)
        else:
            self.end()


def _send(orders: IO[bytes], pickler: pickle.Pickler, order: object) -> None:
    with suppress(OSError, ValueError):  # it has died, as its silence will show
        pickler.dump(order)
        orders.flush()


def _close(*streams: IO[bytes] | None) -> None:
    for stream in filter(None, streams):
        with suppress(OSError):
            stream.close()
