"""A None that came of a function that hands nothing back."""

import ast
import re

from ..analysis import syntax
from ..analysis.effects import changes
from ..analysis.syntax import called, decorators, is_through_super, quoted
from ..analysis.tree import Tree
from .evidence import Evidence
from .finding import Finding
from .lint.flow import last_exit

PRINT_IS_NOT_RETURN = (
    "`print` only shows a value. `return` gives it to the code that called the function."
)


def nothing_returned(evidence: Evidence) -> Finding | None:
    failure = evidence.failure
    if evidence.is_wrong_value:
        is_none = failure.got is None and not isinstance(failure.expected, type)
    else:
        is_none = "NoneType" in str(evidence.error)
    if not is_none:
        return None
    for tree, function in evidence.functions:
        if any(
            syntax.function_at(*line) == syntax.function_at(*tree.line(function))
            for line in evidence.chain
        ):
            if found := _from_its_own_call(evidence, tree, function):
                return found
            continue  # it was still running, so it has returned nothing yet
        if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in tree.within(function)):
            continue
        if _owes_a_value(evidence, tree, function) and (found := _why(evidence, tree, function)):
            return found._replace(name=found.name or "nothing-returned")
    return None


def _from_its_own_call(evidence: Evidence, tree: Tree, function: ast.FunctionDef) -> Finding | None:
    statement = tree.statement_at(evidence.chain[0].number) or tree.root
    if statement not in tree.within(function):
        return None
    if function.name not in map(called, tree.header(statement)):
        return None
    for node in tree.find(ast.Return, function):
        if ast.unparse(node) in ("return", "return None") and evidence.has_run(tree, node):
            return Finding(
                f"This `return` gives None, and line {evidence.chain[0].number} then uses that "
                f"None as the result of a call of {function.name}. The simplest case must return "
                "the same kind of value as the other cases.",
                tree.line(node),
                name="nothing-returned",
            )
    if last_exit(function.body):
        return None
    return Finding(
        f"This line uses the result of a call of {function.name} itself, and that call gave None, "
        "because it ended without reaching a `return`. Every branch must return its answer.",
        tree.line(statement),
        name="nothing-returned",
    )


def has_the_answer(block: ast.AST, expected: object) -> bool:
    """Whether it has a `return` of the value that is wanted. Then the fault is in reaching that."""
    values = (node.value for node in ast.walk(block) if isinstance(node, ast.Return))
    return type(expected) is bool and any(getattr(v, "value", None) is expected for v in values)


def _owes_a_value(evidence: Evidence, tree: Tree, function: ast.FunctionDef) -> bool:
    """Whether the reference's gives one, or the student's own code uses the result."""
    if "setter" in decorators(function):
        return False
    reference = evidence.reference.get(tree.source.module)
    if reference:
        for twin in syntax.functions(reference):
            if twin.name == tree.name_of(function):
                return syntax.returns_a_value(twin.node)
    is_kept = re.search(rf"= *[\w.]*\b{function.name}\(", evidence.suite_text)
    if evidence.is_wrong_value and (is_kept or f"{function.name}(" in evidence.checked_line):
        return function.name != "__init__"
    is_used = re.search(rf"(=|return|\() *(self\.)?{function.name}\(", tree.source.text)
    is_passed_on = any(called(n) == function.name for n in tree.find(ast.Call, function))
    is_owed = is_used or is_passed_on or "property" in decorators(function)
    return bool(is_owed) and function.name != "__init__"


def _why(evidence: Evidence, tree: Tree, function: ast.FunctionDef) -> Finding | None:
    name = tree.name_of(function)
    ran = [node for node in tree.find(ast.stmt, function)[1:] if evidence.has_run(tree, node)]
    last = evidence.last_to_run(tree, function)
    if isinstance(last, ast.Return) and called(last.value) == "print":
        text = (
            "`print` only shows a value, and gives None. Return the value itself, without `print`."
        )
        return Finding(text, tree.line(last), name="print-for-return")
    if last is None or isinstance(last, ast.Raise) or (isinstance(last, ast.Return) and last.value):
        return None
    for node in ran:
        if isinstance(node, ast.Expr) and is_through_super(node.value):
            if called(node) == function.name:
                return Finding(
                    f"{name} calls its parent's {function.name} and drops the result, so its own "
                    "caller gets None. An override has to return what the parent's would.",
                    tree.line(node),
                    name="parent-result-dropped",
                )
    if called(last) == "print" and not tree.loop_around(last):
        text = f"{name} prints its answer, and does not return it. {PRINT_IS_NOT_RETURN}"
        return Finding(text, tree.line(last), name="print-for-return")
    changed = {name for name, _ in changes(tree, function)}
    if not syntax.returns_a_value(function):
        for use in tree.find(ast.Assign):
            if (
                called(use.value) == function.name
                and syntax.own_attribute(use.targets[0]) in changed
            ):
                return Finding(
                    f"{function.name} changes {quoted(use.targets[0])} by itself and returns None, "
                    "and this line then stores that None there. It only has to be called.",
                    tree.line(use),
                    name="none-from-changing-in-place",
                )
    if not syntax.returns_a_value(function):
        prints = [node for node in ran if called(node) == "print"]
        if prints:
            text = f"{name} prints its answer, and does not return it. {PRINT_IS_NOT_RETURN}"
            return Finding(text, tree.line(prints[-1]), name="print-for-return")
        return Finding(
            f"{name} has no `return` with a value, so its caller gets None. It should end by "
            "returning its answer.",
            tree.line(tree.find(ast.stmt, function)[-1]),
        )
    outer = [last, *(n for n in tree.ancestors(last) if isinstance(n, ast.For | ast.While))][-1]
    if not isinstance(outer, ast.If) and has_the_answer(outer, evidence.failure.expected):
        return None
    if isinstance(last, ast.If):
        return Finding(
            f"For this input {quoted(last.test)} is false, and no `return` comes after it, so "
            f"{name} gives None. This case needs its own answer.",
            tree.line(last),
            is_cause=False,
        )
    return Finding(
        f"For this input {name} ends after this line without reaching a `return`, so its caller "
        "gets None.",
        tree.line(last),
        is_cause=False,
    )
