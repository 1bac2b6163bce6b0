"""The second layer: code that cannot do what it seems to.

It reads only the syntax, and needs no stage and no check, so it serves for a notebook's cell too.
"""

import ast
from collections.abc import Iterable

from ...submission.model import Source
from ..finding import Finding
from ..tree import Tree, tree_of
from . import conditions, flow, results, sharing, unused_names
from .scope import Program, Scope

__all__ = ["Program", "find_futile", "futile_in"]

RULES = *unused_names.RULES, *flow.RULES, *results.RULES, *conditions.RULES, *sharing.RULES


def futile_in(program: Program, tree: Tree, node: ast.AST) -> list[Finding]:
    """In one function or statement; or in a class, apart from what its methods' bodies hold."""
    if node not in program.findings:
        scope = Scope(program, tree, node)
        program.findings[node] = [each.named_after(rule) for rule in RULES for each in rule(scope)]
    return program.findings[node]


def find_futile(source: Source, others: Iterable[Source] = ()) -> list[Finding]:
    """In a whole file or cell, the surest first. `others` hold the classes that it uses."""
    tree, program = tree_of(source), Program([*others, source])
    parts = [
        *tree.root.body,
        *(n for c in tree.root.body if type(c) is ast.ClassDef for n in c.body),
    ]
    found = [finding for node in parts for finding in futile_in(program, tree, node)]
    return sorted(found, key=lambda finding: not finding.is_cause)
