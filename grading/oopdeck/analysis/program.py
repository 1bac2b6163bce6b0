"""Several files, seen as one program."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from .effects import Effects
from .interface import Interface, interface_of
from .members import Members

if TYPE_CHECKING:
    from ..submission import Source


class Program:
    def __init__(self, sources: Iterable[Source], supplied: Iterable[Source] = ()) -> None:
        """`supplied` is all that the course supplies, whether or not the program imports it."""
        self.sources = list(sources)
        self._supplied = list(supplied)

    @cached_property
    def interface(self) -> Interface:
        return interface_of(self._supplied)

    @cached_property
    def members(self) -> Members:
        return Members(self.sources)

    @cached_property
    def effects(self) -> Effects:
        return Effects(self.sources)

    @cached_property
    def text(self) -> str:
        return "\n".join(source.text for source in self.sources)
