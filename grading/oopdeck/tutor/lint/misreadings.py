"""Code that Python reads in another way than its writer does."""

import ast

from ...analysis.syntax import is_stored, last_name, own_attribute, parameters, quoted
from .scope import Findings, Scope


def private_name_of_the_parent(scope: Scope) -> Findings:
    cls = scope.cls
    if not (cls and scope.function):
        return
    read = {own_attribute(n) for n in scope.tree.find(ast.Attribute, cls) if not is_stored(n)}
    for node in scope.find(ast.Attribute):
        name = own_attribute(node) or ""
        if name.startswith("__") and not name.endswith("__") and name not in read:
            if name in scope.program.members.of(cls.name, own=False).data:
                yield scope.say(
                    node,
                    f"A name that starts with two underscores belongs to one class. So this line "
                    f"makes a new `{name}` for {cls.name}, and the parent's `{name}` does not "
                    "change. Change the value through a method of the parent, or give the name "
                    "one underscore in both classes.",
                )


def remainder_taken_first(scope: Scope) -> Findings:
    for node in scope.find(ast.BinOp):
        match node:
            case ast.BinOp(left, ast.Add() | ast.Sub(), ast.BinOp(ast.Constant(1), ast.Mod())):
                before = ast.BinOp(left, node.op, ast.Constant(1))
                yield scope.say(
                    node,
                    "Python calculates `%` before `+` and `-`, so here it applies only to the 1. "
                    f"Put brackets around {quoted(before)}.",
                )


def key_takes_two_items(scope: Scope) -> Findings:
    for keyword in scope.find(ast.keyword):
        call = scope.tree.parent[keyword]
        if keyword.arg != "key" or last_name(call) not in ("sort", "sorted", "min", "max"):
            continue
        named = (f for f in scope.tree.find(ast.FunctionDef) if f.name == last_name(keyword.value))
        key = keyword.value if isinstance(keyword.value, ast.Lambda) else next(named, None)
        if key and len({*parameters(key)} - {"self", "cls"}) - len(key.args.defaults) == 2:
            yield scope.say(
                keyword.value,
                "This `key` takes two items, as if to compare them. Python gives a `key` one item "
                "at a time. It must return the value that is used to sort that item.",
            )


RULES = (
    private_name_of_the_parent,
    remainder_taken_first,
    key_takes_two_items,
)
