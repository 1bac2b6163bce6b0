"""Edits that add a line."""

import ast
import re

from ...analysis.syntax import called, code_of, is_idle, last_name, target_of
from ...analysis.tree import JUMPS
from .likeness import likeness
from .site import Change, Changes, Site

# What is usually done to a variable, by the value that it starts with.
STEPS = {
    "False": ["{name} = True"],
    "True": ["{name} = False"],
    "0": ["{name} += 1", "{name} = 1 - {name}"],
    "1": ["{name} += 1", "{name} -= 1"],
    "[]": ["{name}.append({value})"],
    "None": ["{name} = {value}"],
}


def added_at(site: Site, odds: float, text: str, topic: str, follows: str = "") -> Changes:
    """A new statement, wherever it could go. It is likeliest after one like `follows`."""
    tree, function = site.tree, site.node
    is_jump = text.startswith(("return", "raise"))
    kind = "return-is-missing" if text.startswith("return") else "step-is-missing"
    needs = set(re.findall(r"(?<![.\w])\w+\b(?!=)", text)).intersection(site.variables)
    needs -= {text.partition(" = ")[0]}
    for node in tree.find(ast.stmt, function):
        if tree.text(node).startswith("elif") or not needs <= set(site.reachable(node)):
            continue
        is_end = node is not function and node is tree.block_of(node)[-1]
        if node is not function and not isinstance(node, JUMPS) and (is_end or not is_jump):
            fit = 1 + is_end / 2 + 3 * likeness(follows, tree.text(node))
            change = site.insert(odds * fit, node, text, topic)._replace(kind=kind)
            if is_idle(node) and isinstance(node, ast.Expr) and (later := tree.after(node)):
                change = change._replace(node=later, place="before this line")
            yield change
        body = getattr(node, "body", None)
        if body and not is_jump and not is_idle(body[0]):
            start = site.lines(body[0])[0]
            new = "".join(f"{tree.indent(body[0])}{line}\n" for line in text.split("\n"))
            # Where a check makes only one pass, a step for before the loop would pass inside it.
            share = odds / 4 if isinstance(node, ast.While) else odds
            yield Change(kind, share, node, start, start, new, topic, place="just under this line")
        if isinstance(node, ast.Pass | ast.Continue) and "\n" not in text:
            new = f"{text}; {tree.text(node)}"
            yield site.swap(kind, odds * 4, node, new, topic=topic)._replace(place="here")


def steps_left_out(site: Site, function: ast.FunctionDef) -> Changes:
    """What the student's own code prepares, and then never does."""
    tree = site.tree
    if function.name != "__init__":
        for value in [*site.variables[::-1][:3], "True", "False"]:
            yield from added_at(site, 0.2, f"return {value}", "")
    for branch in tree.find(ast.If, function):
        is_looped = tree.around(branch, ast.While) or tree.around(branch, ast.For)
        words = ("break", "continue", "return") if is_looped else ("return",)
        for word in words:
            if not isinstance(branch.body[-1], JUMPS):
                odds = 0.2 if branch.orelse or word == "continue" else 0.6
                ended = {"break": "the loop", "continue": "this pass", "return": function.name}
                topic = f"ends {ended[word]} in this case, so the code continues"
                yield site.insert(odds, branch.body[-1], word, topic)
    yield from _never_changed(site, function)
    yield from _done_for_only_one(site, function)
    code = tree.source.text
    if not site.cls:
        return
    for method in tree.find(ast.FunctionDef, site.cls):
        if method.name[-2:] != "__" and method is not function:
            if f".{method.name}" not in code and method.name[0] == "_":
                taken = [[], *([each] for each in site.variables)]
                for arguments in (a for a in taken if len(a) == len(method.args.args) - 1):
                    text = f"self.{method.name}({''.join(arguments)})"
                    yield from added_at(site, 0.6, text, f"calls {method.name}")


def _never_changed(site: Site, function: ast.FunctionDef) -> Changes:
    tree = site.tree
    if function.name == "__init__":
        return
    for start in tree.find(ast.stmt, site.cls or function):
        target, value = target_of(start), getattr(start, "value", None)
        is_local = isinstance(target, ast.Name) and start in function.body
        if target is None or value is None or not (is_local or type(target) is ast.Attribute):
            continue
        name, code = tree.text(target), tree.text(function if is_local else site.cls or function)
        if tree.text(value) not in STEPS:
            continue
        if len(re.findall(rf"{re.escape(name)}( *[-+]?=[^=]|:.*=|\.app)", code)) == 1:
            steps = STEPS[tree.text(value)]
            for text in dict.fromkeys(
                step.format(name=name, value=each)
                for step in steps
                for each in site.variables or "0"
            ):
                odds = 0.1 if len(code_of(function)) == 1 else 0.6  # a question changes nothing
                for change in added_at(site, odds, text, last_name(target)):
                    yield change._replace(kind="never-changed")


def _done_for_only_one(site: Site, function: ast.FunctionDef) -> Changes:
    """Of two variables that are made in the same way, one is shown and the other is not."""
    tree = site.tree
    makers = {
        name.id: called(getattr(tree.parent[name], "value", None))
        for name in tree.names(function, stored=True)
    }
    for node in tree.find(ast.Expr, function):
        used = {name.id for name in tree.names(node, stored=False)}
        if not site.interface.is_output(node):
            continue
        for one in sorted(used & makers.keys()):
            for other in makers:
                if other not in used and makers[other] == makers[one]:
                    text = re.sub(rf"\b{one}\b", other, tree.text(node))
                    yield site.insert(0.6, node, text, f"does the same for {other}")._replace(
                        kind="done-for-only-one"
                    )
