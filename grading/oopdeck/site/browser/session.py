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
from . import page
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
        self._stopping: BaseException | None = None
        self._insisting = ExitStack()
        self._terminal = Terminal(lambda a: self._entries[-1].answers.append(a), self._suspend)
        self._terminal.seconds_between_questions = kind.SECONDS
        self._terminal.install()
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
        self.is_waiting, self._stopping = False, None
        self._terminal.replay(entry.answers, is_muted=entry is not self._entries[-1])
        value = None
        try:
            with self._insisting:
                page.allow(self._program.SECONDS)
                try:
                    value = self._program.enter(**entry.details)
                finally:
                    page.allow(None)
        except BaseException as error:
            if not self._stopping and not isinstance(error, SystemExit):
                self._terminal.show("error", text=self._program.explain(error))
        if isinstance(self._stopping, RanTooLong):
            self._terminal.flush()
            self._terminal.is_muted = entry is not self._entries[-1]
            self._terminal.show("error", text=str(self._stopping))
        self._terminal.flush()
        return value

    def _suspend(self) -> NoReturn:
        self.is_waiting |= self._stopping is None
        self._stop(self._stopping or _Suspended())

    def _time_is_up(self, _: int, frame: FrameType | None) -> None:
        self._stop(self._stopping or self._program.ran_too_long(frame))

    def _stop(self, reason: BaseException) -> NoReturn:
        """Every further line of the student's raises it too, which gets past a bare `except:`."""

        def insist(_: str) -> NoReturn:
            raise copy(reason)

        if self._stopping is None:
            self._stopping = reason
            self._terminal.flush()
            self._terminal.is_muted = True  # what catches it must not report it
            self._insisting.enter_context(before_each_line(INSISTING, self._folder, insist))
        raise copy(reason)
