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
from functools import partial
from typing import Any, NoReturn

from ...engine.sandbox.clock import Clock
from ...engine.sandbox.time_functions import datetime_classes
from ...engine.sandbox.waits import patch_waits
from . import drawing, page
from .replies import usual_replies, wants_text

Answer = dict[str, Any]
SHORTEST_PAUSE = 0.0001
MOST_PIECES, MOST_CHARACTERS = 3_000, 200_000  # between two questions
TOO_MUCH = "\n[The program shows too much, so the rest is hidden.]\n"


class _PageClock(Clock):
    """The page carries out each pause, while Python goes on."""

    def __init__(self, show: Callable[..., None]) -> None:
        super().__init__(_deadlock)
        self._show = show
        self._is_catching_up = False

    def advance_to(self, moment: float) -> None:
        if moment - self.now > SHORTEST_PAUSE and not self._is_catching_up:
            self._show("pause", seconds=round(moment - self.now, 6))
        super().advance_to(moment)

    def catch_up(self, seconds: float) -> None:
        """With time that has already passed on the page."""
        self._is_catching_up = True
        try:
            self.sleep(seconds)
        finally:
            self._is_catching_up = False


def _deadlock() -> NoReturn:
    raise RuntimeError("this waits for something that never comes")


class Terminal:
    def __init__(
        self, keep_answer: Callable[[Answer], None], suspend: Callable[[], NoReturn]
    ) -> None:
        self.timed_reply: str | None = None
        self.seconds_between_questions = 0.0
        self._keep_answer = keep_answer
        self._suspend = suspend
        self._clock = _PageClock(self.show)
        self.restart(0)

    def restart(self, seed: int) -> None:
        self._recent = ""
        self._chance = random.Random(seed)
        random.seed(seed)
        self._clock.reset()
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
        patch_waits()
        vars(datetime).update(datetime_classes(datetime, self._clock))
        self._clock.start()
        # Chance that the seed would miss: a generator of the program's own, or the system's.
        seed = random.Random.seed

        def seed_by_session(generator: random.Random, a: Any = None, version: int = 2) -> None:
            seed(generator, self._chance.random() if a is None else a, version)

        setattr(random.Random, "seed", seed_by_session)  # noqa: B010
        vars(random).update(seed=partial(seed_by_session, random.random.__self__))  # type: ignore[attr-defined]
        vars(random)["SystemRandom"] = random.Random
        vars(os).update(get_terminal_size=lambda *_: os.terminal_size((80, 24)))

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
        self._clock.catch_up(answer["seconds"])
        page.allow(self.seconds_between_questions)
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
