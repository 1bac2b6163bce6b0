"""Further inputs for a function, made from those that its checks give it.

Items are left out, repeated and mixed, and only numbers are invented. A number stays within those
that the checks use. What holds in every check, such as that a list is sorted, holds in these too.
"""

from collections.abc import Callable, Iterator
from itertools import combinations, islice, zip_longest
from random import Random
from string import ascii_letters
from typing import Any

MOST_SHORTENED, MOST_INPUTS = 45, 80
DRAWS_FOR_EACH = 4
MOST_ITEMS = 16  # of a collection that is shortened in every way
LONGEST_DRAWN = 7
GREATEST_TESTED = 50
COLLECTIONS = list, tuple, str, dict

Arguments = tuple[Any, ...]


def is_plain(value: Any, depth: int = 0) -> bool:
    if type(value) in (list, tuple, set, dict):
        parts = [*value, *value.values()] if type(value) is dict else value
        return depth < 6 and len(value) < 100 and all(is_plain(v, depth + 1) for v in parts)
    return type(value) in (int, float, str, bool, type(None))


def is_small(arguments: Arguments) -> bool:
    """Whether it has one of the values that often need a case of their own."""
    return any(
        len(each) < 2 if type(each) in COLLECTIONS else type(each) is int and each in (0, 1)
        for each in arguments
    )


def variations(starts: list[Arguments]) -> list[Arguments]:
    """The checks' own first, then shorter ones from each of them in turn, and then mixtures."""
    is_fair = fair_test(starts)
    found = {repr(each): each for each in starts}
    for group in zip_longest(*map(_varied, starts)):
        found.update({repr(each): each for each in group if each and is_fair(each)})
        if len(found) >= MOST_SHORTENED:
            break
    for drawn in mixtures(starts, MOST_INPUTS - len(found)):
        found.setdefault(repr(drawn), drawn)
    return list(found.values())


def mixtures(starts: list[Arguments], most: int, seed: int = 0) -> list[Arguments]:
    random, is_fair, found = Random(seed), fair_test(starts), dict[str, Arguments]()
    columns = list(zip(*starts, strict=True))
    for number in range(DRAWS_FOR_EACH * most):
        pairs = zip(starts[number % len(starts)], columns, strict=True)
        drawn = tuple(_drawn(value, column, random) for value, column in pairs)
        if repr(drawn) not in found and drawn not in starts and is_fair(drawn):
            found[repr(drawn)] = drawn
            if len(found) == most:
                break
    return list(found.values())


def fair_test(starts: list[Arguments]) -> Callable[[Arguments], bool]:
    """Says whether an input has all that holds in every check."""
    always = set.intersection(*map(_facts, starts))
    for position, column in enumerate(zip(*starts, strict=True)):
        if len(set(map(repr, column))) < 3:  # so few are of one length by chance
            always = {fact for fact in always if fact[:2] != (position, "has the length")}
    return lambda arguments: always <= _facts(arguments)


def further_values(starts: list[Arguments]) -> list[Arguments]:
    """For a test of one number or one letter: a few are too easy to get right by accident."""
    if all(len(each) == 1 and each[0] in list(ascii_letters) for each in starts):
        return [(letter,) for letter in ascii_letters if (letter,) not in starts]
    if any(len(each) != 1 or type(each[0]) is not int for each in starts):
        return []
    return [(number,) for number in range(max(starts)[0] + 1, GREATEST_TESTED)]


def without_repeats(items: Any) -> Any:
    return type(items)(item for place, item in enumerate(items) if item not in items[:place])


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
        facts.add((position, "has the length", len(value)))
        facts |= {(position, *fact) for fact in _facts_of_items(value)}
        for place, other in enumerate(arguments):
            if type(other) is int and 0 <= other <= len(value):
                facts.add((place, "counts items of", position))
            elif type(other) in COLLECTIONS and type(other) is type(value) is not str:
                facts |= {(place, "is as long as", position)} if len(other) == len(value) else set()
            if type(other) in (int, str) and place != position and other in parts_of(value):
                facts.add((place, "is in", position))
    return facts


def _facts_of_items(value: Any) -> Iterator[tuple[object, ...]]:
    """Of the items whole, and of their first, second and third fields."""
    parts = parts_of(value)
    rows = [part for part in parts if type(part) in (list, tuple)]
    if len(set(map(len, rows))) < 2:
        yield ("has rows of one length",)
    if all(len(row) == len(parts) for row in rows):
        yield ("is square",)
    fields = [[row[place] for row in rows if place < len(row)] for place in range(3)]
    for place, items in enumerate([parts, *fields]):
        if len(set(map(repr, items))) == len(items):
            yield "has no repeats", place
        kinds = set(map(type, items))
        is_ordered = kinds <= {int, float} or kinds == {str}
        for is_falling in False, True:
            if not is_ordered or items == sorted(items, reverse=is_falling):
                yield "is sorted", place, is_falling


def parts_of(value: Any) -> list[Any]:
    """Those of a text with spaces are its words."""
    if type(value) is str and " " in value:
        return value.split(" ")
    return list(value.items() if type(value) is dict else value)


def _shape(value: Any) -> object:
    """The same for two collections whose items may be mixed."""
    if type(value) is str:
        return " " in value
    return {(type(p), *map(type, p if type(p) in (list, tuple) else ())) for p in parts_of(value)}


def made_like(value: Any, parts: Any) -> Any:
    if type(value) is str:
        return (" " if " " in value else "").join(parts)
    return type(value)(parts)


def _drawn(value: Any, column: tuple[Any, ...], random: Random) -> Any:
    """Something like a value, by chance. `column` has what every check gives in its place."""
    alike = [each for each in column if type(each) is type(value)]
    if type(value) is int:
        low, high = min(alike), max(alike)
        near = value + random.randint(-2, 2), low + random.randint(0, 9), value // 10
        chosen = random.choice([value, *near, random.randint(low, high)])
        return chosen if low <= chosen <= high else value
    if type(value) not in COLLECTIONS or not value or random.random() < 0.1:
        return random.choice(alike)
    parts = parts_of(value)
    count = random.choice([len(parts), random.randint(2, LONGEST_DRAWN)])
    more = random.choice(alike)
    if _shape(more) == _shape(value) and more != value and random.random() < 0.4:
        parts += parts_of(more)
    if random.random() < 0.5:
        parts = random.choices(parts, k=count)
    else:
        parts = random.sample(parts, min(count, len(parts)))
    if all(type(p) in (list, tuple) and len(p) == len(parts[0]) > 0 for p in parts):
        fields = [random.sample(each, len(each)) for each in zip(*parts, strict=True)]
        parts = [type(parts[0])(row) for row in zip(*fields, strict=True)]
    else:
        parts = [_drawn(p, (p,), random) if type(p) is list else p for p in parts]
    numbers = tuple(p for each in alike for p in parts_of(each) if type(p) is int)
    if type(value) is not dict and random.random() < 0.3:
        parts = [_drawn(p, numbers, random) if type(p) is int else p for p in parts]
    return made_like(value, parts)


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
    elif type(value) in COLLECTIONS and len(parts := parts_of(value)) <= MOST_ITEMS:
        sizes = sorted(range(len(parts)), key=lambda size: min(size, len(parts) - size))
        # Each size in turn, so that there are short ones and long ones.
        for group in zip_longest(*(islice(combinations(parts, n), MOST_INPUTS) for n in sizes)):
            yield from (made_like(value, each) for each in group if each is not None)
