"""The second layer: code that cannot do what it seems to.

It reads only the syntax, and needs no stage and no check, so it serves for a notebook's cell too.
"""

import ast
from collections.abc import Iterable
from functools import lru_cache

from ...analysis.program import Program
from ...analysis.tree import Tree, tree_of
from ...submission.model import Source
from ..finding import Finding
from . import conditions, flow, misreadings, results, sharing, unused_names
from .scope import Scope

__all__ = ["lint_file", "lint"]

MODULES = unused_names, flow, results, conditions, sharing, misreadings
RULES = [rule for module in MODULES for rule in module.RULES]


@lru_cache(maxsize=256)  # many checks fail in one function
def lint(program: Program, tree: Tree, node: ast.AST) -> list[Finding]:
    """In one function or statement; or in a class, apart from what its methods' bodies hold."""
    scope = Scope(program, tree, node)
    return [each.named_after(rule) for rule in RULES for each in rule(scope)]


def lint_file(source: Source, others: Iterable[Source] = ()) -> list[Finding]:
    """In a whole file or cell, the surest first. `others` hold the classes that it uses."""
    tree, program = tree_of(source), Program([*others, source])
    parts = [
        *tree.root.body,
        *(n for c in tree.root.body if type(c) is ast.ClassDef for n in c.body),
    ]
    found = [finding for node in parts for finding in lint(program, tree, node)]
    return sorted(found, key=lambda finding: not finding.is_cause)
