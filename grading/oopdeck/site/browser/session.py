"""Runs a program's entries in turn, stops one that runs away, and lets one wait for an answer.

Where the browser cannot pause Python, a question ends the run. When its answer comes, everything
is run again from the start, unseen, with the same seed and the answers so far.
"""

import signal
from contextlib import ExitStack
from copy import copy
from dataclasses import dataclass, field
from types import FrameType
from typing import Any, NoReturn

from ...course import Course
from .folder import Folder
from .lines import INSISTING, before_each_line
from .programs import Program, RanTooLong
from .terminal import Answer, BrowserConsole, Terminal


class _Suspended(BaseException):
    pass


@dataclass
class _Entry:
    details: dict[str, Any]
    answers: list[Answer] = field(default_factory=list)


class Session:
    def __init__(
        self, folder: Folder, seed: int, kind: type[Program], course: Course, stage: str | None
    ) -> None:
        self.is_waiting = False
        self._folder = folder
        self._seed = seed
        self._entries: list[_Entry] = []
        self._insisting = ExitStack()
        self._terminal = Terminal(lambda a: self._entries[-1].answers.append(a), self._suspend)
        self._terminal.seconds_between_questions = kind.SECONDS
        self._terminal.install()
        self._guard = self._terminal.sandbox.guard
        BrowserConsole.terminal = self._terminal
        self._program = kind(course, course.stage(stage) if stage else None, folder, self._terminal)
        signal.signal(signal.SIGUSR1, self._time_is_up)
        self._restart()

    def enter(self, details: dict[str, Any]) -> object:
        self._entries.append(_Entry(details))
        return self._run(self._entries[-1])

    def resume(self, answer: Answer) -> object:
        self._entries[-1].answers.append(answer)
        self._restart()
        return [self._run(entry) for entry in self._entries][-1]

    def _restart(self) -> None:
        self._program.restart()
        self._terminal.restart(self._seed)

    def _run(self, entry: _Entry) -> object:
        self.is_waiting = False
        is_muted = entry is not self._entries[-1]
        self._terminal.replay(entry.answers, is_muted)
        values: list[object] = []
        with self._insisting:
            error = self._terminal.sandbox.attempt(
                lambda: values.append(self._program.enter(**entry.details))
            )
        self._terminal.flush()
        if error and not isinstance(error, SystemExit | _Suspended):
            self._terminal.is_muted = is_muted
            words = str(error) if isinstance(error, RanTooLong) else self._program.explain(error)
            self._terminal.show("error", text=words)
        return values[0] if values else None

    def _suspend(self) -> NoReturn:
        self.is_waiting |= self._guard.tripped is None
        self._stop(self._guard.tripped or _Suspended())

    def _time_is_up(self, _: int, frame: FrameType | None) -> None:
        self._stop(self._guard.tripped or self._program.ran_too_long(frame))

    def _stop(self, reason: BaseException) -> NoReturn:
        """Every further line of the student's raises it too, which gets past a bare `except:`."""

        def insist(_: str) -> NoReturn:
            raise copy(reason)

        if self._guard.tripped is None:
            self._terminal.flush()
            self._terminal.is_muted = True  # what catches it must not report it
            self._insisting.enter_context(before_each_line(INSISTING, self._folder, insist))
        self._guard.trip(copy(reason))
