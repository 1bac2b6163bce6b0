"""Finds something in the input that matters to the right answer, and not to the student's."""

import ast
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from ..analysis.syntax import called, quoted
from .answer import Answer
from .finding import Finding
from .inputs import Row, is_same
from .recording import FAILED, record, shown
from .variations import (
    COLLECTIONS,
    Arguments,
    fair_test,
    made_like,
    parts_of,
    with_argument,
    without_repeats,
)

MOST_ROWS = 30
LEAST_PAIRS, LEAST_DIFFERENT = 8, 3
LOSING = {"sort", "sorted", "set", "dict", "fromkeys", "count"}
PLACES = "first", "second", "third", "fourth"

Parts = list[Any]
# Each takes an argument's parts, and the number that is given with them.
REDUCTIONS: tuple[tuple[Callable[[Parts, int], Parts], str], ...] = (
    (
        lambda parts, _: without_repeats(parts),
        "Your code keeps a repeated item only once, and every one must count.",
    ),
    (lambda parts, _: parts[1:], "Your code leaves out the first item."),
    (lambda parts, _: parts[:-1], "Your code leaves out the last item."),
    (lambda parts, count: parts[:count], "Your code never looks at the later items."),
    (lambda parts, _: parts[:1], "Only the first item counts in your code."),
    (lambda parts, _: parts[-1:], "Only the last item counts in your code."),
)


class Aspect(NamedTuple):
    """`others` makes inputs that differ only in this, from an argument's parts and any others."""

    words: str
    others: Callable[[Parts, Parts], list[Parts]]
    may_be_idle: bool = False  # then it counts only if it alone decides whether an answer is right


def _other_items(parts: Parts, pool: Parts) -> list[Parts]:
    return [(pool * len(parts))[start : start + len(parts)] for start in range(3)]


def _other_item(place: int, parts: Parts, pool: Parts) -> list[Parts]:
    place = range(len(parts))[place] if len(parts) > max(1, place) else -1
    return [[*parts[:place], new, *parts[place + 1 :]] for new in pool[:5] if place >= 0]


def _other_field(place: int, parts: Parts, pool: Parts) -> list[Parts]:
    def mixed(old: Any, new: Any) -> Any:
        return old[:place] + type(old)(new[place : place + 1]) + old[place + 1 :]

    return [list(map(mixed, parts, others)) for others in _other_items(parts, pool)]


def _other_orders(parts: Parts, _: Parts) -> list[Parts]:
    return [parts[::-1], parts[1:] + parts[:1], parts[::2] + parts[1::2], sorted(parts, key=repr)]


def _other_repeats(parts: Parts, _: Parts) -> list[Parts]:
    return [without_repeats(parts), [item for item in parts for _ in range(2)]]


def _aspects(name: str, pool: Parts, part: str) -> Iterator[Aspect]:
    """The widest first, since code that is blind to one is blind to those within it."""
    yield Aspect(f"what the {part}s of `{name}` are, and not only on their number", _other_items)
    sizes = {len(item) if type(item) in (list, tuple) else 0 for item in pool}
    for place, word in enumerate(PLACES[: min(sizes)] if len(sizes) == 1 else ()):
        yield Aspect(
            f"the {word} part of each item of `{name}`", partial(_other_field, place), True
        )
    yield Aspect(f"the order of the {part}s in `{name}`", _other_orders)
    yield Aspect(f"how many times the same {part} is in `{name}`", _other_repeats)
    for place, word in (0, "first"), (-1, "last"), (1, "second"):
        yield Aspect(f"the {word} {part} of `{name}`", partial(_other_item, place))


def input_ignored(answer: Answer) -> Finding | None:
    inputs = answer.inputs
    if not inputs.is_the_answer_at_fault:
        return None
    rows = [row for row in inputs.rows if row.own is not FAILED]
    rows = rows[:: len(rows) // MOST_ROWS + 1]
    if not _vary(rows):
        return None
    for position, (name, value) in enumerate(answer.given.items()):
        column = [row.arguments[position] for row in rows]
        others: Callable[[Any], list[Any]] = partial(_other_values, column)
        if found := _ignored(
            answer, rows, position, Aspect(f"`{name}`", _other_items, True), others
        ):
            return found
        if type(value) not in COLLECTIONS or type(value) is dict:
            continue
        parts = (p for each in column if type(each) is type(value) for p in parts_of(each))
        pool = list({repr(part): part for part in parts}.values())
        part = "item" if type(value) is not str else "word" if " " in value else "character"
        for aspect in _aspects(name, pool, part):
            others = partial(_remade, aspect, pool, value)
            if found := _ignored(answer, rows, position, aspect, others):
                return found
    return None


def _vary(rows: list[Row]) -> bool:
    """If not, the fault is that the answer is nearly always the same."""
    counts = Counter(repr(row.own) for row in rows)
    return bool(rows) and max(counts.values()) <= 0.85 * len(rows)


def _other_values(column: list[Any], _: Any) -> list[Any]:
    return list({repr(value): value for value in column}.values())[:6]


def _remade(aspect: Aspect, pool: Parts, model: Any, value: Any) -> list[Any]:
    if type(value) is not type(model) or type(value) is str and (" " in value) != (" " in model):
        return []
    return [made_like(value, parts) for parts in aspect.others(parts_of(value), pool)]


def _ignored(
    answer: Answer,
    rows: list[Row],
    position: int,
    aspect: Aspect,
    others: Callable[[Any], list[Any]],
) -> Finding | None:
    """The check's own input must be one of those for which it matters."""
    inputs, is_fair = answer.inputs, fair_test(answer.inputs.starts)
    pairs: list[tuple[Row, Row]] = []
    for some in rows[:1], rows[1:]:  # the first is nearly always enough to rule it out
        wanted = [
            (row, given)
            for row in some
            for other in others(row.arguments[position])
            if (given := with_argument(row.arguments, position, other)) != row.arguments
            if is_fair(given)
        ]
        made = {repr(row.arguments): row for row in inputs.rows_for([g for _, g in wanted])}
        pairs += [(row, made[repr(given)]) for row, given in wanted if repr(given) in made]
        pairs = [(row, other) for row, other in pairs if other.own is not FAILED]
        different = [(row, other) for row, other in pairs if _differ(row.right, other.right)]
        if not different or any(not is_same(row.own, other.own) for row, other in pairs):
            return None
    if len(pairs) < LEAST_PAIRS or len(different) < LEAST_DIFFERENT:
        return None
    if aspect.may_be_idle and not any(row.is_wrong and not other.is_wrong for row, other in pairs):
        return None
    own = [pair for pair in different if pair[0] is rows[0]]
    row, other = min(own, key=lambda pair: (pair[1].is_wrong, len(repr(pair[1]))))
    name = list(answer.given)[position]
    text = (
        f"The right answer depends on {aspect.words}. Your answer never does. For example, your code "
        f"also gives {shown(row.own)} if `{name}` is {shown(other.arguments[position])}, and the "
        "right answer is different then."
    )
    return _at_the_loss(answer, row.arguments, other.arguments, text)


def _at_the_loss(answer: Answer, one: Arguments, other: Arguments, text: str) -> Finding:
    """A line that only leaves something unread may be right, so that is not marked."""
    lost = _where_it_is_lost(answer, one, other)
    steps = (
        [n for n in answer.tree.within(lost) if _can_lose(n) and answer.has_run(n)] if lost else []
    )
    if len({node.lineno for node in steps}) == 1:  # type: ignore[attr-defined]
        return answer.say(steps[0], f"{text} Look at {quoted(steps[0])}.")
    if isinstance(lost, ast.For | ast.While) or answer.function.body == [lost]:
        return answer.say(lost, text)
    return Finding(text, is_cause=False)


def _can_lose(node: ast.AST) -> bool:
    if isinstance(node, ast.Compare):
        is_fixed = isinstance(node.comparators[0], ast.Constant)
        return type(node.ops[0]) in (ast.NotEq, ast.NotIn, ast.In) and not is_fixed
    is_a_cut = isinstance(getattr(node, "slice", None), ast.Slice)
    return is_a_cut or called(node) in LOSING


def input_reduced(answer: Answer) -> Finding | None:
    """Nearly every wrong answer is the right one for a part of the input."""
    inputs = answer.inputs
    if not inputs.is_the_answer_at_fault or not inputs.rows:
        return None
    rows = [row for row in inputs.rows if row.own is not FAILED]
    for position, (name, value) in enumerate(answer.given.items()):
        for reduce, words in REDUCTIONS if type(value) in (list, tuple, str) else ():
            given = [_reduced(row.arguments, position, reduce) for row in rows]
            if given[0] == rows[0].arguments or not is_same(
                inputs.right_answer(given[0]), answer.got
            ):
                continue
            with inputs.reference_in_place():
                pairs = zip(rows, inputs.answers(given), strict=True)
            alike = [row for row, right in pairs if is_same(row.own, right)]
            # Half of them agree by chance if the answer is True or False.
            share = 1 if type(answer.got) is bool else 0.9
            is_telling = sum(row.is_wrong for row in alike) >= LEAST_DIFFERENT
            if is_telling and len(alike) >= share * len(rows) and _vary(alike):
                part = shown(given[0][position])
                text = f"Your answer is the right one if `{name}` is only {part}. {words}"
                return _at_the_loss(answer, rows[0].arguments, given[0], text)
    return None


def _reduced(
    arguments: Arguments, position: int, reduce: Callable[[Parts, int], Parts]
) -> Arguments:
    value, count = arguments[position], next((n for n in arguments if type(n) is int), 1)
    if type(value) not in COLLECTIONS:
        return arguments
    return with_argument(arguments, position, made_like(value, reduce(parts_of(value), count)))


def _differ(one: Any, other: Any) -> bool:
    """Not only in order, which follows that of the input whatever the task is."""
    if type(one) is type(other) and type(one) in (list, tuple):
        return Counter(map(repr, one)) != Counter(map(repr, other))
    return not is_same(one, other)


def _where_it_is_lost(answer: Answer, one: Arguments, other: Arguments) -> ast.stmt | None:
    """The first statement after which the two runs agree in all that is still to be read."""
    tree, body = answer.tree, answer.function.body
    function = answer.inputs.function()
    runs = [record(function, each, tree.source.filename).steps for each in (one, other)]
    previous = None
    for place, statement in enumerate(body):
        first, second = (
            next((s.values for s in run if s.line == statement.lineno and not s.call), None)
            for run in runs
        )
        if first is None or second is None:
            break
        read = {name.id for later in body[place:] for name in tree.names(later, stored=False)}
        if all(first.get(name) == second.get(name) for name in read):
            break
        previous = statement
    return None if isinstance(previous, ast.If) else previous
