"""Puts a repair into words."""

import ast
import re

from ...analysis import syntax
from ...analysis.syntax import called, last_name, quoted
from ..errors.words import kind as kind_of
from ..evidence import Evidence
from ..finding import Finding
from ..relations import wanted_in_text
from .kinds import RENAMING, VAGUE, WORDS
from .ranking import Candidate
from .site import Change, Site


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
    words = WORDS[kind].format(code=quoted(code), topic=change.topic, place=change.place).strip()
    detail = _detail(kind, code, change, site)
    return Finding(f"{words} {detail}".strip(), site.tree.line(change.node), name=kind)


def _detail(kind: str, code: ast.AST, change: Change, site: Site) -> str:
    """One more sentence on what the edit does, which names one thing at most."""
    old = site.tree.source.text[change.start : change.end]
    before = re.findall(r"\w+", old)
    new = list(dict.fromkeys(w for w in re.findall(r"\w+", change.text) if w not in before))
    if kind in (*RENAMING, "wrong-target", "object-for-attribute"):
        names = [word for word in new if word != "self" and word.isidentifier()]
        if len(names) == 1 and names[0] != change.topic:
            own = f"self.{names[0]}"
            return f"Did you mean `{own if own in change.text else names[0]}`?"
    if kind == "wrong-kind-of-value":
        made = re.match(r"\(?(int|str|list|tuple|bool)\(", change.text)
        made_by_brackets = {"[": "list", "(": "tuple"}.get(change.text[0]) if old[0] in "[(" else ""
        if name := made[1] if made else made_by_brackets:
            return f"It should be {kind_of(name)}."
    if kind == "wrong-number" and re.fullmatch(r"-?\d+ -?\d+", f"{old} {change.text}"):
        return f"It is too {'small' if int(old) < int(change.text) else 'big'}."
    if kind == "argument-is-missing" and change.topic:
        return f"Nothing gives it `{change.topic}`."
    if change.topic and change.kind in VAGUE:
        return f"It does not use `{change.topic}`."
    if kind in ("wrong-value", "wrong-condition") and (name := _dropped(code, change.text)):
        return f"It should not depend on `{name}`."
    return ""


def told_of(node: ast.AST, site: Site) -> Finding:
    """Of a test or a step that the reference's can take the place of."""
    kind = "wrong-statement" if isinstance(node, ast.stmt) else "wrong-condition"
    words = WORDS[kind].format(code=quoted(node))
    used = set(map(last_name, site.tree.within(node)))
    for helper in site.tree.find(ast.FunctionDef):
        if helper.name in used and helper.name in site.helpers:
            words += f" It relies on {helper.name}, on line {helper.lineno}: read that too."
    return Finding(words, site.tree.line(node), is_cause=False, name=kind)
