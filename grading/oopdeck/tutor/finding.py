"""What a layer of the tutor has found."""

from collections.abc import Callable
from typing import NamedTuple

from ..analysis.tree import Line

THIS_CHECK, FIRST_CHECK = "In this check,", "In the first check that fails,"


class Finding(NamedTuple):
    text: str
    line: Line | None = None
    # If not, the text is true, but the cause may lie elsewhere, and later layers get their turn.
    is_cause: bool = True
    name: str = ""  # the same for every student with this mistake

    def named_after(self, rule: Callable[..., object]) -> "Finding":
        return self if self.name else self._replace(name=rule.__name__.replace("_", "-"))
