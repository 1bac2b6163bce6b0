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
from .variations import Arguments, fair_test, made_like, parts_of, with_argument, without_repeats

MOST_ROWS = 30
LEAST_PAIRS, LEAST_DIFFERENT = 8, 3
LOSING = {"sort", "sorted", "set", "dict", "fromkeys", "count"}
PLACES = "first", "second", "third", "fourth"
ROWS = list, tuple, str

Parts = list[Any]
Reduction = Callable[[Parts, int], Parts]  # of an argument's parts, and the number given with them

REDUCTIONS: dict[str, Reduction] = {
    "Your code keeps a repeated item only once, and every one must count.": (
        lambda parts, _: without_repeats(parts)
    ),
    "Your code leaves out the first item.": lambda parts, _: parts[1:],
    "Your code leaves out the last item.": lambda parts, _: parts[:-1],
    "Your code never looks at the later items.": lambda parts, count: parts[:count],
    "Only the first item counts in your code.": lambda parts, _: parts[:1],
    "Only the last item counts in your code.": lambda parts, _: parts[-1:],
}


def input_reduced(answer: Answer) -> Finding | None:
    """Nearly every answer is the right one for a part of the input."""
    inputs, rows = answer.inputs, _answered(answer)
    # Half of them agree by chance if the answer is True or False.
    share = 1 if type(answer.got) is bool else 0.9
    for position, (name, value) in enumerate(answer.given.items()):
        for words, reduction in REDUCTIONS.items() if rows and type(value) in ROWS else ():
            given = [_reduced(row.arguments, position, reduction) for row in rows]
            if not is_same(inputs.right_answer(given[0]), answer.got):
                continue
            with inputs.reference_in_place():
                pairs = zip(rows, inputs.answers(given), strict=True)
            alike = [row for row, right in pairs if is_same(row.own, right)]
            wrong = [repr(row.own) for row in alike if row.is_wrong]
            is_telling = len(wrong) >= LEAST_DIFFERENT and (share == 1 or len(set(wrong)) > 1)
            if is_telling and len(alike) >= share * len(rows):
                part = shown(given[0][position])
                text = f"Your answer is the right one if `{name}` is only {part}. {words}"
                return _at_the_loss(answer, given[0], text)
    return None


def _answered(answer: Answer) -> list[Row]:
    """Empty if the answer is nearly always the same, which is then the fault."""
    rows = answer.inputs.rows if answer.inputs.is_the_answer_at_fault else []
    rows = [row for row in rows if row.own is not FAILED]
    counts = Counter(repr(row.own) for row in rows)
    return rows if rows and max(counts.values()) <= 0.85 * len(rows) else []


def _reduced(arguments: Arguments, position: int, reduction: Reduction) -> Arguments:
    value, count = arguments[position], next((n for n in arguments if type(n) is int), 1)
    if type(value) not in ROWS:
        return arguments
    return with_argument(arguments, position, made_like(value, reduction(parts_of(value), count)))


class Aspect(NamedTuple):
    """`others` makes inputs that differ only in this, from an argument's parts and any others."""

    words: str
    others: Callable[..., list[Parts]]


def _other_items(parts: Parts, pool: Parts) -> list[Parts]:
    return [(pool * len(parts))[start : start + len(parts)] for start in range(3)]


def _other_item(place: int, parts: Parts, pool: Parts) -> list[Parts]:
    if len(parts) < 2:
        return []
    place %= len(parts)
    return [[*parts[:place], new, *parts[place + 1 :]] for new in pool[:5]]


def _other_field(place: int, parts: Parts, pool: Parts) -> list[Parts]:
    def mixed(old: Any, new: Any) -> Any:
        return old[:place] + type(old)(new[place : place + 1]) + old[place + 1 :]

    return [list(map(mixed, parts, others)) for others in _other_items(parts, pool)]


def _other_orders(parts: Parts, pool: Parts) -> list[Parts]:
    return [parts[::-1], parts[1:] + parts[:1], parts[::2] + parts[1::2], sorted(parts, key=repr)]


def _aspects(name: str, pool: Parts, part: str) -> Iterator[Aspect]:
    """The widest first, since code that ignores one ignores those within it."""
    yield Aspect(
        f"what the {part}s of `{name}` are, and not only on how many there are", _other_items
    )
    sizes = {len(item) if type(item) in (list, tuple) else 0 for item in pool}
    for place, word in enumerate(PLACES[: min(sizes)] if len(sizes) == 1 else ()):
        yield Aspect(f"the {word} part of each item of `{name}`", partial(_other_field, place))
    yield Aspect(f"the order of the {part}s in `{name}`", _other_orders)
    for place, word in (0, "first"), (-1, "last"):
        yield Aspect(f"the {word} {part} of `{name}`", partial(_other_item, place))


def input_ignored(answer: Answer) -> Finding | None:
    rows = _answered(answer)
    rows = rows[:: len(rows) // MOST_ROWS + 1]
    for position, (name, value) in enumerate(answer.given.items()):
        if not rows or type(value) not in ROWS:
            continue
        alike = [row for row in rows if _is_like(row.arguments[position], value)]
        pool = without_repeats([p for row in alike for p in parts_of(row.arguments[position])])
        part = "item" if type(value) is not str else "word" if " " in value else "character"
        for aspect in _aspects(name, pool, part):
            if other := _ignored(answer, alike, position, partial(aspect.others, pool=pool)):
                text = (
                    f"The right answer depends on {aspect.words}. Yours did not, on any input that "
                    f"was tried. For example, your code also gives {shown(answer.got)} if `{name}` "
                    f"is {shown(other[position])}, and the right answer is different then."
                )
                return _at_the_loss(answer, other, text)
    return None


def _is_like(value: Any, model: Any) -> bool:
    is_split_alike = type(value) is not str or (" " in value) == (" " in model)
    return type(value) is type(model) and is_split_alike


def _ignored(
    answer: Answer, rows: list[Row], position: int, others: Callable[[Parts], list[Parts]]
) -> Arguments | None:
    """An input like the check's, with another right answer. No such change moves the student's."""
    inputs, is_fair = answer.inputs, fair_test(answer.inputs.starts)
    pairs: list[tuple[Row, Row]] = []
    for some in rows[:1], rows[1:]:  # the first is nearly always enough to rule it out
        wanted = []
        for row in some:
            value = row.arguments[position]
            for parts in others(parts_of(value)):
                given = with_argument(row.arguments, position, made_like(value, parts))
                if given != row.arguments and is_fair(given):
                    wanted.append((row, given))
        made = {repr(row.arguments): row for row in inputs.rows_for([g for _, g in wanted])}
        pairs += [(row, made[repr(given)]) for row, given in wanted if repr(given) in made]
        pairs = [(row, other) for row, other in pairs if other.own is not FAILED]
        different = [(row, other) for row, other in pairs if _differ(row.right, other.right)]
        if not different or any(not is_same(row.own, other.own) for row, other in pairs):
            return None
    if len(pairs) < LEAST_PAIRS or len(different) < LEAST_DIFFERENT:
        return None
    examples = [other for row, other in different if row is rows[0]]
    return min(examples, key=lambda other: other.is_wrong).arguments


def _differ(one: Any, other: Any) -> bool:
    """Not only in order, which follows that of the input whatever the task is."""
    if type(one) is type(other) and type(one) in (list, tuple):
        return Counter(map(repr, one)) != Counter(map(repr, other))
    return not is_same(one, other)


def _at_the_loss(answer: Answer, other: Arguments, text: str) -> Finding:
    """A line that only leaves something unread may be right, so that is not marked."""
    lost = _where_it_is_lost(answer, other)
    inside: list[Any] = answer.tree.within(lost) if lost else []
    steps = [node for node in inside if _can_lose(node) and answer.has_run(node)]
    if len(steps) == 1:
        return answer.say(steps[0], f"{text} Look at {quoted(steps[0])}.")
    if isinstance(lost, ast.For | ast.While) or answer.function.body == [lost]:
        return answer.say(lost, text)
    return Finding(text, is_cause=False)


def _can_lose(node: ast.AST) -> bool:
    if isinstance(node, ast.Compare):
        is_fixed = isinstance(node.comparators[0], ast.Constant)
        return type(node.ops[0]) in (ast.NotEq, ast.NotIn, ast.In) and not is_fixed
    return isinstance(getattr(node, "slice", None), ast.Slice) or called(node) in LOSING


def _where_it_is_lost(answer: Answer, other: Arguments) -> ast.stmt | None:
    """The first statement after which the two runs agree in all that is still to be read."""
    tree, body = answer.tree, answer.function.body
    runs = answer.inputs.recording, record(answer.inputs.function(), other, tree.source.filename)
    previous = None
    for place, statement in enumerate(body):
        first, second = (
            next((s.values for s in run.steps if s.line == statement.lineno and not s.call), None)
            for run in runs
        )
        read = {name.id for later in body[place:] for name in tree.names(later, stored=False)}
        if first is None or second is None or all(first.get(n) == second.get(n) for n in read):
            break
        previous = statement
    return None if isinstance(previous, ast.If) else previous
