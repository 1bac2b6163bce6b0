"""A countdown."""

import time
from collections.abc import Callable


class Timer:
    """Counts down from the moment that it is made."""

    def __init__(self, seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        """Start now. Calling `clock()` gives the time in seconds."""
        self._clock = clock
        self._deadline = clock() + seconds

    @property
    def remaining(self) -> float:
        """The seconds left, never below 0."""
        return max(0, self._deadline - self._clock())

    @property
    def expired(self) -> bool:
        """Whether more than `seconds` have passed. At exactly `seconds`, not yet."""
        return self._clock() > self._deadline
