"""Edits that are not worth a try."""

import ast
import re

from ...analysis.syntax import called, parse
from ..empty_input import empty_names
from ..inputs import Inputs
from .ranking import Candidate
from .site import Site

MOST_STEPS = 3
FOR_OBJECTS = {"object-for-attribute", "attribute-for-object", "attribute-for-identity"}
FOR_TEXTS = {"text-not-tidied", "text-or-number"}


def is_pointless(candidate: Candidate, inputs: Inputs) -> bool:
    reasons = (
        _has_nothing_to_work_on,
        _is_of_another_kind,
        _gets_round_it,
        _leaves_the_reference,
        _is_far_fetched,
    )
    return _may_never_end(candidate) or any(reason(candidate, inputs) for reason in reasons)


def _may_never_end(candidate: Candidate) -> bool:
    """Whether it makes a new exponent that is not a fixed number. Nothing can stop a huge power."""
    change, site = candidate
    if "**" not in site.tree.text(site.node) + change.text:
        return False

    def exponents(text: str) -> set[str]:
        powers = (n for n in ast.walk(parse(text)) if isinstance(getattr(n, "op", 0), ast.Pow))
        parts = (getattr(power, "right", None) or vars(power)["value"] for power in powers)
        return {ast.unparse(part) for part in parts if not isinstance(part, ast.Constant)}

    new = exponents(candidate.edit.applied()) - exponents(site.tree.source.text)
    # These move an exponent by only a little.
    is_small = change.kind in ("off-by-one", "wrong-number", "term-too-many")
    return bool(new) and not is_small


def _has_nothing_to_work_on(candidate: Candidate, inputs: Inputs) -> bool:
    """Whether it needs objects or texts, in a file and a call that have none."""
    call, kind = inputs.call, candidate.change.kind
    if not call or kind not in FOR_OBJECTS | FOR_TEXTS or len(inputs.evidence.own) > 1:
        return False
    if kind in FOR_OBJECTS:
        return "class " not in call.tree.source.text and "import " not in call.tree.source.text
    return not any(mark in call.tree.text(call.function) + str(call) for mark in "'\"")


def _is_of_another_kind(candidate: Candidate, inputs: Inputs) -> bool:
    """Whether it puts a list in place of a number, or the like, where the number did work."""
    (change, site), call = candidate, inputs.call
    if not call or site.function is not call.function or not inputs.evidence.is_wrong_value:
        return False
    if change.kind != "wrong-name" or not isinstance(change.node, ast.Name):
        return False
    outer = site.tree.parent[change.node]
    is_strict = isinstance(outer, ast.Subscript | ast.For | ast.Attribute | ast.Slice)
    if not is_strict and called(outer) not in ("len", "range"):
        return False
    values = [call.frame.f_locals.get(name) for name in (change.node.id, change.text)]
    kinds = {type(value) in (int, float, bool) for value in values}
    return all(value is not None for value in values) and len(kinds) == 2


def _gets_round_it(candidate: Candidate, inputs: Inputs) -> bool:
    """Whether it adds a second way to the answer in a loop, or a `%` that the reference lacks."""
    change, site = candidate
    if change.kind == "index-never-wraps":
        return bool(inputs.rows) and not inputs.reference_has("%", "")
    if change.kind in ("once-for-every-pass", "wrong-range", "last-one-left-out") and inputs.call:
        # These get an empty input through a loop that should have no pass for it.
        return bool(empty_names(inputs.call.values)) and not inputs.evidence.is_wrong_value
    is_an_answer = change.kind == "step-is-missing" and re.search(r"if .*:\s+return", change.text)
    is_in_a_loop = isinstance(change.node, ast.For) or site.tree.loop_around(change.node)
    return bool(is_an_answer and inputs.call and is_in_a_loop)


def _is_far_fetched(candidate: Candidate, inputs: Inputs) -> bool:
    """Whether it could give right answers only by a trick that no student means."""
    (change, site), call = candidate, inputs.call
    node, outer = change.node, site.tree.parent.get(change.node)
    if not call or site.tree is not call.tree or not isinstance(node, ast.expr):
        return False
    is_kept = type(outer) is ast.Assign and type(node) is ast.Name and site.tree.loop_around(node)
    is_an_item = isinstance(node, ast.Subscript) or called(node) == "get"
    if change.kind == "off-by-one" and (is_an_item or (is_kept and not _counts(node, site))):
        return True  # an item of the input is right as it is
    if change.kind == "wrong-operator" and called(outer) == "range":
        return not isinstance(getattr(node, "right", None), ast.Constant)
    steps = inputs.recording.at(node)[:MOST_STEPS]
    if change.kind == "wrong-comparison" and isinstance(node, ast.Compare) and steps:
        among = steps[0].value(site.tree, node.comparators[0])
        is_a_row = type(among) in (list, tuple) or site.tree.find(ast.Slice, node.comparators[0])
        if is_a_row and isinstance(node.ops[0], ast.Eq | ast.NotEq) and " in " not in change.text:
            return True  # whole rows are in the right order only by chance
        if isinstance(node.ops[0], ast.In | ast.NotIn) and type(among) in (list, tuple, dict):
            return True  # an item never equals its collection, so the test is only switched off
    if change.text == f"list({site.text(node)})" and steps:
        # To copy a list and to make one are the same edit, for different reasons.
        kind = type(steps[0].value(site.tree, node))
        if kind in (list, tuple, str):
            return (kind is list) != (change.kind == "list-not-copied")
    is_a_position = getattr(outer, "slice", None) is node and type(node) is not ast.UnaryOp
    if change.kind in ("off-by-one", "wrong-operator") and is_a_position:
        new = ast.parse(change.text, mode="eval").body
        places = ((step.value(site.tree, node), step.value(site.tree, new)) for step in steps)
        return any(type(a) is type(b) is int and b < 0 <= a for a, b in places)  # the other end
    return False


def _counts(node: ast.expr, site: Site) -> bool:
    """Whether a variable is a position or a count."""
    name, text = site.tree.text(node), site.tree.text(site.node)
    return bool(
        re.search(rf"\b{name}( in range|, *\w+\)? in enumerate| *[-+]=| *= *{name}\b)", text)
    )


def _leaves_the_reference(candidate: Candidate, inputs: Inputs) -> bool:
    """Whether it changes parameters, or a test such as `== 1`, that the reference has too.

    A change to that can make up for many a fault in the value that it tests.
    """
    change, site = candidate
    if change.kind == "wrong-parameters" and site.function:
        return inputs.reference_takes(site.function)
    test = site.tree.parent[change.node] if change.kind == "wrong-number" else change.node
    if change.kind not in ("wrong-number", "wrong-comparison") or type(test) is not ast.Compare:
        return False
    (start, end), text = site.tree.span(test), site.tree.source.text
    edited = text[start : change.start] + change.text + text[change.end : end]
    old, new = (re.search(r"([<>=!]+) *\(?(\d+)\)? *$", each) for each in (text[start:end], edited))
    if not old or not new:
        return False
    return inputs.reference_has(*old.groups()) and not inputs.reference_has(*new.groups())


def is_out_of_reach(candidate: Candidate, inputs: Inputs) -> bool:
    """Whether it is inside a line that did not run, and so cannot by itself change the run."""
    (change, site), evidence = candidate, inputs.evidence
    statement = site.tree.statement_of(change.node)
    if not site.function or statement is site.function or evidence.failure.timed_out:
        return False
    start, end = site.tree.span(statement)
    is_inside = start <= change.start and change.end <= end and "\n" not in change.text
    if not is_inside or change.kind == "if-or-elif" or not evidence.failure.lines:
        return False
    return not evidence.has_run(site.tree, statement)
