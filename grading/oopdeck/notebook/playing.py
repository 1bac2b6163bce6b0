"""Games, played in a cell."""

import random
import sys
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any
from unittest.mock import patch

from ..course import find_course
from ..reports.plain_text import harmless
from .cards import show_cards
from .errors import CellError, WithoutTraceback, with_plain_errors
from .importing import importer
from .loading import load_stage
from .output import shell, show_message

LEAVE = "quit"
MOST_OUTPUTS = 30  # JupyterLab hides all but the first 50 of a cell
KEPT_OUTPUTS = 8
SECONDS_TO_CLEAR = 0.2  # a question travels by another road, and one that overtook would be cleared


class LeftGame(KeyboardInterrupt, WithoutTraceback):
    """Like Ctrl-C at a terminal, it gets past a game's `except Exception`."""


class _Scroll:
    """What a cell's games have put out. It starts afresh before the newest would be hidden."""

    def __init__(self) -> None:
        self._cell = None
        self._count = 0
        self._last_kind = ""
        self._recent: deque[Callable[[], None]] = deque(maxlen=KEPT_OUTPUTS)

    def add(self, kind: str, draw: Callable[[], None]) -> None:
        if shell() and self._cell != shell().execution_count:
            self._cell, self._count, self._last_kind = shell().execution_count, 0, ""
            self._recent.clear()
        is_new_output = not kind == self._last_kind == "text"
        # Never between a question and its reply, where a game may be timing the player.
        if is_new_output and kind != "reply" and self._count >= MOST_OUTPUTS and shell():
            self._start_afresh()
        self._count += is_new_output
        self._last_kind = kind
        self._recent.append(draw)
        if kind != "reply":  # which the box has left behind
            draw()

    def _start_afresh(self) -> None:
        shell().display_pub.clear_output(wait=True)
        _say(f"(Earlier turns were cleared to make room. To leave, type {LEAVE}.)")
        for draw in self._recent:
            draw()
        self._count = len(self._recent)
        time.sleep(SECONDS_TO_CLEAR)


_scroll = _Scroll()


def _say(text: str) -> None:
    print(harmless(text), flush=True)


class NotebookConsole:
    """A console that draws its cards as pictures, and asks in a box under the cell.

    With `autoplay`, it presses Enter for you. A notebook cannot interrupt a question, so a
    reply may come after its timeout.
    """

    def __init__(self, autoplay: bool = False) -> None:
        self._autoplay = autoplay
        self._has_asked = False

    def show(self, text: str) -> None:
        _scroll.add("text", partial(_say, str(text)))

    def show_card(self, card: Any) -> None:
        _scroll.add("card", partial(show_cards, [card]))

    def ask(self, prompt: str, timeout: float | None = None) -> str:
        if self._autoplay:
            self.show(f"{prompt} [Enter]")
            return ""
        if not self._has_asked:
            self._has_asked = True
            self.show(f"(Answer in the box. No other cell runs until you finish or type {LEAVE}.)")
        question = f"{harmless(str(prompt)).rstrip()} "
        try:
            reply = input(question)
        except (EOFError, NotImplementedError):  # the second is a kernel with no keyboard
            raise LeftGame("This game needs a player. Run its cell in JupyterLab.") from None
        _scroll.add("reply", partial(_say, question + reply))
        if reply.strip().lower() == LEAVE:
            raise LeftGame("You left the game.")
        return reply


@with_plain_errors
def play(stage: str | int, seed: int | None = None) -> None:
    """Play a stage's game under the cell, on the code that `load` would give."""
    course = find_course()
    wanted = course.stage(str(stage))
    if not (wanted.solution / "play.py").is_file():
        raise CellError(f"Stage {wanted.number} has no game to play.")
    load_stage(course, wanted)
    game = importer(course).module(f"{wanted.id}.play")
    random.seed(seed)
    try:
        with (
            patch.object(game, "TerminalConsole", lambda pace=0: NotebookConsole(), create=True),
            patch.object(sys, "argv", ["play.py"]),  # the kernel's own are not for the game
        ):
            game.main(seed)
    except KeyboardInterrupt as left:
        show_message(str(left) or "You left the game.", "note")
