"""A None that came of a function that hands nothing back."""

import ast
import re

from ..analysis import syntax
from ..analysis.effects import changes
from ..analysis.syntax import called, decorators, is_through_super, quoted
from ..analysis.tree import Tree
from .evidence import Evidence
from .finding import Finding

PRINT_IS_NOT_RETURN = (
    "print only shows a value to a person; return hands it to the code that asked."
)


def nothing_returned(evidence: Evidence) -> Finding | None:
    failure = evidence.failure
    if evidence.is_wrong_value:
        is_none = failure.got is None and not isinstance(failure.expected, type)
    else:
        is_none = "NoneType" in str(evidence.error)
    for tree, function in evidence.functions if is_none else ():
        if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in tree.within(function)):
            continue
        if _owes_a_value(evidence, tree, function) and (found := _why(evidence, tree, function)):
            return found._replace(name=found.name or "nothing-returned")
    return None


def _owes_a_value(evidence: Evidence, tree: Tree, function: ast.FunctionDef) -> bool:
    """Whether the reference's gives one, or the student's own code uses the result."""
    reference = evidence.reference.get(tree.source.module)
    for twin in syntax.functions(reference) if reference else ():
        if twin.name == tree.name_of(function):
            return syntax.returns_a_value(twin.node)
    is_used = re.search(rf"(=|return|\() *(self\.)?{function.name}\(", tree.source.text)
    is_passed_on = any(called(n) == function.name for n in tree.find(ast.Call, function))
    is_owed = is_used or is_passed_on or "property" in decorators(function)
    return bool(is_owed) and function.name != "__init__"


def _why(evidence: Evidence, tree: Tree, function: ast.FunctionDef) -> Finding | None:
    name = tree.name_of(function)
    ran = [node for node in tree.find(ast.stmt, function)[1:] if evidence.has_run(tree, node)]
    last = evidence.last_to_run(tree, function)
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
    for node in tree.find(ast.Expr, last) if type(last) is not ast.If else ():
        if called(node) == "print":
            return Finding(f"{name} prints its answer. {PRINT_IS_NOT_RETURN}", tree.line(node))
    changed = {name for name, _ in changes(tree, function)}
    for use in tree.find(ast.Assign) if not syntax.returns_a_value(function) else ():
        if called(use.value) == function.name and syntax.own_attribute(use.targets[0]) in changed:
            return Finding(
                f"{function.name} changes {quoted(use.targets[0])} by itself and returns None, and "
                "this line then stores that None there. It only has to be called.",
                tree.line(use),
                name="none-from-changing-in-place",
            )
    if not syntax.returns_a_value(function):
        return Finding(
            f"{name} ends here with no return of a value, so its caller gets None. What should it "
            "hand back?",
            tree.line(function.body[-1]),
        )
    return Finding(
        f"In this case {name} ends without returning a value, so its caller gets None. Follow the "
        "case through by hand: which return should it reach?",
        tree.line(last),
        is_cause=False,
    )
