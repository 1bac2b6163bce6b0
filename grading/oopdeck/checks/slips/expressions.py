"""Expressions that are valid Python, and do not mean what they seem to."""

import ast
import re

from .evidence import Evidence, Finding


def none_from_changing_in_place(evidence: Evidence) -> Finding:
    if not (evidence.is_wrong_value or evidence.involves_none):
        return None
    for function, node in evidence.executed_nodes():
        if isinstance(node, ast.Assign | ast.Return) and isinstance(node.value, ast.Call):
            called = ast.unparse(node.value.func)
            if re.search(r"\.(sort|reverse|append|extend|remove)$|^(random\.)?shuffle$", called):
                if not re.fullmatch(r"self\.\w+", called):
                    return (
                        f"{called.rpartition('.')[2]}() changes the list where it is and returns "
                        "None, and this line uses that None. Let the call stand on its own line.",
                        function.where(node),
                    )
    return None


def or_with_a_bare_value(evidence: Evidence) -> Finding:
    for function, node in evidence.executed_nodes():
        if not (isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or)):
            continue
        last = node.values[-1]
        if (
            isinstance(node.values[0], ast.Compare)
            and isinstance(last, ast.Constant)
            and last.value
        ):
            return (
                f"Each side of `or` is a test of its own, and {ast.unparse(last)} alone is always "
                "true. Compare on both sides, or ask whether the value is `in` a tuple.",
                function.where(node),
            )
    return None


def bitwise_for_logical(evidence: Evidence) -> Finding:
    for function, node in evidence.executed_nodes():
        if not isinstance(node, ast.Compare) or len(node.ops) < 2:
            continue
        for part in node.comparators:
            if isinstance(part, ast.BinOp) and isinstance(part.op, ast.BitAnd | ast.BitOr):
                sign, word = ("&", "and") if isinstance(part.op, ast.BitAnd) else ("|", "or")
                return (
                    f"{sign} works on the bits of two numbers, and does so before anything is "
                    f"compared. To join two tests, Python uses the word `{word}`.",
                    function.where(node),
                )
    return None


def error_not_raised(evidence: Evidence) -> Finding:
    for function, node in evidence.executed_nodes():
        if isinstance(node, ast.Expr | ast.Return) and node.value:
            if found := re.match(r"([A-Z]\w*Error)(\(|$)", ast.unparse(node.value)):
                return (
                    f"This line makes a {found[1]} but does not raise it, so nothing is stopped. "
                    "An exception takes effect only with `raise`.",
                    function.where(node),
                )
    return None
