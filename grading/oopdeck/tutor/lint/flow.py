"""Lines that never run, and loops that do not go round as they seem to."""

import ast
from typing import Any

from ...analysis.effects import SHRINKING
from ...analysis.syntax import (
    called,
    is_idle,
    is_stored,
    own_attribute,
    parameters,
    quoted,
    target_of,
)
from ...analysis.tree import JUMPS
from .scope import Findings, Scope


def line_never_runs(scope: Scope) -> Findings:
    for jump in scope.statements(*JUMPS):
        block = scope.tree.block_of(jump)
        for node in block[block.index(jump) + 1 :][:1]:
            is_marker = "NotImplementedError" in scope.tree.text(node) + scope.tree.text(jump)
            if is_idle(node) or is_marker or called(node) == "print" or type(node) is ast.Break:
                continue
            if isinstance(jump, ast.Return) and scope.tree.text(node) in ("return", "return None"):
                continue  # left over from an empty function
            word = type(jump).__name__.lower()
            advice = (
                "If it is meant for the other case, indent it less."
                if isinstance(scope.tree.parent[jump], ast.If) and word == "raise"
                else "Check the order of the two lines, and their indentation."
            )
            yield scope.say(
                node,
                f"This line can never run: the `{word}` on line {jump.lineno} always leaves first. "
                + advice,
                is_cause=type(node) is not type(jump),
            )


def return_inside_a_loop(scope: Scope) -> Findings:
    for loop in scope.statements(ast.For, ast.While):
        leaving = last_exit(loop.body)
        skips = scope.tree.find(ast.Continue, loop)
        if leaving and not any(_ending(scope.tree.block_of(skip)) is skip for skip in skips):
            is_lookup = isinstance(loop.body[-1], ast.Return) and len(loop.body) == 1
            yield scope.say(
                leaving,
                f"The loop on line {loop.lineno} never repeats, because this "
                f"`{type(leaving).__name__.lower()}` or another one always ends it the "
                "first time. It should end only when it has its answer, or has seen every item.",
                is_cause=not is_lookup,
            )


def _ending(block: list[ast.stmt]) -> ast.stmt | None:
    """The last statement that can run."""
    return next((node for node in block if isinstance(node, JUMPS)), block[-1] if block else None)


def last_exit(block: list[ast.stmt]) -> ast.stmt | None:
    """The last line that leaves a block, if there is no way round it or another."""
    last = _ending(block)
    if isinstance(last, ast.If):
        return last_exit(last.body) and last_exit(last.orelse)
    return last if isinstance(last, ast.Return | ast.Break | ast.Raise) else None


def started_again_in_a_loop(scope: Scope) -> Findings:
    tree = scope.tree
    for node in scope.statements(ast.Assign, ast.AnnAssign):
        target, loop = target_of(node), tree.parent[node]
        if target is None or not isinstance(loop, ast.For | ast.While) or node not in loop.body:
            continue
        name = tree.text(target)
        uses = [
            n
            for n in scope.find(ast.Name, ast.Attribute)
            if n is not target and tree.text(n) == name
        ]
        inside = [use for use in uses if loop.lineno <= use.lineno <= (loop.end_lineno or 0)]
        is_needed_after = len(inside) < len(uses) or isinstance(target, ast.Attribute)
        is_start = tree.text(node.value) in ("[]", "0", '""', "list()")
        is_started_before = any(
            use.lineno < loop.lineno and tree.text(tree.parent[use]).endswith(("= 0", "= []"))
            for use in uses
        )
        if is_start and inside and is_needed_after and all(_only_adds(scope, n) for n in inside):
            yield scope.say(
                node,
                f"This line is inside the loop, so {quoted(target)} starts again on every pass, "
                "and what the earlier passes added is lost. It should start once, above the loop.",
            )
        elif is_start and _counts_to_one(scope, loop, inside):
            yield scope.say(
                node,
                f"This line is inside the loop, so {quoted(target)} starts again on every pass, "
                "and can never count more than one.",
                is_cause=False,
            )
        elif is_started_before and not inside and isinstance(loop, ast.For):
            if any(isinstance(each, JUMPS) for each in tree.within(loop)):
                continue  # it may be looking for the pass at which to stop
            yield scope.say(
                node,
                f"Each pass of the loop replaces {quoted(target)}, so only the last one counts. "
                "Should it add to what is there already?",
            )._replace(name="replaced-in-a-loop")


def _counts_to_one(scope: Scope, loop: ast.AST, uses: list[Any]) -> bool:
    steps = [scope.tree.parent[use] for use in uses if is_stored(use)]
    is_a_count = len(steps) == 1 and ast.unparse(steps[0]).endswith(" += 1")
    return is_a_count and scope.tree.loop_around(steps[0]) is loop


def _only_adds(scope: Scope, use: ast.AST) -> bool:
    outer = scope.tree.parent[use]
    is_sum = isinstance(outer, ast.AugAssign) and outer.target is use
    return is_sum or getattr(outer, "attr", "") in ("append", "extend")


def loop_variable_hides_a_parameter(scope: Scope) -> Findings:
    tree = scope.tree
    if not scope.function:
        return
    for loop in scope.find(ast.For):
        reads = tree.names(scope.node, stored=False)
        before = {name.id for name in reads if name.lineno <= loop.lineno}
        for name in tree.find(ast.Name, loop.target):
            if name.id in {*parameters(scope.function)} - before:
                yield scope.say(
                    loop,
                    f"The loop's variable `{name.id}` has the same name as a parameter, so the "
                    "value that the function was given is lost. Rename the loop's variable.",
                )._replace(name="parameter-overwritten")


def commas_in_a_case(scope: Scope) -> Findings:
    for node in scope.find(ast.MatchSequence):
        is_plain = all(isinstance(part, ast.MatchValue) for part in node.patterns)
        subject = getattr(scope.tree.around(node, ast.Match), "subject", None)
        if is_plain and isinstance(subject, ast.Name) and scope.tree.text(node)[0] not in "([":
            yield scope.say(
                node,
                "With commas, this case matches a sequence of all these values, and never one of "
                "them alone. To match any one of them, join them with `|`.",
            )


def zip_for_every_pair(scope: Scope) -> Findings:
    for call in scope.find(ast.Call):
        if called(call) == "zip" and len(call.args) == 2 and not call.keywords:
            first, second = map(quoted, call.args)
            text = (
                f"zip pairs the first of {first} with the first of {second}, and so on until the "
                "shorter ends. It does not make every combination, as one loop inside another does."
            )
            if all(ast.unparse(each).isupper() for each in call.args) and scope.function:
                yield scope.say(call, text, is_cause=False)


def list_shrinks_in_its_loop(scope: Scope) -> Findings:
    tree = scope.tree
    for loop in reversed(scope.find(ast.For)):  # an inner loop is the first to skip
        items = _gone_through(scope, loop)
        for node in tree.within(loop):
            if items is None or not _takes_from(scope, node, items):
                continue
            if not isinstance(tree.block_of(tree.statement_of(node))[-1], (ast.Return, ast.Break)):
                taker = called(node) or "del"
                yield scope.say(
                    node if taker in (*SHRINKING, "del") else loop,
                    f"The loop on line {loop.lineno} goes through {quoted(items)} while `{taker}` "
                    "takes items out of that same list. The later items move forward, so the loop "
                    "skips some of them.",
                    is_cause=False,
                )


def _gone_through(scope: Scope, loop: ast.For) -> ast.expr | None:
    """The list whose items or positions a loop takes, from the front."""
    if not isinstance(loop.iter, ast.Call) or called(loop.iter) not in ("range", "enumerate"):
        return loop.iter
    if called(loop.iter) == "enumerate":
        return next(iter(loop.iter.args), None)
    counter = scope.tree.text(loop.target)
    is_a_position = any(
        scope.tree.text(n.slice) == counter for n in scope.tree.find(ast.Subscript, loop)
    )
    lengths = [call for call in scope.tree.find(ast.Call, loop.iter) if called(call) == "len"]
    if is_a_position and lengths and len(loop.iter.args) < 3:
        items = next(iter(lengths[0].args), None)
        is_a_part = isinstance(items, ast.Subscript) and isinstance(items.slice, ast.Slice)
        return getattr(items, "value", None) if is_a_part else items
    return None


def _takes_from(scope: Scope, node: ast.AST, items: ast.expr) -> bool:
    """Directly, or through one of the object's own methods."""
    if isinstance(node, ast.Delete) and isinstance(node.targets[0], ast.Subscript):
        return scope.tree.text(node.targets[0].value) == scope.tree.text(items)
    if not isinstance(node, ast.Call) or not isinstance(node.func, ast.Attribute):
        return False
    if called(node) in SHRINKING and scope.tree.text(node.func.value) == scope.tree.text(items):
        return True
    attribute = own_attribute(items)
    if attribute and own_attribute(node.func):
        return scope.program.effects.shrinks(called(node), attribute)
    return False


RULES = (
    line_never_runs,
    return_inside_a_loop,
    loop_variable_hides_a_parameter,
    commas_in_a_case,
    zip_for_every_pair,
    started_again_in_a_loop,
    list_shrinks_in_its_loop,
)
