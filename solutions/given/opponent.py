"""A computer to play Snap against. It needs nothing of your game but the console."""

import random
import time
from typing import Any

from .console import Console
from .prompts import Relay

SECONDS_TO_TURN = 0.7
USUAL_SECONDS = {"easy": 2.4, "medium": 1.7, "hard": 1.1}


class Computer:
    """Plays for `player`. It usually takes about `seconds` to see a match and call it."""

    def __init__(self, player: Any, seconds: float = USUAL_SECONDS["medium"]) -> None:
        self.player = player
        self.seconds = seconds

    def reaction_time(self) -> float:
        """Like a person, it is quicker on some cards than on others."""
        return round(self.seconds * random.uniform(0.6, 1.4), 1)


class SharedConsole(Relay):
    """A console on which the computer answers its own questions, and a person the rest."""

    def __init__(self, console: Console, computer: Computer) -> None:
        super().__init__(console)
        self._computer = computer
        self.game: Any = None  # says whose turn it is

    def ask(self, prompt: str, timeout: float | None = None) -> str:
        if self.game is None or self.game.current_player is not self._computer.player:
            return self._console.ask(prompt, timeout)
        name = self._computer.player.name
        if timeout is None:
            self.show(f"{name} turns a card.")
            time.sleep(SECONDS_TO_TURN)
            return ""
        seconds = self._computer.reaction_time()
        time.sleep(max(0, min(seconds, timeout)))
        if seconds > timeout - 0.05:  # or the game's own timer might disagree
            self.show(f"{name} is too slow.")
            return ""
        self.show(f"{name} calls snap after {seconds} seconds.")
        return "snap"
