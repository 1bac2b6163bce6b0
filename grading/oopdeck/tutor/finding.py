"""What a layer of the tutor has found."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..submission.compiling import quote_line
from ..submission.model import Source


class Line(NamedTuple):
    source: Source
    number: int

    @property
    def where(self) -> str:
        return f"{self.source.path}:{self.number}"

    @property
    def text(self) -> str:
        return quote_line(self.source.text, self.number).strip()

    def __str__(self) -> str:
        return f"{self.where}   {self.text}"

    def seen_from(self, other: "Line | None") -> str:
        """Gives "line 7", with the file's name if `other` is in another file."""
        if other and other.source.filename == self.source.filename:
            return f"line {self.number}"
        return f"line {self.number} of {self.source.path.rpartition('/')[2]}"


class Finding(NamedTuple):
    text: str
    line: Line | None = None
    # If not, the text is true, but the cause may lie elsewhere, and later layers get their turn.
    is_cause: bool = True
    name: str = ""  # the same for every student with this mistake

    def named_after(self, rule: Callable[..., object]) -> "Finding":
        return self if self.name else self._replace(name=rule.__name__.replace("_", "-"))


def bare(name: str) -> str:
    """A name without what beginners most often get wrong in it: capitals and underscores."""
    return name.replace("_", "").lower()


def lookalike(wanted: str, names: Iterable[str], closeness: float = 0.8) -> str | None:
    """A name that differs only in capitals and underscores, or else by a letter or so."""
    import difflib  # which passing code never needs

    in_order = sorted(names, key=lambda name: ((name[:1] == "_") == (wanted[:1] == "_"), name))
    others = {bare(name): name for name in in_order if name != wanted and name[-2:] != "__"}
    letters = sorted(bare(wanted))
    close = difflib.get_close_matches(bare(wanted), others, n=1, cutoff=closeness)
    close += [other for other in others if len(other) > 3 and sorted(other) == letters]
    return others[close[0]] if close else None


def listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last
