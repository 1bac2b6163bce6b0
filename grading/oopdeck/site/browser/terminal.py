"""A program's screen, keyboard and clock, all of which are the page.

Time is made up: it passes by the waits that the program asks for, which the page carries out, and
by how long the page says that a reply took. So the same replies always lead to the same run.
"""

import builtins
import datetime
import io
import os
import random
import sys
import time
from collections import deque
from collections.abc import Callable
from typing import Any, NoReturn

from ...engine.sandbox.monitor import Monitor
from ...engine.sandbox.sandbox import Sandbox
from ...engine.sandbox.time_functions import datetime_classes
from . import drawing, page
from .replies import usual_replies, wants_text

Answer = dict[str, Any]
SHORTEST_PAUSE = 0.0001
MOST_PIECES, MOST_CHARACTERS = 3_000, 200_000  # between two questions
TOO_MUCH = "\n[The program shows too much, so the rest is hidden.]\n"


class Terminal(Monitor):
    """The host of a session's sandbox."""

    passes_on_ctrl_c = False

    def __init__(
        self, keep_answer: Callable[[Answer], None], suspend: Callable[[], NoReturn]
    ) -> None:
        self.timed_reply: str | None = None
        self.seconds_between_questions = 0.0
        self._keep_answer = keep_answer
        self._suspend = suspend
        self._is_catching_up = False
        self.sandbox = Sandbox(self)
        self.restart(0)

    def restart(self, seed: int) -> None:
        self._recent = ""
        self.sandbox.seeding.restart(seed)
        self.sandbox.clock.reset()
        self.replay([], is_muted=False)

    def replay(self, answers: list[Answer], is_muted: bool) -> None:
        """Give these answers again. What the page has seen already is not shown twice."""
        self._answers, self.is_muted = deque(answers), is_muted
        self._unsent = ""
        self._pieces = self._characters = 0

    def install(self) -> None:
        """For good: this Python runs one session."""
        sys.stdout = sys.stderr = _Stream(self)
        sys.stdin = _Stream(self)
        vars(builtins)["input"] = lambda prompt="": self.ask(str(prompt))
        vars(datetime).update(datetime_classes(datetime, self.sandbox.clock))
        self.sandbox.clock.start()
        self.sandbox.seeding.install()
        vars(random)["SystemRandom"] = random.Random
        vars(os).update(get_terminal_size=lambda *_: os.terminal_size((80, 24)))

    def begin(self) -> None:
        page.allow(self.seconds_between_questions)

    def end(self) -> None:
        page.allow(None)

    def time_skipped(self, seconds: float) -> None:
        """The page carries out the pause, while Python goes on."""
        if seconds > SHORTEST_PAUSE and not self._is_catching_up:
            self.show("pause", seconds=round(seconds, 6))

    def write(self, text: str) -> None:
        self._unsent += text
        if text.endswith("\n") or len(self._unsent) > 2_000:
            self.flush()

    def flush(self) -> None:
        text, self._unsent = self._unsent, ""
        self._recent = (self._recent + drawing.words_of(text[-20_000:]))[-2_000:]
        if text and self._has_room(len(text)):
            self._send("show", parts=list(drawing.parts_of(text[:MOST_CHARACTERS])))

    def show(self, kind: str, **details: object) -> None:
        self.flush()
        if kind == "error" or self._has_room(0):
            self._send(kind, **details)

    def ask(self, prompt: str, timeout: float | None = None) -> str:
        self.flush()
        answer = self._answers.popleft() if self._answers else self._ask_page(prompt, timeout)
        self._pieces = self._characters = 0
        self._is_catching_up = True  # with time that has already passed on the page
        try:
            self.sandbox.clock.skip(answer["seconds"])
        finally:
            self._is_catching_up = False
        self.begin()
        return str(answer["text"])

    def _ask_page(self, prompt: str, timeout: float | None) -> Answer:
        timed_reply = None if timeout is None else self.timed_reply
        replies = usual_replies(prompt, self._recent, timed_reply)
        seconds = None if timeout is None else min(max(0.0, float(timeout)), 86_400)
        if self.is_muted:  # it has been stopped, and asks again
            self._suspend()
        typed = wants_text(prompt, replies)
        page.send(
            "ask", prompt=prompt.strip()[:2_000], timeout=seconds, replies=replies, typed=typed
        )
        page.allow(None)
        answer = page.wait_for_answer() or self._suspend()
        self._keep_answer(answer)
        return answer

    def _has_room(self, characters: int) -> bool:
        had_room = self._pieces <= MOST_PIECES and self._characters <= MOST_CHARACTERS
        self._pieces += 1
        self._characters += characters
        if had_room and (self._pieces > MOST_PIECES or self._characters > MOST_CHARACTERS):
            self._send("show", parts=[{"kind": "text", "text": TOO_MUCH}])
            return False
        return had_room

    def _send(self, kind: str, **details: object) -> None:
        if not (self.is_muted or self._answers):
            page.send(kind, **details)


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal

    def write(self, text: str) -> int:
        self._terminal.write(text)
        return len(text)

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return self._terminal.ask("") + "\n"


class BrowserConsole:
    """The course's Console, on the page. It waits `pace` seconds after each text that it shows."""

    terminal: Terminal

    def __init__(self, pace: float = 0, **_: object) -> None:
        self._pace = pace

    def show(self, text: str) -> None:
        print(text)
        time.sleep(self._pace)

    def show_card(self, card: Any) -> None:
        print(drawing.draw_turned(card))

    def ask(self, prompt: str, timeout: float | None = None) -> str:
        return self.terminal.ask(f"{prompt}", timeout)
