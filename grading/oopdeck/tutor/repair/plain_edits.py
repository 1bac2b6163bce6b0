"""Further edits for functions of plain values, which only many inputs can tell from accidents."""

import ast
from collections.abc import Iterator
from typing import Any

from ...analysis.effects import changes_to
from ...analysis.syntax import called, is_idle, is_stored, quoted, target_of
from ...analysis.tree import JUMPS
from ..empty_input import tests_for_empty
from ..errors.words import UNKNOWN
from ..inputs import Inputs
from .expressions import SIGNS
from .site import Change, Changes, Site

ROWS = list, tuple
# A step that a value may need: the kinds of value that it fits, its odds, and why it is needed.
LOOPED = {
    "sorted({})": ((*ROWS, str, dict, set), 0.6, "its items must be in sorted order"),
    "list(dict.fromkeys({}))": (
        (*ROWS, str),
        0.3,
        "each value must count only once, without its repeats",
    ),
    "{}.split()": ((str,), 0.8, "its words are needed, and not its letters. `split` gives them"),
    "{}.items()": (
        (dict,),
        0.8,
        "a dictionary gives only its keys. `items` gives each key with its value",
    ),
    "{}.values()": ((dict,), 0.6, "a dictionary gives its keys, and its values are needed"),
    "range(len({}))": ((*ROWS, str), 0.3, "its positions are needed, and not its items"),
}
TEXTS = {
    "{}.lower()": (
        (str,),
        0.6,
        "it must be in small letters first, with no capital ones. Use `lower`",
    ),
    "{}.upper()": ((str,), 0.2, "it must be in capital letters. `upper` does that"),
    "{}.strip()": ((str,), 0.15, "the spaces at its ends must be removed. `strip` does that"),
}
GIVEN = TEXTS | {
    "{}.replace(' ', '')": ((str,), 0.3, "its spaces must be removed first"),
    "abs({})": ((int, float), 0.3, "it can be negative, and its minus sign must be removed first"),
}
HANDED_ON = {
    "sorted({})": ((list, set), 0.5, "its items must be in sorted order"),
    "[{}]": ((int, float, str, tuple), 0.3, "a list is needed, with that value as its one item"),
    "''.join({})": (ROWS, 0.5, "one text is needed. `join` makes one from the items"),
    "' '.join({})": (ROWS, 0.4, "one text is needed, with spaces between the items. Use `join`"),
    "dict({})": ((list,), 0.3, "a dictionary is needed"),
    "set({})": (ROWS, 0.1, "a set is needed"),
    "abs({})": ((int, float), 0.2, "it must never be negative. `abs` removes the minus sign"),
    "len({})": ((*ROWS, str, dict, set), 0.2, "the number of its items is needed"),
    "{}[0]": (ROWS, 0.2, "only its first item is needed"),
    "{}[1]": (ROWS, 0.15, "only its second item is needed"),
    "[each[0] for each in {}]": ((list,), 0.2, "only the first part of each item is needed"),
}
TIES = (
    "when the `key` is the same for two items, only their order in this collection decides between "
    "them, and that gives the wrong one. Such ties need the rule in the README"
)
OVER_ITEMS = {"sorted", "sum", "max", "min", "len", "list", "set", "tuple", "join", "enumerate"}
KEYS = {
    "len": "their lengths",
    "lambda each: each[1]": "the second part of each",
    "lambda each: each[0]": "only the first part of each",
}
STARTS = {
    "float('-inf')": "A value in the input can be smaller than this one.",
    "float('inf')": "A value in the input can be greater than this one.",
}
EMPTY = "[]", "''", "()", "{}"


def plain_changes(inputs: Inputs, site: Site) -> Changes:
    if not site.function:
        return
    for node in site.tree.within(site.function):
        if isinstance(node, ast.expr) and not is_stored(node):
            yield from _one_more_step(inputs, site, node)
        for edit in EDITS.get(type(node), ()):
            yield from edit(site, node)
    yield from _at_the_start(inputs, site)


def _kinds(inputs: Inputs, site: Site, node: Any) -> set[type]:
    """The kinds of value that an expression had in the run. Empty if that is not known."""
    if not isinstance(node, ast.Name | ast.Subscript):
        return set()
    values = (step.value(site.tree, node) for step in inputs.recording.at(node)[:3])
    return {type(value) for value in values if value is not UNKNOWN}


def _one_more_step(inputs: Inputs, site: Site, node: ast.expr) -> Changes:
    outer, kinds = site.tree.parent[node], _kinds(inputs, site, node)
    if isinstance(node, ast.Compare | ast.BoolOp | ast.Lambda | ast.Slice) or not site.tree.find(
        ast.Name, node
    ):
        return
    is_given = node in getattr(outer, "args", ()) if isinstance(outer, ast.Call) else False
    steps: dict[str, Any] = {}
    if getattr(outer, "iter", None) is node or (is_given and called(outer) in OVER_ITEMS):
        steps = LOOPED | TEXTS
        if getattr(outer, "keywords", None):
            steps |= dict.fromkeys(("sorted({})", "{}[::-1]"), ((*ROWS, dict), 0.4, TIES))
        if isinstance(outer, ast.For):
            if any(changes_to(site.tree, outer, n.id) for n in site.tree.names(node, False)):
                return  # any step would help, only because it makes a copy
            if type(inputs.rows[0].right) not in (*ROWS, dict, str):
                del steps["sorted({})"]  # it would hide a wrong way to find the greatest
    elif isinstance(outer, ast.Return | ast.Assign | ast.AugAssign):
        steps = HANDED_ON | TEXTS
    elif getattr(outer, "elt", None) is node or (is_given and called(outer) == "append"):
        steps = HANDED_ON | TEXTS
    elif isinstance(outer, ast.Compare | ast.Attribute):
        steps = TEXTS
    elif isinstance(outer, ast.BinOp) and isinstance(outer.op, ast.Add):
        for step in "list([{}])", "str({})":
            yield site.swap("wrong-kind-of-value", 0.15, node, step.format(site.text(node)))
    if called(node) == "range":
        return
    has_text = any(mark in site.tree.text(site.node) for mark in ("'", '"', ".split", ".lower"))
    for step, (fits, odds, why) in steps.items():
        if kinds & {*fits} or not (kinds or (fits == (str,) and not has_text)):
            text = step.format(site.text(node))
            yield site.swap(
                "value-needs-a-step", odds if kinds else odds / 2, node, text, topic=why
            )


def operator(site: Site, node: ast.BinOp | ast.AugAssign) -> Changes:
    sign = SIGNS.get(type(node.op), "")
    others = {"//": ["/"], "/": ["*"], "%": ["/"], "*": ["**", "/"], "**": ["*"], "^": ["**"]}
    if isinstance(node, ast.AugAssign):
        others |= {"+": ["*"], "/": ["//"], "%": ["//"], "//": ["/", "%"]}
    if sign == "+" and isinstance(node, ast.BinOp):
        yield site.swap(
            "wrong-order", 0.5, node, f"({site.text(node.right)} + {site.text(node.left)})"
        )
    for other in others.get(sign, []):
        kind = {"// /": "floor-division", "/ //": "true-division"}.get(f"{sign} {other}")
        if isinstance(node, ast.AugAssign):
            text = f"{site.tree.text(node.target)} {other}= {site.text(node.value)}"
        else:
            text = f"({site.text(node.left)} {other} {site.text(node.right)})"
        yield site.swap(kind or "wrong-operator", 1.5 if kind else 0.4, node, text)


def call(site: Site, node: ast.Call) -> Changes:
    name, text = called(node), site.tree.text(node)
    if name == "round" and node.args:
        yield site.swap("step-too-many", 1, node, site.text(node.args[0]))
    if name in ("list", "tuple") and len(node.args) == 1:
        whole = ("[{}]" if name == "list" else "({},)").format(site.text(node.args[0]))
        yield site.swap("split-into-parts", 0.6, node, whole)
    if name in ("list", "set") and node.args:
        why = "its items must be in sorted order"
        yield site.swap("value-needs-a-step", 0.5, node, f"sorted({text})", topic=why)
    if name == "append" and len(node.args) == 1 and isinstance(node.func, ast.Attribute):
        added = f"{site.text(node.func.value)}.extend({site.text(node.args[0])})"
        yield site.swap("one-item-for-items", 1.1, node, added, node.args[0])
    if name == "get" and len(node.args) == 1:
        for default in "0", "[]":
            yield site.swap("no-default", 1, node, f"{text[:-1]}, {default})")
    if name == "index" and len(node.args) == 1 and isinstance(node.func, ast.Attribute):
        yield from _own_position(site, node)
    if name == "range" and len(node.args) > 1:
        for step in "+-":
            start = node.args[0]
            yield site.swap("wrong-range", 0.8, start, f"{site.text(start)} {step} 1", node)
        for other in site.reachable(node) if isinstance(node.args[0], ast.Constant) else []:
            yield site.swap("wrong-range", 0.3, node.args[0], f"{other} + 1", node)
    if name in ("sorted", "sort", "min", "max") and len(node.args) < 2:
        yield from _sorting(site, node)


def _own_position(site: Site, node: ast.Call) -> Changes:
    """The position of a loop's item, counted by the loop and not searched for."""
    tree = site.tree
    loops = [each for n in tree.ancestors(node) for each in getattr(n, "generators", [n])]
    for loop in (n for n in loops if isinstance(n, ast.For | ast.comprehension)):
        if tree.text(loop.target) == tree.text(node.args[0]):
            first = getattr(getattr(loop.iter, "slice", None), "lower", None)
            counted = f"enumerate({site.text(loop.iter)}, {site.text(first) if first else 0})"
            header = tree.span(loop.target)[0], tree.span(loop.iter)[1]
            edits = [(*header, f"_place, {site.text(loop.target)} in {counted}")]
            (start, a, one), (b, end, two) = sorted([*edits, (*tree.span(node), "_place")])
            yield Change(
                "first-equal-item", 1.5, node, start, end, one + tree.source.text[a:b] + two
            )


def _sorting(site: Site, node: ast.Call) -> Changes:
    given = {each.arg: site.tree.text(each) for each in node.keywords}

    def with_option(name: str, value: str) -> str:
        options = (given | {name: f"{name}={value}"}).values()
        return f"{site.text(node.func)}({', '.join([*map(site.text, node.args), *options])})"

    if "sort" in called(node) and "reverse" not in given:
        why = "puts the smallest first, and here the largest must be first"
        yield site.swap("wrong-sorting", 1, node, with_option("reverse", "True"), topic=why)
    keys = dict(KEYS)
    for table in node.args:
        keys[f"{site.text(table)}.get"] = "the values that they have in the dictionary"
        keys[f"{site.text(table)}.count"] = "how often each occurs"
    for key, what in keys.items():
        why = f"compares the items by the wrong thing. It needs a `key` that compares {what}"
        yield site.swap("wrong-sorting", 0.6, node, with_option("key", key), topic=why)


def literal(site: Site, node: ast.Constant) -> Changes:
    outer = site.tree.parent[node]
    if node.value in ("", " ") and not isinstance(outer, ast.JoinedStr):
        topic = "should not have a space in it" if node.value else "should have a space in it"
        yield site.swap("wrong-space", 0.6, node, repr("" if node.value else " "), topic=topic)
    if type(node.value) is not int:
        return
    if isinstance(outer, ast.Assign) and (target := target_of(outer)):
        starts = dict(STARTS)
        for name in site.parameters:
            starts[f"{name}[0]"] = f"It should start as an item of `{name}`, not as a fixed number."
        for order, (text, why) in enumerate(reversed(starts.items())):
            yield site.swap("wrong-start", 0.5 - order / 100, node, text, target, why)
    elif isinstance(outer, ast.BinOp | ast.Compare | ast.Call):
        for name in site.reachable(node):
            topic = f"how long `{name}` is"
            yield site.swap(
                "fixed-value", 0.3 if node.value else 0.05, node, f"len({name})", topic=topic
            )


def position(site: Site, node: ast.Subscript) -> Changes:
    part = node.slice
    if not isinstance(part, ast.Slice):
        return
    for bound, verb in (part.lower, "starts"), (part.upper, "stops"):
        if bound is None:
            continue
        for step, when in ("+", "early"), ("-", "late"):
            topic = f"{verb} one place too {when}"
            yield site.swap("wrong-slice", 0.7, bound, f"{site.text(bound)} {step} 1", node, topic)
        topic = f"{verb} at {quoted(bound)}, and it should take all the items at that end"
        yield site.swap("wrong-slice", 0.4, bound, "", node, topic)


def assignment(site: Site, node: ast.Assign | ast.AugAssign) -> Changes:
    target, value = target_of(node), site.text(node.value)
    if isinstance(target, ast.Subscript) and not isinstance(target.slice, ast.Slice):
        old = f"{site.text(target.value)}.get({site.text(target.slice)}, 0)"
        kind = "assigns-for-adding" if isinstance(node, ast.Assign) else "key-not-there-yet"
        yield site.swap(kind, 0.5, node, f"{site.text(target)} = {old} + {value}", target)


def addition(site: Site, node: ast.AugAssign) -> Changes:
    if isinstance(node.op, ast.Add) and isinstance(
        node.value, ast.Subscript | ast.Call | ast.BinOp
    ):
        text = f"{site.tree.text(node.target)}.append({site.text(node.value)})"
        yield site.swap("items-for-one-item", 0.8, node, text)


def loop(site: Site, node: ast.For | ast.While) -> Changes:
    """A step that is needed once more: after the loop, or to start again inside it."""
    tree, where = site.tree, f"loop on line {node.lineno}"
    inside = [each for each in tree.find(ast.stmt, node) if each is not node]
    for step in inside:
        is_a_step = isinstance(step, ast.Assign | ast.AugAssign) or called(step) == "append"
        if is_a_step and isinstance(tree.parent[step], ast.If):
            for text in _after_the_loop(site, node, step):
                change = site.insert(0.5, node, text, where)
                yield change._replace(kind="last-one-left-out", node=step)
    changed = {name.id for name in tree.names(node, stored=True)}
    changed |= {tree.text(c.func).partition(".")[0] for c in tree.find(ast.Call, node)}
    block = tree.block_of(node)
    for start in block[: block.index(node)]:
        target = target_of(start)
        if not isinstance(target, ast.Name) or target.id not in changed:
            continue
        texts = [tree.text(start)]
        if any(isinstance(each, ast.While) for each in inside):
            texts += [f"{target.id} = {name} + 1" for name in sorted(changed & {*site.variables})]
        for last in inside:
            if last is tree.block_of(last)[-1] and not isinstance(last, JUMPS):
                for text in texts:
                    change = site.insert(
                        0.5, last, text, f"inside the loop, after line {last.end_lineno}"
                    )
                    yield change._replace(kind="never-started-again", node=target)


def _after_the_loop(site: Site, node: ast.For | ast.While, step: ast.stmt) -> Iterator[str]:
    text = site.tree.text(step)
    yield text
    for name in dict.fromkeys(each.id for each in site.tree.names(step, stored=False)):
        if name in site.variables:
            yield f"if {name}: {text}"
    if isinstance(node, ast.For):
        counter = site.tree.text(node.target)
        for index in f"[{counter}]", f"[{counter}-1]", f"[{counter} - 1]":
            if index in text:
                yield text.replace(index, "[-1]")


def too_soon(site: Site, node: ast.Return) -> Changes:
    """An answer that is given from deep inside a loop, and belongs after it."""
    loop = site.tree.loop_around(node)
    if loop and node.end_lineno == loop.end_lineno and not site.tree.after(loop):
        text = f"pass\n{site.tree.indent(loop)}{site.tree.text(node)}"
        yield site.swap(
            "return-inside-a-loop", 0.9, node, text, topic=f"loop on line {loop.lineno}"
        )


def limit(site: Site, node: ast.While) -> Changes:
    test = site.text(node.test)
    for item in site.tree.find(ast.Subscript, node.test):
        if not isinstance(item.slice, ast.Slice | ast.Constant):
            text = f"{site.text(item.slice)} < len({site.text(item.value)}) and {test}"
            topic = f"{quoted(item.slice)} is past the last position of {quoted(item.value)}"
            yield site.swap("loop-has-no-limit", 1.5, node.test, text, topic=topic)
    for name in site.tree.names(node.test, stored=False):
        if name.id in site.parameters and not changes_to(site.tree, site.node, name.id):
            for sign in "-+":
                step = site.insert(0.5, node.body[-1], f"{name.id} {sign}= 1", name.id)
                yield step._replace(kind="never-changed")
        if name.id in site.variables:
            text, topic = f"len({name.id}) and {test}", f"`{name.id}` is empty"
            yield site.swap("loop-has-no-limit", 0.5, node.test, text, topic=topic)


def _at_the_start(inputs: Inputs, site: Site) -> Changes:
    """A step for a parameter, or a case for the check's own input. Its answer is never told."""
    call, answer, tree = inputs.call, inputs.rows[0].right, site.tree
    if not call or site.function is not call.function:
        return
    first = next((each for each in call.function.body if not is_idle(each)), None)
    if first is None or first.lineno == call.function.lineno:
        return
    start = site.lines(first)[0]

    def added(kind: str, odds: float, node: ast.AST, line: str, topic: str) -> Change:
        return Change(kind, odds, node, start, start, f"{tree.indent(first)}{line}\n", topic)

    for name, value in call.values.items():
        uses = [each for each in tree.names(call.function, stored=False) if each.id == name]
        steps: dict[str, Any] = dict(GIVEN)
        if not site.find(ast.For, ast.While):
            steps["sorted({})"] = HANDED_ON["sorted({})"]
        if "key=" in tree.text(call.function):
            steps["sorted({})"] = (list,), 0.5, TIES
        for step, (fits, odds, why) in steps.items():
            if uses and type(value) in fits:
                yield added(
                    "value-needs-a-step", odds, uses[0], f"{name} = {step.format(name)}", why
                )
        if not inputs.evidence.is_wrong_value and call.function.name in map(
            called, site.find(ast.Call)
        ):
            continue  # it has a case that stops its calls, and the error tells how that was missed
        if repr(value) in EMPTY and not tests_for_empty(tree, call.function, name):
            test, when = f"not {name}", "is empty"
        elif type(value) is int and value in (0, 1):
            test, when = f"{name} <= {value}", f"is {value}"
        else:
            continue
        topic = f"`{name}` {when}"
        yield added("case-is-missing", 0.01, call.function, f"if {test}: return {answer!r}", topic)


EDITS: dict[type, list[Any]] = {
    ast.BinOp: [operator],
    ast.AugAssign: [operator, addition, assignment],
    ast.Assign: [assignment],
    ast.Call: [call],
    ast.Constant: [literal],
    ast.Subscript: [position],
    ast.Return: [too_soon],
    ast.For: [loop],
    ast.While: [loop, limit],
}
