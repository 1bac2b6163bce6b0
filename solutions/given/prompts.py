"""Questions that several of the games ask."""

import time

from .console import Console
from .screen import Face


def choose(console: Console, prompt: str, choices: dict[str, str]) -> str:
    """Ask until the reply is one of the keys of `choices` or its word. Return the word."""
    while True:
        reply = console.ask(prompt).strip().lower()
        if reply in choices or reply in choices.values():
            return choices.get(reply, reply)
        console.show(f"Please type one of: {', '.join(choices)}")


def play_again(console: Console) -> bool:
    """Ask whether the players want another game."""
    return choose(console, "Play again? (y/n)", {"y": "yes", "n": "no"}) == "yes"


class Relay:
    """A console that passes everything on to another. A subclass changes a part of that."""

    def __init__(self, console: Console) -> None:
        self._console = console

    def show(self, text: str) -> None:
        self._console.show(text)

    def show_card(self, card: Face) -> None:
        self._console.show_card(card)

    def ask(self, prompt: str, timeout: float | None = None) -> str:
        return self._console.ask(prompt, timeout)


class IgnoresLateReply(Relay):
    """A console on which `word`, or its end, typed too late, does not answer the next question."""

    def __init__(self, console: Console, word: str) -> None:
        super().__init__(console)
        self._word = word
        self._may_be_late = False

    def ask(self, prompt: str, timeout: float | None = None) -> str:
        reply = super().ask(prompt, timeout)
        typed = reply.strip(" !").lower()
        if timeout is None and self._may_be_late and typed and self._word.endswith(typed):
            self.show("That came after the time was up.")
            reply = super().ask(prompt)
        self._may_be_late = timeout is not None and not reply
        return reply


class ForgivesHaste(Relay):
    """In a timed question, "Snap!" counts as "Snap", and one Enter too many as nothing."""

    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self.enter_is_a_reply = False

    def ask(self, prompt: str, timeout: float | None = None) -> str:
        if timeout is None:
            return super().ask(prompt)
        deadline = time.monotonic() + timeout
        reply = super().ask(prompt, timeout)
        while not reply and not self.enter_is_a_reply and deadline - time.monotonic() > 0.1:
            reply = super().ask(prompt, deadline - time.monotonic())
        return reply.strip(" !.")
