"""Stand-ins for a player, a clock and dice. The checks use these, and so can you."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any, NamedTuple

from .screen import Face


class FakeClock:
    """A clock that moves only when told to. Call it to read it, like `time.monotonic`."""

    def __init__(self, now: float = 100.0) -> None:
        self.now = now

    def __call__(self) -> float:
        return self.now

    def advance(self, seconds: float) -> None:
        self.now += seconds


class Reply(NamedTuple):
    """A reply that takes `after` seconds to type."""

    text: str
    after: float = 0


class ScriptedConsole:
    """A console that gives its replies in order, then Enter, and remembers what happened."""

    def __init__(self, *replies: str | Reply, clock: FakeClock | None = None) -> None:
        self.replies = [Reply(reply) if isinstance(reply, str) else reply for reply in replies]
        self.clock = clock or FakeClock()
        self.events: list[tuple[str, Any]] = []
        self.timeouts: list[float | None] = []

    def show(self, text: str) -> None:
        self.record("show", str(text))

    def show_card(self, card: Face) -> None:
        self.record("show_card", card)

    def ask(self, prompt: str, timeout: float | None = None) -> str:
        self.record("ask", prompt)
        self.timeouts.append(timeout)
        reply = self.replies.pop(0) if self.replies else Reply("")
        self.clock.advance(reply.after)
        return reply.text

    def record(self, method: str, value: Any) -> None:
        self.events.append((method, value))

    @property
    def shown(self) -> list[str]:
        return [value for method, value in self.events if method == "show"]

    @property
    def cards(self) -> list[Face]:
        return [value for method, value in self.events if method == "show_card"]

    @property
    def prompts(self) -> list[str]:
        return [value for method, value in self.events if method == "ask"]


class LoadedRoller:
    """Dice that show what they are told to, round and round; any other die shows 1.

    `LoadedRoller(d6=[3, 4], d2=[1])` gives 3, 4, 3, 4... for six sides and 1 for two sides.
    """

    def __init__(self, **numbers: Sequence[int]) -> None:
        self._numbers = {die: cycle(shows) for die, shows in numbers.items()}
        self.rolled: list[str] = []

    def roll(self, sides: int) -> int:
        die = f"d{sides}"
        self.rolled.append(die)
        return next(self._numbers[die]) if die in self._numbers else 1
