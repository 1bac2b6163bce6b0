"""Work that has been done, and is not where Python looks for it."""

import ast
import re

from ..analysis import syntax
from ..analysis.syntax import is_idle
from ..analysis.tree import Line, defined_by, tree_of
from ..analysis.words import bare, lookalike
from ..checks.signals import Missing
from .evidence import Evidence
from .finding import Finding
from .lint import lint

# What explains a name that is not there, or a skeleton's marker that is still reached.
ABOUT_DEFINITIONS = {
    "misspelt-special-method",
    "misnamed-override",
    "method-outside-its-class",
    "defined-twice",
}


def behind_a_marker(evidence: Evidence) -> Finding | None:
    """For a check that reached a skeleton's `raise`."""
    if not evidence.chain:
        return None
    line = evidence.chain[0]
    tree = tree_of(line.source)
    function = tree.around(tree.statement_at(line.number) or tree.root, ast.FunctionDef)
    if function is None:
        return None
    for node in filter(None, [function, tree.around(function, ast.ClassDef)]):
        for found in lint(evidence.program, tree, node):
            if found.name in ABOUT_DEFINITIONS and function.name in found.text:
                return found
    for other in syntax.functions(line.source):
        name = other.node.name
        if name != function.name and name[0] != "_" and bare(name) == bare(function.name):
            return _renamed(function.name, name, tree.line(other.node))
    if sum(not is_idle(node) for node in function.body) > 1:
        return Finding(
            f"You have begun {tree.name_of(function)}, but its `raise NotImplementedError` "
            "line is still there, and stops it. Delete that line.",
            name="marker-left-in",
        )
    return None


def under_another_name(evidence: Evidence, error: Missing) -> Finding | None:
    tree = tree_of(evidence.code.sources[error.module])
    places = {name: node for node in tree.root.body for name in defined_by(tree, node)}
    written = lookalike(error.name, places)
    if written:
        return _renamed(error.name, written, tree.line(places[written]))
    nested = [n for n in tree.nodes if error.name in defined_by(tree, n)]
    if nested:
        text = f"`{error.name}` is indented, so other code cannot find it. Remove the indentation."
        return Finding(text, tree.line(nested[0]), name="indented-too-far")
    return Finding(
        f"The task asks for `{error.name}`, and nothing in this file has that name. Write it, or "
        "give that name to the code that does its job.",
        name="not-defined",
    )


def _renamed(wanted: str, written: str, line: Line | None) -> Finding:
    return Finding(
        f"The name that is needed is {wanted}, but the code has {written}. Python matches names "
        "exactly, capitals and underscores included.",
        line,
        name="misnamed-member",
    )


def damaged_characters(evidence: Evidence) -> Finding | None:
    """An editor that saves in the wrong encoding turns each symbol into `?`, or into three."""
    damage = r"""(["']\?["'].*?){4}|["']\?{4}["']|["']â™"""
    for source in (each for each in evidence.own if "?" in each.text or "â™" in each.text):
        found = re.search(damage, source.text, re.DOTALL)
        if found and not re.search("[\u2600-\u26ff]", source.text):
            return Finding(
                "Saving this file turned its special characters, such as the suits, into ? or â™. "
                "Set your editor's encoding to UTF-8, then paste them in again from the README.",
                Line(source, source.text.count("\n", 0, found.start()) + 1),
                name="damaged-characters",
            )
    return None
