"""Rules of `following` for a list that has the wrong items."""

import ast
import re
from collections import Counter

from ..analysis.effects import SHRINKING, changes_to
from ..analysis.syntax import called, is_stored, quoted
from ..analysis.tree import Tree
from .answer import COLLECTIONS, Answer
from .errors.words import describe, kind
from .finding import Finding
from .recording import shown
from .variations import is_plain


def items_in_the_wrong_shape(answer: Answer) -> Finding | None:
    """Each should be a tuple and is only its parts, or is a whole list of them."""
    got, expected = answer.got, answer.expected
    if type(got) is not list or type(expected) is not list or not got or not expected:
        return None
    kinds, right = {type(item) for item in got}, type(expected[0])
    steps = [node for node in answer.changes if answer.has_run(node)][1:] or answer.changes
    if kinds == {right} or any(type(item) is not right for item in expected) or not steps:
        return None
    odd = next(item for item in got if type(item) is not right)
    text = f"Each item of the answer should be {kind(right.__name__)}, and one is {describe(odd)}."
    for step in filter(answer.has_run, steps):
        is_joined = isinstance(step, ast.AugAssign) or called(step) == "extend"
        is_joined |= isinstance(getattr(step, "value", None), ast.BinOp)
        if is_joined and right in COLLECTIONS and type(odd) not in COLLECTIONS:
            return answer.say(
                step,
                f"{text} This line adds each part of {kind(right.__name__)} as a separate item. "
                f"To add it whole, put it in {kind(type(got).__name__)} of one item first.",
            )._replace(name="items-for-one-item")
        if called(step) not in ("append", "insert"):
            continue
        if isinstance(step, ast.Expr) and isinstance(step.value, ast.Call) and step.value.args:
            added = step.value.args[-1]
            if type(answer.at_the_end.value(added)) is type(odd):
                return answer.say(step, f"{text} This line puts it there: {quoted(added)}.")
    return None


def position_for_item(answer: Answer) -> Finding | None:
    """A loop counts the positions of a list, and never looks at the list."""
    tree = answer.tree
    for loop in answer.find(ast.For):
        name = ast.unparse(loop.target)
        counted = re.fullmatch(r"range\((?:\d, )?len\((\w+)\)( . 1)?\)", ast.unparse(loop.iter))
        if not counted or not answer.has_run(loop.body[0]):
            continue
        uses = [use for line in loop.body for use in tree.names(line, stored=False)]
        is_an_index = any(type(tree.parent[use]) in (ast.Subscript, ast.Slice) for use in uses)
        if name in (use.id for use in uses) and not is_an_index:
            if all(use.id != counted[1] or called(tree.parent[use]) == "len" for use in uses):
                return answer.say(
                    next(use for use in uses if use.id == name),
                    f"`{name}` counts positions: 0, 1, 2 and so on. The loop on line {loop.lineno} "
                    f"uses those numbers, and never looks at the items of `{counted[1]}`.",
                )
    return None


def emptied_list_is_returned(answer: Answer) -> Finding | None:
    taking = [node for node in answer.changes if called(node) in SHRINKING and answer.has_run(node)]
    if answer.got != [] or not taking or not isinstance(answer.returned, ast.Name):
        return None
    return answer.say(
        answer.last,
        f"This line returns {quoted(answer.returned)}, and line {taking[0].lineno} has taken every "
        "item out of that list. Return the list that holds the answer.",
    )


def added_many_times(answer: Answer) -> Finding | None:
    """An inner loop adds the outer loop's item again on each of its own passes."""
    got, expected, tree = answer.got, answer.expected, answer.tree
    if type(got) is not list or type(expected) is not list or len(got) <= len(expected):
        return None
    for call in answer.calls("append", "insert"):
        inner, item = tree.loop_around(call), ast.unparse(call.args[-1]) if call.args else ""
        outer = inner and tree.loop_around(inner)
        if not inner or not isinstance(outer, ast.For) or item != ast.unparse(outer.target):
            continue
        added = Counter(repr(step.values.get(item)) for step in answer.inputs.recording.at(call))
        for value in added - Counter(map(repr, expected)):
            if added[value] > 1:
                return answer.say(
                    call,
                    f"This line adds {value} too many times. The loop on line {inner.lineno} "
                    "continues after the item has been added, and can add it again on each pass.",
                )
    return None


def same_item_every_pass(answer: Answer) -> Finding | None:
    got, tree = answer.got, answer.tree
    if (
        type(got) is not list
        or not is_plain(got)
        or len(got) < 3
        or any(item != got[0] for item in got)
    ):
        return None
    for call in answer.calls("append"):
        loop = tree.loop_around(call)
        if not loop or not call.args:
            continue
        names = _sources(tree, loop, call.args[0]) & answer.given.keys()
        steps = answer.inputs.recording.at(call)
        for name in sorted(name for name in names if type(answer.given[name]) is list):
            is_untouched = all(step.values.get(name) == answer.given[name] for step in steps)
            if len(steps) == len(got) and is_untouched and not changes_to(tree, loop, name):
                return answer.say(
                    call,
                    f"This line adds the same item, {shown(got[0])}, on every pass. Nothing takes "
                    f"that item out of `{name}`, so each pass chooses it again.",
                )
    return None


def _sources(tree: Tree, loop: ast.For | ast.While, node: ast.AST) -> set[str]:
    """The variables that a value is made from in one pass; none, if it varies with the pass."""
    names = {name.id for name in tree.find(ast.Name, node)}
    for statement in reversed(tree.find(ast.stmt, loop)[1:]):
        parts = [part for part in tree.header(statement) if isinstance(part, ast.Name)]
        if any(is_stored(part) and part.id in names for part in parts):
            names |= {part.id for part in parts}
    return set() if ast.unparse(getattr(loop, "target", loop)) in names else names
