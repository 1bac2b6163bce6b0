"""The first wrong, extra or missing part of an answer, followed back to the line that made it."""

import ast
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..analysis.syntax import called, quoted, target_of
from .answer import Answer
from .errors.words import UNKNOWN, describe, kind
from .finding import Finding
from .recording import shown
from .replay import Moment, Replay, leaves

ROWS = list, tuple, set
PASSING_ON = {"sorted", "list", "tuple", "set", "dict", "reversed", "join", "extend", "update"}

Holds = Callable[[Any], bool]


class Difference(NamedTuple):
    own: Any = UNKNOWN  # a part that should not be there
    right: Any = UNKNOWN  # one that should be
    key: Any = UNKNOWN  # if they are a dictionary's values
    under: Any = UNKNOWN  # the key of the list that they are in, if that is in a dictionary


def _difference(got: Any, expected: Any) -> Difference | None:
    if type(got) is type(expected) is dict:
        for key in (key for key in got if key in expected and got[key] != expected[key]):
            is_nested = type(got[key]) is type(expected[key]) and type(got[key]) in (*ROWS, dict)
            if is_nested:
                inner = _difference(got[key], expected[key])
                return inner and inner._replace(under=key)
            return Difference(got[key], expected[key], key)
    elif type(got) not in ROWS or type(expected) not in ROWS:
        return None
    extra, missing = list(got), []
    for item in expected:
        if item in extra:
            extra.remove(item)
        else:
            missing.append(item)
    if not extra and not missing:
        return None
    return Difference(next(iter(extra), UNKNOWN), next(iter(missing), UNKNOWN))


def _parts(value: Any, depth: int = 0) -> Iterator[Any]:
    """At any depth. A dictionary has its keys, and each key with its value."""
    if type(value) in (*ROWS, dict) and depth < 5:
        for item in value:
            yield item
            if type(value) is dict:
                yield Difference(value[item], key=item)
            yield from _parts(value[item] if type(value) is dict else item, depth + 1)


def _count(value: Any, part: Any) -> int:
    return sum(type(each) is type(part) and each == part for each in _parts(value))


def _carriers(node: Any) -> Iterator[ast.expr]:
    """The variables and calls whose items an expression passes on as they are."""
    if isinstance(node, ast.BinOp):
        yield from (*_carriers(node.left), *_carriers(node.right))
    elif isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
        yield from _carriers(node.value)
    elif called(node) in PASSING_ON and node.args:
        yield from _carriers(node.args[0])
    elif isinstance(node, ast.Name | ast.Call):
        yield node


def _origin(replay: Replay, holds: Holds) -> Moment | None:
    """Where the answer came to have something. If an argument had it, where that is passed on."""
    moment = replay.in_call(0)[-1]
    for _ in replay.moments:
        carriers = list(_carriers(getattr(moment.statement, "value", None)))
        calls = replay.returns_in(moment) if any(map(called, carriers)) else []
        names = [n.id for n in carriers if type(n) is ast.Name and holds(moment.before.get(n.id))]
        if inner := [each for each in calls if holds(each.result)]:
            moment = inner[0]
        elif names:
            earlier = [each for each in replay.in_call(moment.call) if each.start < moment.start]
            earlier = [each for each in earlier if not holds(each.before.get(names[0]))]
            if not earlier:
                return moment
            moment = earlier[-1]
        else:
            return None if isinstance(moment.statement, ast.For) else moment
    return None


def _added(statement: Any) -> ast.expr | None:
    """The one item or key that a statement adds."""
    value, target = getattr(statement, "value", None), target_of(statement)
    if called(statement) in ("append", "add", "insert") and value and value.args:
        return value.args[-1]  # type: ignore[no-any-return]
    if isinstance(target, ast.Subscript):
        return target.slice
    value = value.right if isinstance(value, ast.BinOp) else value
    return value.elts[0] if isinstance(value, ast.List | ast.Tuple) and value.elts else None


def _source_of(answer: Answer) -> tuple[Difference, Moment] | None:
    found = _difference(answer.got, answer.expected) if answer.replay.moments else None
    if not found or found.own is UNKNOWN:
        return None
    part = found.own if found.key is UNKNOWN else Difference(found.own, key=found.key)

    def count(value: Any) -> int:
        is_under = found.under is not UNKNOWN and type(value) is dict
        return _count(value.get(found.under) if is_under else value, part)

    moment = _origin(answer.replay, lambda value: count(value) > count(answer.expected))
    return (found, moment) if moment else None


def part_of_the_wrong_kind(answer: Answer) -> Finding | None:
    source = _source_of(answer)
    if not source:
        return None
    (own, right, key, _), moment = source
    if right is UNKNOWN or type(own) is type(right) or {type(own), type(right)} == {int, float}:
        return None
    if key is UNKNOWN and any(type(each) is type(own) for each in _parts(answer.expected)):
        if type(answer.expected) is dict or any(type(e) is type(own) for e in answer.expected):
            return None
    what = f"{shown(own)}, which is {kind(type(own).__name__)}," if own else f"{describe(own)}"
    wanted = f"{kind(type(right).__name__)}, such as {shown(right)}"
    if key is not UNKNOWN:
        text = f"This line stores {what} for the key {shown(key)}. Each value must be {wanted}."
    else:
        text = f"This line puts {what} into the answer as one item. Each item must be {wanted}."
        if isinstance(answer.returned, ast.Name) and moment.statement is answer.last:
            text = f"This line returns a value that has {what} as an item. Each must be {wanted}."
    if type(own) in ROWS and type(right) not in ROWS and right in leaves(own):
        if leaves(answer.got) == leaves(answer.expected):
            text += " The right values are inside it, and they have to be added one by one."
        else:
            text += " That is only a part of this item."
    return answer.say(moment.statement, text)._replace(name="items-in-the-wrong-shape")


def part_overwritten(answer: Answer) -> Finding | None:
    """A dictionary's value is replaced, and the answer needs the old one."""
    replay, lost = answer.replay, set(leaves(answer.expected)) - set(leaves(answer.got))
    for node in answer.find(ast.Assign):
        target = node.targets[0]
        if not isinstance(target, ast.Subscript) or not isinstance(target.value, ast.Name):
            continue
        for moment in replay.of(node):
            old, new = moment.before.get(target.value.id), moment.after.get(target.value.id)
            if type(old) is not dict or type(new) is not dict:
                continue
            for key in (key for key in old if key in new and old[key] != new[key]):
                gone = set(leaves(old[key])) - set(leaves(new[key]))
                is_a_sum = type(answer.expected) is dict and type(old[key]) in (int, float)
                if is_a_sum and old[key] + new[key] == answer.expected.get(key):
                    is_a_sum = target.value.id not in ast.unparse(node.value)
                else:
                    is_a_sum = False
                if is_a_sum or (gone & lost and type(old[key]) not in (int, float)):
                    return answer.say(
                        node,
                        f"`{target.value.id}` already has {shown(old[key])} for the key "
                        f"{shown(key)}, and this line replaces it with {shown(new[key])}. The old "
                        "value is lost, and the answer needs it.",
                    )
    return None


def key_given_twice(answer: Answer) -> Finding | None:
    found, replay = _difference(answer.got, answer.expected), answer.replay
    key = found and (found.under if found.key is UNKNOWN else found.key)
    makers: list[tuple[ast.AST, ast.AST]] = []  # each with all the keys that it is given
    for each in answer.find(ast.DictComp):
        makers.append((each, ast.ListComp(each.key, each.generators)))
    for call in answer.calls("update"):
        sides = [getattr(call.func, "value", call), *call.args]
        makers.append((call, ast.List([ast.Starred(side) for side in sides])))
    makers = makers if found and key is not UNKNOWN else []
    for call in (c for c in answer.calls("dict") if len(c.args) == 1):
        makers.append((call, ast.parse(f"[k for k, _ in {ast.unparse(call.args[0])}]")))
    for node, keys in makers:
        for moment in replay.of(answer.tree.statement_of(node))[-1:]:
            given = replay.value(moment, keys)
            is_whole = "count(" in ast.unparse(node)  # then each value stands for all the repeats
            if called(node) == "dict" and type(given) is list:
                key = max(given, key=given.count, default=None)
            if type(given) is list and given.count(key) > 1 and not is_whole:
                return answer.say(
                    node,
                    f"This line meets the key {shown(key)} more than once. A dictionary keeps only "
                    "the last value for a key, so the earlier one is lost.",
                )._replace(name="part-overwritten")
    return None


def part_kept_out(answer: Answer) -> Finding | None:
    """A pass has the missing item in hand, and a test keeps it from the line that adds it."""
    found, tree, replay = _difference(answer.got, answer.expected), answer.tree, answer.replay
    if not found or found.own is not UNKNOWN:
        return None
    for branch in answer.find(ast.If):
        for moment in replay.of(branch):
            taken = next((m for m in replay.in_call(moment.call) if m.start >= moment.end), None)
            is_true = bool(taken and taken.statement is branch.body[0])
            chosen, other = (branch.body, branch.orelse)[:: 1 if is_true else -1]
            items = [(n, item) for n in other if (item := _added(n))]
            adders = [n for n, item in items if replay.value(moment, item) == found.right]
            if not adders or any(_added(n) for node in chosen for n in tree.find(ast.stmt, node)):
                continue  # a test that chooses what to add keeps nothing out
            if not _is_the_only_chance(answer, branch, adders[0], found.right):
                continue
            return answer.say(
                branch,
                f"{shown(found.right)} is missing from the answer. Line {adders[0].lineno} would "
                f"add it, but {quoted(branch.test)} is {str(is_true).lower()}"
                f"{replay.known(moment, branch.test)}, so that line does not run then.",
            )
    return None


def _is_the_only_chance(answer: Answer, branch: ast.If, adder: ast.stmt, part: Any) -> bool:
    """Not if the test is one of many for that item, or if the item was added and then lost."""
    replay, item = answer.replay, _added(adder)
    assert item
    chances = [moment for moment in replay.of(branch) if replay.value(moment, item) == part]
    added = [moment for moment in replay.of(adder) if replay.value(moment, item) == part]
    return len(chances) <= _count(answer.expected, part) and len(added) <= _count(answer.got, part)


def part_let_in(answer: Answer) -> Finding | None:
    source, tree, replay = _source_of(answer), answer.tree, answer.replay
    if not source:
        return None
    (own, right, key, under), moment = source
    statement, key = moment.statement, under if key is UNKNOWN else key
    if not _added(statement):
        return None  # it only passes on, or goes through, what other lines have chosen
    branch = tree.parent[statement]
    # An item of the input, added as it is, was wrongly chosen and not wrongly calculated.
    is_chosen = key is UNKNOWN and _count(list(answer.given.values()), own) > 0
    if right is not UNKNOWN and not (is_chosen and isinstance(branch, ast.If)):
        return None
    start = f"{shown(own)} should not be in the answer"
    start += " so many times." if _count(answer.expected, own) else "."
    if isinstance(branch, ast.If):
        if any(map(_added, branch.orelse if statement in branch.body else branch.body)):
            return None  # the test chooses what to add, and is not there to keep anything out
        test = [m for m in replay.of(branch) if m.call == moment.call and m.start < moment.start][
            -1
        ]
        return answer.say(
            branch,
            f"{start} Line {statement.lineno} adds it because {quoted(branch.test)} is "
            f"{str(statement in branch.body).lower()}{replay.known(test, branch.test)}. No test "
            "keeps that case out.",
        )
    return None
