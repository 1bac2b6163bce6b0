"""How a game talks to its players."""

import time
from typing import Protocol

from . import keyboard, screen
from .screen import Face

# After a question's time is up, how many seconds a player may take to begin, or to go on, typing.
LATE_START, LATE_KEY = 0.7, 2.5


class Console(Protocol):
    """Anything with these three methods can host a game."""

    def show(self, text: str) -> None:
        """Show some text."""
        ...

    def show_card(self, card: Face) -> None:
        """Show anything that has a `suit` and a `symbol`."""
        ...

    def ask(self, prompt: str, timeout: float | None = None) -> str:
        """Return the player's reply, or "" once `timeout` seconds are up.

        Some consoles cannot be interrupted, so a reply may still arrive after its timeout.
        """
        ...


class TerminalConsole:
    """A console for a real terminal. It waits `pace` seconds after each text that it shows."""

    def __init__(self, pace: float = 0) -> None:
        screen.prepare()
        self._pace = pace if screen.is_terminal() else 0
        self._late_until: float | None = None

    def show(self, text: str) -> None:
        print(text, flush=True)
        time.sleep(self._pace)

    def show_card(self, card: Face) -> None:
        self._discard_late_typing()
        print(screen.draw_cards([card]), flush=True)

    def ask(self, prompt: str, timeout: float | None = None) -> str:
        self._discard_late_typing()
        prompt = f"{prompt}".rstrip(" ") + " "
        reply = input(prompt) if timeout is None else self._ask_within(prompt, timeout)
        if reply is None or not keyboard.is_terminal():
            print()  # no Enter was echoed to end the prompt's line
        return reply or ""

    def _ask_within(self, prompt: str, timeout: float) -> str | None:
        keyboard.discard_typing()  # keys pressed too early belong to no question
        unfinished: list[str] = []
        reply = keyboard.read_within(prompt, timeout, unfinished)
        if reply is None:
            self._late_until = time.monotonic() + (LATE_KEY if unfinished else LATE_START)
        return reply

    def _discard_late_typing(self) -> None:
        """Let a player finish a reply that ran out of time, so that it answers nothing else."""
        if self._late_until is not None:
            until, self._late_until = self._late_until, None
            keyboard.discard_rest_of_line(until, LATE_KEY)
            keyboard.discard_typing()
