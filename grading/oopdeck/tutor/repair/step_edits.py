"""Edits that take a whole step from the reference, in place of a line or beside one."""

import ast
import re

from ...analysis.syntax import called, last_name, target_of
from .additions import added_at
from .counterpart import Counterpart
from .likeness import features, likeness, topic_of
from .site import Changes, Site

TESTED = ast.If, ast.While, ast.IfExp
SAME_JOB = {"sort": ["sorted"], "shuffle": ["sample", "choice"]}


def statements(site: Site, counterpart: Counterpart) -> Changes:
    if not site.function:
        return
    simple = ast.Expr, ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Return, ast.Raise
    own = site.find(*simple)
    nodes = counterpart.find(*simple) + [n for n in counterpart.find(ast.If) if _is_guard(n)]
    pieces = [(n, re.sub(r"^([\w.]+): [^=]+ =", r"\1 =", t)) for n, t in counterpart.pieces(nodes)]
    for node in nodes:  # any message will do
        if site.interface.is_output(node) and all(node is not each for each, _ in pieces):
            pieces += [(node, site.written_to(output, "'?'")) for output in site.outputs]
    for node, text in pieces:
        is_lacking = any(" " not in word for word in features(text) & counterpart.lacking)
        if "\n" not in text:
            for each in own:
                # In the place of an unrelated line, it would blame that line for a missing step.
                is_same_job = target_of(each) is None and type(each) is type(node)
                alike = likeness(site.tree.text(each), text)
                if alike < 1 and (alike or (is_lacking and is_same_job)):
                    odds = (0.1 + 0.6 * alike) * (2 if is_lacking else 1)
                    yield site.swap("wrong-statement", odds, each, text)
        is_a_helpers_job = isinstance(node, ast.If | ast.Raise) and any(
            site.tree.find(ast.If, helper) for helper in counterpart.own_helpers
        )
        if not (counterpart.is_another_design or is_a_helpers_job or _is_there(site, node, text)):
            block = counterpart.tree.block_of(node)
            before = block[block.index(node) - 1] if node is not block[0] else node  # type: ignore[arg-type]
            odds, topic = 0.3 if is_lacking else 0.12, _purpose(site, node, text)
            yield from added_at(site, odds, text, topic, follows=counterpart.tree.text(before))


def guards(site: Site, counterpart: Counterpart) -> Changes:
    """A step that the reference takes only sometimes."""
    tests = [node.test for node in counterpart.find(ast.If)]
    if not site.function:
        return
    for _, test in counterpart.pieces(tests):
        if (topic := topic_of(test)) in counterpart.lacking:
            for own in site.find(ast.Expr, ast.Assign, ast.AugAssign):
                text = f"if {test}: {site.tree.text(own)}"
                yield site.swap("test-is-missing", 0.3, own, text, topic=topic)


def calls(site: Site, counterpart: Counterpart) -> Changes:
    """A method of the class that the reference calls here, with the student's own variables."""
    for call in counterpart.find(ast.Call):
        assert isinstance(call, ast.Call)
        name = called(call)
        if name in site.own.methods and len(call.args) == 1:
            kinds = (ast.Assign, ast.Expr) if name in counterpart.lacking else (ast.Assign,)
            for own in site.find(*kinds):
                values = (
                    [own.value] if isinstance(own, ast.Assign) else getattr(own.value, "args", [])
                )
                for value in values:
                    text = f"self.{name}({site.tree.text(value)})"
                    yield site.swap("method-passed-over", 0.5, own, text, topic=name)


def _is_there(site: Site, node: ast.AST, text: str) -> bool:
    """Whether the student's function has a line for the same purpose, right or not."""
    tree = site.tree
    if isinstance(node, ast.Return) and site.function and "(" in text:
        if isinstance(site.function.body[-1], ast.Return):
            return True  # a second answer, calculated afresh, would hide any fault in the first
    if isinstance(node, ast.If):
        tests = (tree.text(each.test) for each in site.find(*TESTED))
        return any(likeness(test, text.partition(":")[0][3:]) > 0.5 for test in tests)
    if target_of(node):
        name = re.split(r" *[-+:]?=|:", text)[0]
        targets = (target_of(each) for each in site.find(ast.stmt))
        is_set = any(f"{tree.text(t)}.".startswith(f"{name}.") for t in targets if t)
        return is_set or "." not in name
    same_job = {called(node), *SAME_JOB.get(called(node), ())} - {
        "",
        site.interface.writes,
        site.interface.reads,
    }
    alike = [call for call in site.find(ast.Call) if called(call) in same_job]
    if receiver := re.match(r"self\.[a-z]\w*\.", text):  # the README's name, so it is theirs too
        others = [c for c in alike if re.match(r"self\.[a-z]\w*\.", tree.text(c))]
        alike = [c for c in alike if c not in others or tree.text(c).startswith(receiver[0])]
    return bool(alike)


def _is_guard(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and len(node.body) == 1 and not node.orelse


def _purpose(site: Site, node: ast.AST, text: str) -> str:
    """Ends the sentence "nothing ..."."""
    if isinstance(node, ast.If):
        topic = topic_of(re.sub(r"\.\w+\(\)| in .*", "", text.partition(":")[0][3:]))
        tested = f"`{topic}`" if topic else "for a special case"
        if isinstance(first := node.body[0], ast.Raise):
            return f"tests {tested} here. A wrong one must raise {last_name(first.exc)}"
        ending = "return at once" if isinstance(first, ast.Return) else "take one more step"
        return f"tests {tested} here. In one case, the function must {ending}"
    if isinstance(node, ast.Return | ast.Raise):
        return "raises an error"
    if site.interface.is_output(node):
        return "shows a message here"
    if target_of(node):
        return f"sets `{re.split(r' *[-+:]?=|:', text)[0]}` here"
    named = re.match(r"[\w.]+(?=\()(?<!super)", text)
    return f"calls `{named[0] if named else called(node)}` here"
