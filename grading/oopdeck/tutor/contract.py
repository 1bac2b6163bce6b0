"""Misconceptions that any stage's checks can reveal: an error that was owed, and did not come."""

import ast
import re

from ..submission import syntax
from .evidence import Evidence
from .finding import Finding
from .tree import Tree, decorators, is_stored, last_name, tree_of


def broken_promise(evidence: Evidence) -> Finding | None:
    for rule in writable_attribute, wrong_kind_of_exception:
        if found := rule(evidence):
            return found.named_after(rule)
    return None


def writable_attribute(evidence: Evidence) -> Finding | None:
    frame = evidence.failure.frames[-1][0] if evidence.failure.frames else None
    if frame is None or frame.f_code.co_name != "expect_read_only" or not evidence.is_wrong_value:
        return None
    owner, name = type(frame.f_locals["owner"]), frame.f_locals["name"]
    classes = [
        (tree, cls)
        for each in owner.__mro__
        for tree in map(tree_of, evidence.own)
        for cls in tree.find(ast.ClassDef)
        if cls.name == each.__name__
    ]
    found = (_lets_anyone_assign(tree, cls, name) for tree, cls in classes)
    return next(filter(None, found), None)


def _lets_anyone_assign(tree: Tree, cls: ast.ClassDef, name: str) -> Finding | None:
    start = f"Anyone can assign to {name}"
    for method in reversed(syntax.methods(cls)):
        if method.name == name and "setter" in decorators(method):
            text = (
                f"{start}, because it has a setter. A property with none refuses every assignment."
            )
            return Finding(text, tree.line(method.decorator_list[0]))
        if method.name == name and not method.decorator_list:
            text = f"{name} is an ordinary method. Only a @property is read without brackets."
            return Finding(text, tree.line(method), name="property-not-marked")
    for node in cls.body:
        if re.match(rf"{name} *= *property\(.*,", tree.text(node)):
            return Finding(f"{start}, because this property is given a setter.", tree.line(node))
    if "dataclass" in decorators(cls):
        text = f"{start}: a dataclass lets its fields be changed, unless it is told to be frozen."
        return Finding(text, tree.line(cls.decorator_list[0]))
    for store in tree.find(ast.Attribute, cls):
        if store.attr == name and is_stored(store):
            return Finding(
                f"{start}, because it is a plain attribute. Keep the value under a private name, "
                "and offer it through a @property that has no setter.",
                tree.line(store),
            )
    return None


def wrong_kind_of_exception(evidence: Evidence) -> Finding | None:
    expected, chain = evidence.failure.expected, evidence.chain
    if evidence.is_wrong_value or not isinstance(expected, type) or not chain:
        return None
    statement = tree_of(chain[0].source).statement_at(chain[0].number)
    raised = type(evidence.error).__name__
    is_raised = isinstance(statement, ast.Raise) and last_name(statement.exc) == raised
    if not is_raised and not isinstance(statement, ast.Assert):
        return None
    return Finding(
        f"This line raises {raised}, and the README asks for {expected.__name__}. Callers catch "
        "errors by their kind, so the kind is part of the promise.",
        chain[0],
    )
