"""Further inputs for a function, made from those that its checks give it.

Items are left out, and never invented, so a list that was sorted or free of repeats
stays so. What holds between the arguments in every check holds in these too.
"""

from collections.abc import Iterator
from itertools import combinations, islice, zip_longest
from typing import Any

MOST_INPUTS = 60
MOST_ITEMS = 16  # of a collection that is varied
COLLECTIONS = list, tuple, str, dict

Arguments = tuple[Any, ...]


def is_plain(value: Any, depth: int = 0) -> bool:
    if type(value) in (list, tuple, set, dict):
        parts = [*value, *value.values()] if type(value) is dict else value
        return depth < 4 and len(value) < 100 and all(is_plain(v, depth + 1) for v in parts)
    return type(value) in (int, float, str, bool, type(None))


def variations(starts: list[Arguments]) -> list[Arguments]:
    """The checks' own first, and then some from each of them in turn."""
    always = set.intersection(*map(_facts, starts))
    found = {repr(each): each for each in starts}
    for group in zip_longest(*map(_varied, starts)):
        found.update({repr(each): each for each in group if each and always <= _facts(each)})
        if len(found) >= MOST_INPUTS:
            break
    return list(found.values())


def turned_round(arguments: Arguments) -> Arguments:
    """Each list in the opposite order, unless it may have to be sorted."""

    def turn(value: Any) -> Any:
        if type(value) not in (list, tuple):
            return value
        kinds = set(map(type, value))
        is_sorted = kinds in ({int}, {float}, {str}) and list(value) == sorted(value)
        return value if is_sorted else value[::-1]

    return tuple(map(turn, arguments))


def with_argument(arguments: Arguments, position: int, value: object) -> Arguments:
    return *arguments[:position], value, *arguments[position + 1 :]


def _facts(arguments: Arguments) -> set[tuple[object, ...]]:
    """What a function may be relying on."""
    facts: set[tuple[object, ...]] = set()
    for position, value in enumerate(arguments):
        if type(value) not in COLLECTIONS:
            continue
        if value:
            facts.add((position, "has items"))
        for place, other in enumerate(arguments):
            if type(other) is int and 0 <= other <= len(value):
                facts.add((place, "counts items of", position))
            elif type(other) in COLLECTIONS and type(other) is type(value) is not str:
                facts |= {(place, "is as long as", position)} if len(other) == len(value) else set()
    return facts


def _varied(arguments: Arguments) -> Iterator[Arguments]:
    items = [item for each in arguments if type(each) in (list, tuple, dict) for item in each]
    columns = [_others(value, items) for value in arguments]
    for row in zip_longest(*columns):
        for position, other in enumerate(row):
            if other is not None:
                yield with_argument(arguments, position, other)


def _others(value: Any, items: list[Any]) -> Iterator[Any]:
    """What could stand in an argument's place. `items` are those of all the arguments."""
    if type(value) in (int, str) and items:
        rows = [item for item in items if type(item) in (list, tuple)]
        columns = [*zip(*rows, strict=False)] if rows else [tuple(items)]
        alike = [c for c in columns if value in c or (type(value) is int and not rows)]
        yield from dict.fromkeys(item for c in alike for item in c if type(item) is type(value))
        if type(value) is int and value > 1:
            yield value - 1
    elif type(value) in COLLECTIONS and len(value) <= MOST_ITEMS:
        parts = list(value.items() if type(value) is dict else value)
        make: Any = "".join if type(value) is str else type(value)
        sizes = sorted(range(len(parts)), key=lambda size: min(size, len(parts) - size))
        # Each size in turn, so that there are short ones and long ones.
        for group in zip_longest(*(islice(combinations(parts, n), MOST_INPUTS) for n in sizes)):
            yield from (make(each) for each in group if each is not None)
