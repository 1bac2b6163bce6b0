"""Gives each run of a check the same luck, also in code that asks the system for a seed."""

import random
from collections.abc import Callable
from typing import Any

from .guard import Guard


class Seeding:
    """In a check, `random.Random()` and `random.seed()` take the seeds 1, 2, 3..."""

    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self._last = 0
        self._reseed = random.seed
        self._originals: list[tuple[object, Callable[..., None]]] = []

    def restart(self, seed: int = 0) -> None:
        self._last = seed
        self._reseed(seed)

    def install(self) -> None:
        method, function = random.Random.seed, random.seed
        self._originals = [(random.Random, method), (random, function)]

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            method(generator, self._chosen(a), version)

        random.Random.seed = seed  # type: ignore[assignment,method-assign]
        # Bound, as the original is, so that it can be kept as a class attribute.
        random.seed = seed.__get__(random.random.__self__)  # type: ignore[attr-defined]

    def remove(self) -> None:
        for owner, original in self._originals:
            owner.seed = original  # type: ignore[attr-defined]

    def _chosen(self, given: object) -> Any:
        if given is not None or self._guard.seconds is None:
            return given
        self._last += 1
        return self._last
