"""A countdown."""

import time
from collections.abc import Callable


class Timer:
    """Counts down from the moment that it is made."""

    def __init__(self, seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        """Start now. Calling `clock()` gives the time in seconds."""
        raise NotImplementedError("Task 5.1: Count down")

    @property
    def remaining(self) -> float:
        """The seconds left, never below 0."""
        raise NotImplementedError("Task 5.1: Count down")

    @property
    def expired(self) -> bool:
        """Whether more than `seconds` have passed. At exactly `seconds`, not yet."""
        raise NotImplementedError("Task 5.2: Run out of time")
