"""Remarks on habits that work, and that beginners are better without. They cost no point."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from .syntax import parse, quoted

if TYPE_CHECKING:
    from ..submission import Source

LONGEST_CHAIN = 7
# Walking the tree is the costly part, and most files hold nothing that is looked for.
COMPARES_WITH_A_BOOLEAN = re.compile(r"[=!]= *(True|False)\b")
COMPARING_BRANCH = re.compile(r"if .*==")


def style_remarks(source: Source) -> Iterator[tuple[int, str]]:
    """At most one of each kind in a file, with its line."""
    rules = []
    if COMPARES_WITH_A_BOOLEAN.search(source.text):
        rules.append(_compared_with_a_boolean)
    if len(COMPARING_BRANCH.findall(source.text)) > LONGEST_CHAIN:
        rules.append(_long_chain)
    for rule in rules:
        if found := [each for node in ast.walk(parse(source.text)) if (each := rule(node))]:
            yield min(found)


def _compared_with_a_boolean(node: ast.AST) -> tuple[int, str] | None:
    if not isinstance(node, ast.Compare) or not isinstance(node.ops[0], ast.Eq | ast.NotEq):
        return None
    value = getattr(node.comparators[0], "value", None)
    if not isinstance(value, bool):
        return None
    is_true = value == isinstance(node.ops[0], ast.Eq)
    shorter = node.left if is_true else ast.UnaryOp(ast.Not(), node.left)
    return node.lineno, f"You do not need to compare with {value}. {quoted(shorter)} is enough."


def _long_chain(node: ast.AST) -> tuple[int, str] | None:
    body = getattr(node, "body", None)
    if not isinstance(body, list):
        return None
    branches = [branch for statement in body for branch in _with_its_elifs(statement)]
    for subject, group in groupby(branches, _looked_up):
        chain = list(group)
        if subject and len(chain) > LONGEST_CHAIN:
            return chain[0].lineno, (
                f"These {len(chain)} branches each compare `{subject}` with one value, and give "
                "one answer. A dictionary can hold the same pairs, and is shorter to read."
            )
    return None


def _with_its_elifs(statement: ast.stmt) -> list[ast.stmt]:
    chain = [statement]
    while isinstance(last := chain[-1], ast.If) and len(last.orelse) == 1:
        chain.append(last.orelse[0])
    return chain


def _looked_up(branch: ast.stmt) -> str:
    """Gives "x" for `if x == 1: return 2`, and for a branch that assigns a literal."""
    if not isinstance(branch, ast.If) or not isinstance(test := branch.test, ast.Compare):
        return ""
    is_equality = isinstance(test.ops[0], ast.Eq) and isinstance(test.comparators[0], ast.Constant)
    gives_a_literal = isinstance(getattr(branch.body[0], "value", None), ast.Constant)
    return ast.unparse(test.left) if is_equality and gives_a_literal and not branch.body[1:] else ""
