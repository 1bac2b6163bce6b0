"""Puts a repair into words."""

import ast
import re

from ...analysis import syntax
from ...analysis.syntax import called, last_name, quoted
from ..evidence import Evidence
from ..finding import Finding
from ..relations import wanted_in_text
from .kinds import PROOF, VAGUE, WORDS
from .ranking import Candidate
from .site import Site


def _differing(node: ast.AST, replacement: str) -> ast.AST:
    """The smallest part of the student's code that a replacement changes."""
    body = syntax.parse(replacement).body
    other: ast.AST | None = body[0] if body else None
    if isinstance(other, ast.Expr) and isinstance(node, ast.expr):
        other = other.value
    while other is not None and type(node) is type(other):
        mine, theirs = (list(ast.iter_child_nodes(each)) for each in (node, other))
        pairs = [(a, b) for a, b in zip(mine, theirs, strict=False) if ast.dump(a) != ast.dump(b)]
        if len(mine) != len(theirs) or len(pairs) != 1 or not isinstance(pairs[0][0], ast.expr):
            break
        node, other = pairs[0]
    return node


def _dropped(code: ast.AST, replacement: str) -> str:
    """The one name that the student's code uses and the repair does without, if there is one."""
    called_names = {called(node) for node in ast.walk(code)}
    names = set(map(last_name, ast.walk(code))) - called_names - {"", "self"}
    gone = names - set(re.findall(r"\w+", replacement))
    return gone.pop() if len(gone) == 1 else ""


def told(candidate: Candidate, evidence: Evidence) -> Finding:
    change, site = candidate
    wanted = wanted_in_text(evidence.failure.expected)
    is_reworded = change.kind in VAGUE and re.match(r"""\(?(return )?f?["']""", change.text)
    if wanted and (change.kind == "text-leaves-out" or is_reworded):
        change = change._replace(kind="text-leaves-out", topic=wanted)
    code = _differing(change.node, change.text) if change.kind in VAGUE else change.node
    kind = change.kind
    if kind in VAGUE and isinstance(code, ast.expr):
        kind = "wrong-value" if kind == "wrong-statement" else kind
        if re.search(rf"\b(int|str|list|tuple)\({re.escape(site.tree.text(code))}\)", change.text):
            kind = "wrong-kind-of-value"
        elif isinstance(code, ast.Call) and isinstance(site.tree.parent[code], ast.Expr):
            if f"{called(code)}(" not in change.text:
                kind, code = "wrong-function", code.func
    words = WORDS[kind].format(code=quoted(code), topic=change.topic)
    if change.topic and change.kind in VAGUE:
        words += f" It makes no use of {change.topic}."
    elif kind in ("wrong-value", "wrong-condition") and (name := _dropped(code, change.text)):
        words += f" It should not depend on {name}."
    elif change.topic and change.kind == "argument-is-missing":
        words += f" So {change.topic.lstrip('_')} is never passed on."
    if isinstance(change.node, ast.Pass | ast.Continue):
        words = words.replace("just after this line", "here")
    return Finding(f"{words} {PROOF}", site.tree.line(change.node), name=kind)


def told_of(node: ast.AST, site: Site) -> Finding:
    """Of a test or a step that the reference's can take the place of."""
    kind = "wrong-statement" if isinstance(node, ast.stmt) else "wrong-condition"
    words = WORDS[kind].format(code=quoted(node))
    used = set(map(last_name, site.tree.within(node)))
    for helper in site.tree.find(ast.FunctionDef):
        if helper.name in used and helper.name in site.helpers:
            words += f" It relies on {helper.name}, on line {helper.lineno}: read that too."
    return Finding(words, site.tree.line(node), is_cause=False, name=kind)
