"""Finds the code that a student has written for a task, by the names that its rubric gives."""

import ast
from collections.abc import Sequence

from ...analysis import syntax
from ...course import Task
from ...submission.model import Source
from .normal_form import bound_name, shared_normal_form


def is_a_stub(task: Task, files: Sequence[Source]) -> bool:
    """Whether its functions and classes are there, with no work in them."""
    code = _code_of(task, files)
    return bool(code) and all(map(_is_empty, code))


def is_begun(task: Task, files: Sequence[Source]) -> bool:
    """Whether there is any work of the student's to mark. Not if its file cannot be read."""
    return not all(map(_is_empty, _code_of(task, files)))


def uses(task: Task, other: Task, files: Sequence[Source]) -> bool:
    """Whether the code for one task names something that another writes."""
    names = {syntax.last_name(n) for node in _code_of(task, files) for n in ast.walk(node)}
    return any(name.rpartition(".")[2] in names - {"__init__"} for name in other.writes)


def _code_of(task: Task, files: Sequence[Source]) -> list[ast.stmt]:
    top = [node for file in files if not file.fault for node in shared_normal_form(file.text).body]
    code: list[ast.stmt] = []
    classes: list[ast.stmt] = []
    for name in task.writes:
        outer, _, member = name.partition(".")
        for node in (node for node in top if bound_name(node) == outer):
            if member and isinstance(node, ast.ClassDef):
                code += [each for each in node.body if bound_name(each) == member]
                classes.append(node)
            else:
                code.append(node)
    return code or classes  # a decorator or an attribute may do the work of a method


def _is_empty(node: ast.stmt) -> bool:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return all(map(_is_empty, node.body))
    if isinstance(node, ast.Raise):
        return syntax.last_name(node.exc) == "NotImplementedError"
    if isinstance(node, ast.Return):
        return node.value is None or getattr(node.value, "value", 0) is None
    return isinstance(node, ast.Pass)
