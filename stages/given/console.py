"""How a game talks to its players."""

import time
from typing import Protocol

from . import keyboard, screen
from .screen import Face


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
        self._timed_out = False

    def show(self, text: str) -> None:
        print(text, flush=True)
        time.sleep(self._pace)

    def show_card(self, card: Face) -> None:
        print(screen.draw_cards([card]), flush=True)

    def ask(self, prompt: str, timeout: float | None = None) -> str:
        # Keys pressed too early for a timed question, or too late, belong to no question.
        if timeout is not None or self._timed_out:
            keyboard.discard_typing()
        prompt = f"{prompt}".rstrip(" ") + " "
        reply = input(prompt) if timeout is None else keyboard.read_within(prompt, timeout)
        self._timed_out = reply is None
        if reply is None or not keyboard.is_terminal():
            print()  # no Enter was echoed to end the prompt's line
        return reply or ""
