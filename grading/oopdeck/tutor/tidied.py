"""Finds a step that is left out, by doing that step to the input."""

import ast
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from .answer import Answer
from .finding import Finding
from .inputs import is_same
from .recording import FAILED, shown
from .variations import with_argument, without_repeats


class Tidying(NamedTuple):
    kinds: tuple[type, ...]
    do: Callable[[Any], Any]
    done_by: tuple[str, ...]  # code that calls one of these has thought of the step
    words: str


def _lower(value: Any) -> Any:
    return value.lower() if type(value) is str else type(value)(map(str.lower, value))


def _in_order(items: Any) -> Any:
    return type(items)(sorted(items))


SORTS = "sort", "sorted"
TIDYINGS = (
    Tidying(
        (str, list, tuple),
        _lower,
        (),
        "it treats a capital letter and a small one as different, and they must count as the same",
    ),
    Tidying((str,), str.strip, (), "it does not deal with spaces at the ends of the text"),
    Tidying(
        (str,),
        lambda text: re.sub(" +", " ", text),
        (),
        "it does not deal with several spaces in a row",
    ),
    Tidying(
        (str,),
        lambda text: re.sub(r"[^\w ]", "", text),
        (),
        "it counts punctuation, which must make no difference",
    ),
    Tidying((str,), lambda text: text.replace(" ", ""), ("split",), "it does not skip the spaces"),
    Tidying(
        (list, tuple),
        without_repeats,
        (),
        "it goes wrong because of the repeated items, and a repeat must make no difference",
    ),
    Tidying(
        (list, tuple),
        _in_order,
        SORTS,
        "it works only if the items come in order, and they can come in any order",
    ),
)


def _done(tidying: Tidying, value: Any) -> Any:
    try:
        return tidying.do(value) if type(value) in tidying.kinds else value
    except TypeError:
        return value


def input_not_tidied(answer: Answer) -> Finding | None:
    """The step changes nothing for the reference, and makes the student's answers right."""
    inputs = answer.inputs
    if not inputs.is_the_answer_at_fault or not inputs.rows:
        return None
    loops = [node for node in answer.tree.nodes if isinstance(node, ast.For | ast.While)]
    is_repeating = bool(loops) or answer.is_recursive
    for tidying in (each for each in TIDYINGS if not answer.calls(*each.done_by)):
        for position, (name, value) in enumerate(answer.given.items()):
            if (tidy := _done(tidying, value)) in (value, answer.expected):
                continue  # if the step is the whole task, to name it says nothing
            rows = inputs.rows
            given = [
                with_argument(row.arguments, position, _done(tidying, row.arguments[position]))
                for row in rows
            ]
            if not is_same(inputs.answers(given[:1])[0], answer.expected):
                continue
            with inputs.reference_in_place():
                is_harmless = inputs.answers(given) == [row.right for row in rows]
            # Another order or fewer items can give the right answer by accident.
            results = [
                is_same(own, row.right)
                for row, tidier, own in zip(rows, given, inputs.answers(given), strict=True)
                if row.is_wrong and tidier != row.arguments and own is not FAILED
            ]
            is_often = 4 * sum(results) >= 3 * len(results)
            if tidying.do is _in_order and not is_repeating:
                is_often = sum(results) > 1  # it picks by position, and may have other faults too
            if tidying.do is without_repeats and answer.is_reordered:
                continue
            if is_harmless and (type(value) is str or is_often):
                return Finding(
                    f"Your code gives the right answer if `{name}` is {shown(tidy)}. So "
                    f"{tidying.words}.",
                    is_cause=False,
                )
    return None
