"""Two edits at once, for a failure that has two faults behind it."""

from os.path import commonprefix

from ..lab import Edit
from .ranking import Candidate

MOST_TWINS = 12

Pair = tuple[Candidate, Candidate]


def joined(pair: Pair) -> Edit | None:
    """None if they overlap."""
    one, two = sorted((_trimmed(each.edit) for each in pair), key=lambda edit: edit.start)
    if one.source != two.source or one.end > two.start or one.start == two.start:
        return None
    between = one.source.text[one.end : two.start]
    return Edit(one.source, one.start, two.end, one.text + between + two.text)


def _trimmed(edit: Edit) -> Edit:
    """Without what it leaves as it was, at both ends."""
    old, new = edit.source.text[edit.start : edit.end], edit.text
    head = len(commonprefix([old, new]))
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))
    return Edit(edit.source, edit.start + head, edit.end - tail, new[head : len(new) - tail])


def twins(candidates: list[Candidate]) -> list[Pair]:
    """The same slip, made in two places."""
    alike: dict[object, list[Candidate]] = {}
    for each in candidates:
        alike.setdefault((each.change.kind, *_difference(each.edit)), []).append(each)
    return [(group[0], group[1]) for group in alike.values() if len(group) == 2][:MOST_TWINS]


def _difference(edit: Edit) -> tuple[str, str]:
    """The characters that go, and those that come."""
    old, new = (
        set(text) - set(" ()") for text in (edit.source.text[edit.start : edit.end], edit.text)
    )
    doubled = "//" if "//" in edit.text else ""
    return "".join(sorted(old - new)), "".join(sorted(new - old)) + doubled
