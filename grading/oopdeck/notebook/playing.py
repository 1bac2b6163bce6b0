"""Games, played in a cell."""

import random
import sys
from typing import Any
from unittest.mock import patch

from ..course import load_course
from ..reports.plain_text import harmless
from .cards import show_cards
from .errors import WithoutTraceback, with_plain_errors
from .loading import importer, load_stage
from .output import show_message

LEAVE = "quit"


class LeftGame(KeyboardInterrupt, WithoutTraceback):
    """Like Ctrl-C at a terminal, it gets past a game's `except Exception`."""


class NotebookConsole:
    """A console that draws its cards as pictures, and asks in a box under the cell.

    With `autoplay`, it presses Enter for you. A notebook cannot interrupt a question, so a
    reply may come after its timeout.
    """

    def __init__(self, autoplay: bool = False) -> None:
        self._autoplay = autoplay
        self._has_asked = False

    def show(self, text: str) -> None:
        print(harmless(str(text)), flush=True)

    def show_card(self, card: Any) -> None:
        show_cards([card])

    def ask(self, prompt: str, timeout: float | None = None) -> str:
        if self._autoplay:
            self.show(f"{prompt} [Enter]")
            return ""
        if not self._has_asked:
            self._has_asked = True
            self.show(f"(Answer in the box. No other cell runs until you finish or type {LEAVE}.)")
        try:
            reply = input(f"{harmless(str(prompt)).rstrip()} ")
        except (EOFError, NotImplementedError):  # the second is a kernel with no keyboard
            raise LeftGame("This game needs a player. Run its cell in JupyterLab.") from None
        if reply.strip().lower() == LEAVE:
            raise LeftGame("You left the game.")
        return reply


@with_plain_errors
def play(stage: str | int, seed: int | None = None) -> None:
    """Play a stage's game under the cell, on the code that `load` would give."""
    course = load_course()
    wanted = course.stage(str(stage))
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
