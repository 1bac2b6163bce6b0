"""Follows the wrong value of an attribute, or a text, back to the line that made it."""

import ast
import re
from typing import NamedTuple

from ..analysis import syntax
from ..analysis.effects import changes
from ..analysis.tree import Line, Tree, tree_of
from .errors.words import describe, kind
from .evidence import Evidence
from .finding import Finding
from .relations import wanted_in_text
from .repair.origins import origins

PLAIN_KINDS = list, tuple, set, dict, str


class Origin(NamedTuple):
    name: str  # of the attribute that the check read
    tree: Tree
    store: ast.AST  # the last to run
    is_the_only: bool

    @property
    def line(self) -> Line:
        return self.tree.line(self.store)

    def __str__(self) -> str:
        return f"`{self.name}` was last set on {self.line.seen_from(None)}."


def origin_of(evidence: Evidence) -> Origin | None:
    name, stores = _stores(evidence)
    ran = [(tree, node) for tree, node in stores if evidence.has_run(tree, node)]
    if not ran:
        return None
    return Origin(name, *max(ran, key=lambda store: evidence.when(*store)), len(stores) == 1)


def attribute_followed(evidence: Evidence, origin: Origin) -> Finding | None:
    name, tree, last, is_the_only = origin
    got, expected = evidence.failure.got, evidence.failure.expected
    statement = tree.statement_of(last)
    if type(got) in PLAIN_KINDS and type(expected) in (list, tuple, int):
        # A line that only keeps what it was given is not where the value was made.
        is_made_here = isinstance(statement, ast.Assign) and type(statement.value) is not ast.Name
        if type(got) is not type(expected) and is_made_here:
            needed = kind(type(expected).__name__)
            text = f"This line makes `{name}` {describe(got)}. It must be {needed}."
            return Finding(text, tree.line(last), is_cause=False, name="wrong-kind-of-value")
    is_a_copy = "not the same one" in getattr(evidence.error, "got_text", "")
    function = tree.around(last, ast.FunctionDef) or statement
    sources = origins(tree, statement, evidence.suspects) if is_a_copy else ()
    makers = [n for n in tree.find(ast.Assign, function) if n is statement or n in sources]
    if is_a_copy and (maker := next((n for n in makers if tree.find(ast.Call, n)), None)):
        text = f"This line makes a new object for `{name}`, which only looks like the right one. "
        text += "Keep the object that was given, and do not copy it."
        return Finding(text, tree.line(maker), is_cause=False, name="works-on-a-copy")
    if is_the_only and (source := _changing_source(evidence, tree, last)):
        return Finding(
            f"`{name}` is calculated only once, here, when the object is made. `{source}` changes "
            f"later, and `{name}` keeps its old value. Calculate it each time it is read, in a "
            "method marked `@property`.",
            tree.line(last),
            name="calculated-only-once",
        )
    return None


def _stores(evidence: Evidence) -> tuple[str, list[tuple[Tree, ast.AST]]]:
    """The attribute that the check read, and where this stage's code changes it."""
    read = re.match(r"\s*expect\([\w.]+\.(\w+),", evidence.checked_line)
    if not read or not evidence.is_wrong_value:
        return "", []
    name, trees = read[1], [tree_of(source) for source in evidence.own]
    kept_as = name
    for function in (each for tree in trees for each in tree.find(ast.FunctionDef)):
        if function.name == name and "setter" not in syntax.decorators(function):
            body = syntax.code_of(function)
            value = body[0].value if body and isinstance(body[0], ast.Return) else None
            kept_as = syntax.own_attribute(value) or "" if value else ""
    stores = ((tree, each) for tree in trees for each in changes(tree, tree.root))
    return name, [(tree, node) for tree, (changed, node) in stores if changed == kept_as]


def _changing_source(evidence: Evidence, tree: Tree, store: ast.AST) -> str:
    """What a value that the constructor calculates depends on, if a later line has changed it."""
    function, value = (
        tree.around(store, ast.FunctionDef),
        getattr(tree.parent[store], "value", None),
    )
    if not function or function.name != "__init__":
        return ""
    if not isinstance(value, ast.Compare | ast.BinOp | ast.BoolOp | ast.UnaryOp):
        return ""
    used = {syntax.last_name(node).lstrip("_") for node in tree.within(value)}
    for kept in tree.find(ast.Assign, function):  # a parameter may be kept under another name
        if isinstance(kept.value, ast.Name) and kept.value.id in used:
            used.add(syntax.last_name(kept.targets[0]).lstrip("_"))
    for name, node in changes(tree, tree.root):
        is_later = tree.around(node, ast.FunctionDef) is not function and evidence.has_run(
            tree, node
        )
        if is_later and name.lstrip("_") in used:
            return name
    return ""


def text_left_out(evidence: Evidence) -> Finding | None:
    """For a check that looks for something in a text. The line is marked only if it made that."""
    wanted, got = wanted_in_text(evidence.failure.expected), evidence.failure.got
    if not wanted:
        return None
    for tree in map(tree_of, evidence.own if type(got) is str else ()):
        for node in (*tree.find(ast.Return), *tree.find(ast.Raise)):
            values = [each.value for each in tree.find(ast.Constant, node)]
            words = [each for each in values if isinstance(each, str) and len(each) > 3]
            if any(each in got for each in words if each not in wanted):
                text = f"The text that this line makes must include {wanted}, and it does not."
                return Finding(text, tree.line(node), name="text-leaves-out")
    return Finding(
        f"The text that your code gives at this point leaves out {wanted}. Either no line shows "
        "that, or the line that should show it uses another value.",
        is_cause=False,
        name="text-leaves-out",
    )
