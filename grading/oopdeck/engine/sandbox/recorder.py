"""Notes which of the student's functions and lines run, for the tutor to look at."""

import sys
from collections.abc import Callable, Container
from types import CodeType, FrameType
from typing import Any

MOST_LINES = 20_000  # after which only calls are noted, so that a long check stays quick


class Recorder:
    def __init__(self, files: Container[str]) -> None:
        self.callers: set[tuple[CodeType, CodeType]] = set()  # each callee with a caller
        self._files = files
        self._calls: dict[CodeType, None] = {}
        self._lines: dict[tuple[str, int], None] = {}
        self._room = MOST_LINES

    @property
    def calls(self) -> list[CodeType]:
        """In the order in which each was last called."""
        return list(self._calls)

    @property
    def lines(self) -> list[tuple[str, int]]:
        """In the order in which each last ran."""
        return list(self._lines)

    def follow(self, action: Callable[[], object]) -> None:
        debugger = sys.gettrace()
        sys.settrace(self._note_call)
        try:
            action()
        finally:
            sys.settrace(debugger)

    def _note_call(self, frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        if code.co_filename not in self._files:
            return None
        self._calls.pop(code, None)
        self._calls[code] = None
        if self._room <= 0:
            return None
        if frame.f_back:
            self.callers.add((code, frame.f_back.f_code))
        return self._note_line

    def _note_line(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            place = frame.f_code.co_filename, frame.f_lineno
            self._lines.pop(place, None)
            self._lines[place] = None
            self._room -= 1
            frame.f_trace_lines = self._room > 0
        return self._note_line
