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
                        "None, and this line uses that None. Call it on a line of its own, on a "
                        "copy if the list must stay as it is.",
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
                    f"This line makes the {found[1]} but does not raise it, so nothing stops. "
                    "An exception takes effect only with `raise`.",
                    function.where(node),
                )
    return None


def stray_comma(evidence: Evidence) -> Finding:
    for function, node in evidence.executed_nodes():
        value = node.value if isinstance(node, ast.Assign | ast.Return) else None
        if isinstance(value, ast.Tuple) and len(value.elts) == 1:
            if (ast.get_source_segment(function.source.text, value) or "").endswith(","):
                return (
                    "The comma at the end of this line wraps the value in a tuple. Delete it.",
                    function.where(node),
                )
    return None


def return_inside_a_loop(evidence: Evidence) -> Finding:
    for function, node in evidence.executed_nodes():
        if isinstance(node, ast.For | ast.While) and isinstance(node.body[-1], ast.Return):
            if not any(isinstance(part, ast.Continue | ast.Break) for part in ast.walk(node)):
                return (
                    "This return is inside the loop, and ends it on the first pass. If it belongs "
                    "after the loop, indent it less.",
                    function.where(node.body[-1]),
                )
    return None


def frozen_object_changed(evidence: Evidence) -> Finding:
    if not evidence.frames or not evidence.error_text.startswith("FrozenInstanceError"):
        return None
    return (
        "This object is frozen: once made, it cannot be changed. Make a new one with the values "
        "that you want.",
        None,
    )
