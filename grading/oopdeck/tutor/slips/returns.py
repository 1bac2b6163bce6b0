"""Slips in handing a value back."""

import ast
import re

from ...submission import syntax
from ...submission.syntax import Function
from .evidence import Evidence, Finding

MUST_RETURN = {"__str__", "__repr__", "__eq__", "__hash__", "__len__"}
PRINT_IS_NOT_RETURN = (
    "print only shows a value to a person; return hands it to the code that asked."
)


def nothing_returned(evidence: Evidence) -> Finding:
    used = _whose_value_was_used(evidence)
    return _ends_in_print(evidence, used) or (
        _gave_none(evidence, used) if evidence.involves_none else _printed_in_a_branch(evidence)
    )


def _is_print(node: ast.AST) -> bool:
    call = node.value if isinstance(node, ast.Expr) else None
    return isinstance(call, ast.Call) and ast.unparse(call.func) == "print"


def _ends_in_print(evidence: Evidence, used: list[Function]) -> Finding:
    for function in evidence.executed:
        node = function.node
        is_declared = node.returns is not None and ast.unparse(node.returns) != "None"
        owes_a_value = (
            is_declared
            or node.name in MUST_RETURN
            or "property" in map(ast.unparse, node.decorator_list)
        )
        if _is_print(node.body[-1]) and (owes_a_value or function in used):
            text = f"{function.name} prints its answer. {PRINT_IS_NOT_RETURN}"
            return text, function.where(node.body[-1])
    return None


def _gave_none(evidence: Evidence, used: list[Function]) -> Finding:
    for function in used:
        if syntax.returns_a_value(function.node):
            continue
        if any(map(_is_print, ast.walk(function.node))):
            return (
                f"{function.name} prints, and returns nothing. {PRINT_IS_NOT_RETURN}",
                function.where(),
            )
        return (
            f"{function.name} has no return with a value, so its caller gets None. What should "
            "it hand back?",
            function.where(),
        )
    for function in used if evidence.is_wrong_value else []:
        if not isinstance(function.node.body[-1], ast.Return | ast.Raise):
            return (
                f"In this case {function.name} reaches its end without a return, so its caller "
                "gets None. Follow the case through by hand: is a branch missing, or does one "
                "print its answer where it should return it?",
                function.where(),
            )
    return None


def _printed_in_a_branch(evidence: Evidence) -> Finding:
    """The right answer was printed, and then the function ran on to a wrong one."""
    failure = evidence.failure
    if not evidence.is_wrong_value or failure.printed.split()[-1:] != [str(failure.expected)]:
        return None
    for function, node in evidence.executed_nodes():
        if isinstance(node, ast.If) and function.name == failure.about and _is_print(node.body[-1]):
            text = f"This branch prints its answer, and the function runs on. {PRINT_IS_NOT_RETURN}"
            return text, function.where(node.body[-1])
    return None


def _whose_value_was_used(evidence: Evidence) -> list[Function]:
    """The functions that ran and whose value was used, by the check or by the student's code."""
    if not evidence.involves_none:
        return []
    lines = [evidence.failing_line]
    for function, node in evidence.executed_nodes():
        if isinstance(node, ast.Assign | ast.Return) and node.value:
            lines.append(ast.unparse(node.value))
        elif isinstance(node, ast.Call) and function == evidence.raiser:
            lines += map(ast.unparse, node.args)
    used = set(re.findall(r"\w+", " ".join(lines)))
    used |= {f"__{name}__" for name in used if name != "init"}
    return [f for f in evidence.executed if f.node.name in used and f.node.name != "__init__"]
