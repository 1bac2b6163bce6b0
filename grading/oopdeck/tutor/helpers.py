"""Which of several functions that call each other is the wrong one."""

import ast
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from ..analysis.effects import changes_to
from ..analysis.syntax import called, parameters, quoted
from ..analysis.tree import Tree, defined_by, tree_of
from .answer import Answer
from .errors.words import UNKNOWN
from .finding import Finding
from .inputs import Inputs, is_same
from .lab import Edit
from .recording import FAILED, shown
from .variations import is_plain

MOST_CALLS = 30


def wrong_argument(inputs: Inputs) -> Finding | None:
    """A helper that passes its own checks is given another kind of value than they give it."""
    if len(inputs.evidence.functions) < 2 or not (call := inputs.call):
        return None
    steps, helpers = inputs.recording.steps, _functions(call.tree)
    for before, step in pairwise(steps):
        helper, use = helpers.get(step.function), call.tree.statement_at(before.line)
        if not helper or not use or step.call <= before.call or before.function == step.function:
            continue
        checked = inputs.checked_with(helper)
        for name, column in zip(parameters(helper), zip(*checked, strict=True), strict=False):
            value, usual = step.values.get(name), {_shape(each) for each in column}
            if _shape(value) not in ("", *usual) and any(usual) and inputs.has_passed(helper):
                return Finding(
                    f"This line gives `{helper.name}` {shown(value)} for `{name}`. That function "
                    f"expects another kind of value, such as {shown(column[0])}.",
                    call.tree.line(use),
                    name="wrong-argument",
                )
    return None


def _shape(value: Any) -> str:
    """Only the differences that surely matter. It is empty for what fits any shape."""
    if type(value) in (list, tuple):
        is_nested = any(type(item) in (list, tuple, dict) for item in value)
        return "" if not value else "rows" if is_nested else "items"
    return {int: "number", float: "number", str: "text", dict: "table"}.get(type(value), "")


def argument_changed(inputs: Inputs) -> Finding | None:
    """The check passes once a helper is given copies."""
    evidence = inputs.evidence
    if len(evidence.functions) < 2 or not (call := inputs.call):
        return None
    for tree, helper in evidence.functions:
        if helper is call.function or helper not in tree.root.body:
            continue
        changes = [
            each for each in _changes_to_arguments(tree, helper) if evidence.has_run(tree, each[1])
        ]
        end, name = len(tree.source.text), helper.name
        copying = f"lambda *given, f={name}: f(*__import__('copy').deepcopy(given))"
        edit = Edit(tree.source, end, end, f"\n{name} = {copying}\n")
        if changes and not inputs.lab.run_with(edit, evidence.check.id)[0]:
            return Finding(
                f"This line changes `{changes[0][0]}`, which is not a copy: it is the value that "
                f"the caller gave to `{name}`. The caller uses that value again, after it has "
                "changed. Leave it as it is, or work on a copy.",
                tree.line(changes[0][1]),
                name="argument-changed",
            )
    return None


def _changes_to_arguments(tree: Tree, function: ast.FunctionDef) -> Iterator[tuple[str, ast.stmt]]:
    """Also through another name for one. To assign to a name changes no value."""
    names = list(parameters(function))
    for alias in tree.find(ast.Assign, function):
        if ast.unparse(alias.value) in parameters(function):
            names += defined_by(tree, alias)
    for name in names:
        for line in changes_to(tree, function, name):
            if isinstance(line, ast.AugAssign) or name not in defined_by(tree, line):
                yield name, line


def wrong_helper(answer: Answer) -> Finding | None:
    """Of the functions that the reference has too."""
    inputs, tree, function = answer.inputs, answer.tree, answer.function
    if not inputs.is_the_answer_at_fault:
        return None
    model = tree_of(inputs.lab.oracle[tree.source.module])
    own, theirs = _functions(tree), _functions(model)
    calls = [c for c in tree.find(ast.Call, function) if answer.has_run(c)]
    calls = [c for c in calls if called(c) in (own.keys() & theirs.keys()) - {function.name}]
    for name in dict.fromkeys(map(called, calls)):
        if inputs.needs_mending(own[name]):
            how = _wrong_call(answer, own[name])
            return answer.say(
                own[name], f"The fault is in `{name}`, which `{function.name}` calls. {how}".strip()
            )
    needed = _used_by(model, function.name)
    for use in calls:
        if called(use) not in needed and needed & own.keys():
            return Finding(
                f"{quoted(use)} answers another question than the one that "
                f"`{function.name}` has to answer. Read again what each function is for.",
                tree.line(use),
                name="wrong-function",
            )
    return None


def _wrong_call(answer: Answer, helper: ast.FunctionDef) -> str:
    """The first that gives a wrong answer."""
    replay, names, inputs = answer.replay, parameters(helper), answer.inputs
    inside = set(answer.tree.within(helper))
    ends = [m for m in replay.moments if m.result is not UNKNOWN and m.statement in inside]
    given = [tuple(map(replay.in_call(m.call)[0].before.get, names)) for m in ends[:MOST_CALLS]]
    if not is_plain(given):
        return ""
    with inputs.reference_in_place():
        right = inputs.answers(given, helper.name)
    for end, arguments, value in zip(ends, given, right, strict=False):
        call = f"`{helper.name}({', '.join(map(shown, arguments))})`"
        if value is not FAILED and not is_same(end.result, value):
            return f"{call} gives {shown(end.result)}, which is wrong."
    return ""


def _functions(tree: Tree) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in tree.root.body if isinstance(node, ast.FunctionDef)}


def _used_by(tree: Tree, name: str) -> set[str]:
    """The functions that one calls, directly or not."""
    functions, found = _functions(tree), [name]
    for each in found:
        names = {node.id for node in tree.find(ast.Name, functions[each])}
        found += sorted(names & functions.keys() - {*found})
    return {*found[1:]}
