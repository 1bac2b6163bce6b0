"""Where the values on a line come from."""

import ast

from ...analysis.syntax import is_stored, last_name, target_of
from ...analysis.tree import Tree, defined_by
from ..evidence import Suspect

DEPTH = 3


def origins(tree: Tree, node: ast.AST, suspects: list[Suspect]) -> set[ast.AST]:
    """The statements, among the suspects', that work out what `node` reads."""
    found: set[ast.AST] = set()
    latest = [(tree, node)]
    for _ in range(DEPTH):
        latest = [
            (suspect.tree, statement)
            for its_tree, reader in latest
            for suspect in suspects
            for statement in _suppliers(its_tree, reader, suspect)
            if statement not in found
        ]
        found.update(statement for _, statement in latest)
    return found - {tree.statement_of(node)}


def _suppliers(tree: Tree, reader: ast.AST, suspect: Suspect) -> list[ast.stmt]:
    parts = [part for part in tree.header(reader) if not is_stored(part)]
    attributes = {part.attr for part in parts if isinstance(part, ast.Attribute)}
    names = {part.id for part in parts if isinstance(part, ast.Name)}
    if isinstance(suspect.node, ast.ClassDef):
        return []
    statements = suspect.tree.find(ast.stmt, suspect.node)
    is_member = suspect.tree.around(suspect.node, ast.ClassDef)
    if (attributes if is_member else names).intersection(defined_by(suspect.tree, suspect.node)):
        return statements
    is_beside = tree.around(reader, ast.FunctionDef) is suspect.node
    return [
        statement
        for statement in statements
        if (target := target_of(statement) or getattr(statement, "target", None))
        and last_name(target) in (attributes if type(target) is ast.Attribute else names)
        and (is_beside or type(target) is ast.Attribute)
    ]
