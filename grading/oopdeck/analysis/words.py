"""Names, compared and listed."""

from collections.abc import Iterable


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
