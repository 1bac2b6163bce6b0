"""Puts a repair into words."""

import ast
import re

from ...analysis import syntax
from ...analysis.syntax import called, is_stored, last_name, quoted
from ..errors.words import kind as kind_of
from ..evidence import Evidence
from ..finding import THIS_CHECK, Finding
from ..relations import wanted_in_text
from ..watching import values_of
from .kinds import BY_HAND, RENAMING, VAGUE, WORDS
from .name_edits import TIDYING
from .ranking import Candidate
from .site import Change, Site

# Kinds whose words say that something is wrong, and not what would be right.
SHOWN_BY_VALUES = {
    "off-by-one",
    "wrong-brackets",
    "wrong-condition",
    "wrong-operator",
    "wrong-order",
    "wrong-position",
    "wrong-range",
    "wrong-value",
}


def _differing(node: ast.AST, replacement: str) -> tuple[ast.AST, ast.AST | None]:
    """The smallest part of the student's code that a replacement changes, and what it becomes."""
    body = syntax.parse(replacement.strip()).body
    other: ast.AST | None = body[0] if body else None
    if isinstance(other, ast.Expr) and isinstance(node, ast.expr):
        other = other.value
    while other is not None and type(node) is type(other) and last_name(node) == last_name(other):
        mine, theirs = (list(ast.iter_child_nodes(each)) for each in (node, other))
        pairs = [(a, b) for a, b in zip(mine, theirs, strict=False) if ast.dump(a) != ast.dump(b)]
        if len(mine) != len(theirs) or len(pairs) != 1 or not isinstance(pairs[0][0], ast.expr):
            break
        node, other = pairs[0]
    return node, other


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
    has_an_answer = evidence.is_wrong_value and evidence.failure.got is not None
    if change.kind == "return-is-missing" and has_an_answer and site.tree.loop_around(change.node):
        topic = "returns the answer as soon as it is known, so the loop continues"
        change = change._replace(kind="step-is-missing", topic=topic)
    elif change.kind == "result-not-returned" and has_an_answer:
        change = change._replace(kind="result-not-stored")
    change = _more_exactly(change, site)
    code = _differing(change.node, change.text)[0] if change.kind in VAGUE else change.node
    kind = change.kind
    if kind in VAGUE and isinstance(code, ast.expr):
        kind = "wrong-value" if kind == "wrong-statement" else kind
        if re.search(rf"\b(int|str|list|tuple)\({re.escape(site.tree.text(code))}\)", change.text):
            kind = "wrong-kind-of-value"
        elif isinstance(code, ast.Call) and isinstance(site.tree.parent[code], ast.Expr):
            if f"{called(code)}(" not in change.text:
                kind, code = "wrong-function", code.func
    if kind == "wrong-kind-of-value" and change.text.startswith("list("):
        if isinstance(code, ast.expr) and not evidence.failure.timed_out:
            seen = values_of(evidence, site.tree, code, site.text(code), False)
            kind = "list-not-copied" if seen and re.match(r"\[|a list", seen[0].value) else kind
    words = WORDS[kind].format(code=quoted(code), topic=change.topic, place=change.place).strip()
    is_unnamed = kind == "argument-is-missing" and not change.topic
    if (kind in SHOWN_BY_VALUES or is_unnamed) and (values := _values(candidate, evidence, code)):
        words = f"{words.partition(BY_HAND)[0].rstrip()} {values}"
    text = f"{words} {_detail(kind, code, change, site)}".rstrip()
    return Finding(text, site.tree.line(change.node), name=kind)


def _more_exactly(change: Change, site: Site) -> Change:
    """Some words depend on the student's code, and not only on the kind of edit."""
    code = site.tree.text(site.node)
    if change.kind in ("wrong-value", "wrong-condition", "wrong-statement"):
        return change._replace(topic=_brought_in(site, change))
    if change.kind == "empty-or-none":
        return change._replace(topic=_about_emptiness(site.tree.text(change.node)))
    if change.kind == "wrong-operator" and isinstance(change.node, ast.BinOp):
        return change._replace(topic=f": look at the sign before {quoted(change.node.right)}")
    if change.kind == "assigns-for-adding":
        return change._replace(topic="take away from" if " -= " in change.text else "add to")
    if change.kind == "fixed-value" and change.topic.isidentifier():
        return change._replace(topic=f"`{change.topic}`")
    if change.kind == "text-or-number" and type(site.tree.parent[change.node]) is ast.BinOp:
        return change._replace(kind="wrong-kind-of-value")
    if change.kind == "text-or-number" and "range(" in site.tree.line(change.node).text:
        return change._replace(kind="wrong-kind-of-value")
    if change.kind == "wrong-text" and change.text.isdigit():
        return change._replace(kind="text-or-number")
    if change.kind == "wrong-text" and code.count(site.tree.text(change.node)) > 1:
        return change._replace(kind="wrong-value")  # the same spelling does no harm elsewhere
    if change.kind == "text-not-tidied" and change.text.endswith(".strip().lower()"):
        # The edit may repeat a step that the function takes already.
        if re.search(r"\.(lower|upper|casefold)\(\)", code):
            return change._replace(topic=TIDYING[".strip()"])
        if ".strip()" in code:
            return change._replace(topic=TIDYING[".lower()"])
    return change


def _brought_in(site: Site, change: Change) -> str:
    """One of the student's own names that the piece uses and their function, or line, does not."""
    known = {*site.variables, *site.module_names, *site.members.data, *site.members.methods}
    old = {*map(last_name, site.tree.within(site.node))}
    names = re.findall(r"\w+\b(?!=\d)", re.sub(r'"[^"{]*"', "", change.text))
    here = {*map(last_name, site.tree.within(change.node)), "self"}
    new = [name for name in names if name in known and name not in here]
    return next((name for name in new if name not in old), new[0] if len(set(new)) == 1 else "")


def _about_emptiness(test: str) -> str:
    if re.search(r"(is|not|=) None$", test):
        return "tests for None, and an empty value is not None. Test whether it is empty"
    if re.search("[=!]=", test):
        return "is not the right test for this value. None, 0 and an empty list are all different"
    return "treats an empty value in the same way as None. Test for None itself, with `is`"


def _values(candidate: Candidate, evidence: Evidence, named: ast.AST) -> str:
    """The first time in the check that the student's expression and the repair's disagree."""
    change, tree = candidate.change, candidate.site.tree
    parts = tree.find(ast.expr, tree.statement_of(change.node))
    if change.kind == "wrong-statement" and isinstance(named, ast.expr):
        start, end = tree.span(named)
        text = ast.unparse(_differing(change.node, change.text)[1] or named)
        change = change._replace(start=start, end=end, text=text)
    whole = next((n for n in parts if tree.span(n) == (change.start, change.end)), None)
    if whole is None or is_stored(whole) or tree.around(whole, ast.JoinedStr):
        return ""
    old: ast.AST = whole
    new = None
    if named in tree.within(whole) and named is not whole:
        old, new = _differing(whole, change.text)
    code = ast.unparse(new) if new else change.text
    if whole in tree.within(named) and named is not whole and isinstance(named, ast.expr):
        (start, end), text = tree.span(named), tree.source.text
        old, code = named, text[start : change.start] + change.text + text[change.end : end]
    is_a_number = type(getattr(old, "value", None)) is int  # that would be the answer itself
    if not isinstance(old, ast.expr) or is_a_number or evidence.failure.timed_out:
        return ""
    outer = tree.parent[old]
    is_a_test = getattr(outer, "test", None) is old or isinstance(outer, ast.BoolOp)
    seen = (values_of(evidence, tree, old, each, is_a_test) for each in (tree.text(old), code))
    for got, right in zip(*seen, strict=False):
        if "generator" in got.value + right.value:
            return ""  # its items are not known, so they may be the same
        if got.value != right.value:
            when = f"When {got.when}," if got.when else THIS_CHECK
            subject = "it" if old is named else quoted(old)
            return f"{when} {subject} gives {got.value}, and it should give {right.value}."
    return ""


def _detail(kind: str, code: ast.AST, change: Change, site: Site) -> str:
    """One more sentence on what the edit does, which names one thing at most."""
    old = site.tree.source.text[change.start : change.end]
    before = re.findall(r"\w+", old)
    new = list(dict.fromkeys(w for w in re.findall(r"\w+", change.text) if w not in before))
    if old[:1] in ("'", '"') and old[1:-1] in (change.text.strip("()"), *site.module_names):
        return "With quotes, it is a text. Write it without them."
    if kind in (*RENAMING, "wrong-target", "object-for-attribute"):
        names = [word for word in new if word != "self" and word.isidentifier()]
        if len(names) == 1 and names[0] != change.topic:
            own = f"self.{names[0]}"
            return f"Did you mean `{own if own in change.text else names[0]}`?"
    if kind in ("wrong-kind-of-value", "text-or-number"):
        made = re.match(r"\(?(int|str|list|tuple|bool|[A-Z]\w+)\(", change.text)
        made_by_brackets = {"[": "list", "(": "tuple"}.get(change.text[0]) if old[0] in "[(" else ""
        if name := made[1] if made else made_by_brackets:
            return f"It should be {kind_of(name)}."
        if kind == "text-or-number":
            return "Text is never equal to a number, even if it is all digits."
    if kind == "wrong-number" and re.fullmatch(r"-?\d+ -?\d+", f"{old} {change.text}"):
        return f"It is too {'small' if int(old) < int(change.text) else 'big'}."
    if kind == "argument-is-missing" and change.topic:
        own = f"self.{change.topic}"
        is_own = own in change.text and f"{change.topic}=" not in change.text
        return f"The missing one is `{own if is_own else change.topic}`."
    if kind == "text-leaves-out":
        used = set(map(last_name, ast.walk(syntax.parse(change.text))))
        known = {*site.variables, *site.members.data, *site.members.methods} & used
        return next((f"It needs `{name}`." for name in new if name in known), "")
    if kind == "wrong-decorator" and change.text.startswith("@"):
        return f"It needs `{change.text.split()[0]}`."
    if kind == "step-too-many" and called(code):
        return f"Leave out the call of `{called(code)}`, and use the value as it is."
    if change.topic and change.kind in VAGUE:
        return f"It needs `{change.topic}`."
    if kind in ("wrong-value", "wrong-condition") and (name := _dropped(code, change.text)):
        if name != site.tree.text(code) and name in (*site.variables, *site.own.data):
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
