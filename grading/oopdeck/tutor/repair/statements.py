"""Edits to a whole line: taken out, moved, or begun with another word."""

import ast
import re

from ...analysis.effects import changes_to
from ...analysis.syntax import called, decorators, is_idle, target_of
from ...analysis.tree import JUMPS
from .expressions import OTHER_SIGNS, SIGNS
from .kinds import FIRST_WORDS
from .site import Change, Changes, Site, block_word

COMPOUND = ast.If, ast.For, ast.While


def removed(site: Site, node: ast.stmt) -> Changes:
    if not is_idle(node) and site.function and not site.tree.text(node).startswith("elif"):
        is_return = isinstance(node, ast.Return)
        odds = 0.5 if isinstance(node, (ast.Expr, ast.AugAssign, ast.Break)) else 0.25
        yield site.swap("returns-too-soon" if is_return else "line-too-many", odds, node, "pass")


def moved(site: Site, node: ast.stmt) -> Changes:
    tree = site.tree
    block, outer = tree.block_of(node), tree.parent[node]
    if is_idle(node) or not site.function or not block or tree.text(node).startswith("elif"):
        return
    position = block.index(node)
    if isinstance(outer, COMPOUND) and not tree.text(outer).startswith("elif"):
        start, end = site.lines(outer)
        indent, name = tree.indent(outer), _named(outer)
        if node.end_lineno == outer.end_lineno:
            yield _move(site, "indented-too-far", 1, node, end, indent, name)
        else:
            yield _move(site, "wrong-moment", 0.2, node, end, indent, f"after the {name}")
            if position and block[-1].end_lineno == outer.end_lineno:
                rest = "".join(site.reindented(each, indent) for each in block[position:])
                start_of_rest = site.lines(node)[0]
                yield Change("rest-indented-too-far", 0.7, node, start_of_rest, end, rest, name)
        yield _move(site, "wrong-moment", 0.4, node, start, indent, f"before the {name}")
    for other_position, other in enumerate(block):
        if other is node or is_idle(other):
            continue
        is_later, distance = other_position > position, abs(other_position - position)
        if not isinstance(other if is_later else node, JUMPS) and (is_later or distance > 1):
            start, end = site.lines(other)
            name = f"the {_named(other)}" if hasattr(other, "body") else f"line {other.lineno}"
            place, topic = (end, f"after {name}") if is_later else (start, f"before {name}")
            yield _move(site, "wrong-moment", 0.6 / distance, node, place, tree.indent(node), topic)
        is_a_start = is_later and isinstance(getattr(node, "value", None), ast.Constant)
        if isinstance(other, COMPOUND) and (distance == 1 or is_a_start):
            yield from _moved_inside(site, node, other)


def _moved_inside(site: Site, node: ast.stmt, other: ast.If | ast.For | ast.While) -> Changes:
    tree, name = site.tree, _named(other)
    if other.lineno < node.lineno:
        inner = (other.orelse or other.body)[0]
        if not tree.text(inner).startswith("elif"):
            end = site.lines(other)[1]
            yield _move(site, "indented-too-little", 0.8, node, end, tree.indent(inner), name)
        return
    start, indent = site.lines(other.body[0])[0], tree.indent(other.body[0])
    if isinstance(other, ast.If):
        yield _move(site, "wrong-moment", 0.3, node, start, indent, f"only inside the {name}")
    else:
        is_start = isinstance(node, ast.Assign) and tree.text(node.value) in ("[]", "0")
        yield _move(site, "once-for-every-pass", 1.5 if is_start else 0.3, node, start, indent, "")


def _named(block: ast.stmt) -> str:
    return f"{block_word(block)} on line {block.lineno}"


def _move(
    site: Site, kind: str, odds: float, node: ast.stmt, place: int, indent: str, topic: str
) -> Change:
    text, (start, end) = site.tree.source.text, site.lines(node)
    new = site.reindented(node, indent)
    gap = f"{site.tree.indent(node)}pass\n" if len(site.tree.block_of(node)) == 1 else ""
    if place <= start:
        return Change(kind, odds, node, place, end - 1, (new + text[place:start] + gap)[:-1], topic)
    between = text[end:place].rstrip("\n") + "\n" if place > end else ""
    return Change(kind, odds, node, start, place - 1, (gap + between + new)[:-1], topic)


def first_word(site: Site, node: ast.If | ast.While | ast.Break | ast.Continue) -> Changes:
    start = site.tree.span(node)[0]
    word = re.split(r"\W", site.tree.text(node), maxsplit=1)[0]
    block = site.tree.block_of(node)
    follows_an_if = node is not block[0] and isinstance(block[block.index(node) - 1], ast.If)
    for other in (new for old, new in FIRST_WORDS if old == word):
        if other == "elif" and not follows_an_if:
            continue
        if other == "while" and getattr(node, "orelse", None):
            continue
        kind = "if-or-elif" if {word, other} == {"if", "elif"} else "wrong-keyword"
        odds = 1.2 if kind == "if-or-elif" else 0.6
        if other == "while" and isinstance(node, ast.If):  # which needs its body to affect its test
            tested = {name.id for name in site.tree.names(node.test, stored=False)}
            odds *= 5 if tested & {name.id for name in site.tree.names(node, stored=True)} else 1
        yield Change(kind, odds, node, start, start + len(word), other, FIRST_WORDS[word, other])
    if word != "break":
        return
    for answer in ("False", "True"):
        yield site.swap("break-for-return", 0.6, node, f"return {answer}")


def only_once(site: Site, node: ast.For) -> Changes:
    start, end = site.tree.span(node)[0], site.tree.span(node.iter)[1]
    counters = {name.id for name in site.tree.names(node.target, stored=True)}
    if not counters & {name.id for name in site.tree.names(node, stored=False)}:
        yield Change("loop-too-many", 0.8, node, start, end, "if True")


def nesting(site: Site, node: ast.For) -> Changes:
    inner = node.body[0]
    if changes_to(site.tree, node, site.tree.text(node.iter)):
        return  # it skips items, and a swap would only hide that
    if isinstance(inner, ast.For) and len(node.body) == 1:
        text = site.tree.source.text
        (a, b), (c, d) = ((site.tree.span(n)[0], site.tree.span(n.iter)[1]) for n in (node, inner))
        yield Change("loops-swapped", 0.8, node, a, d, text[c:d] + text[b:c] + text[a:b])


def one_or_all(site: Site, node: ast.For) -> Changes:
    """A loop that asks whether every item passes a test, where one is enough, or the opposite."""
    tree, after = site.tree, site.tree.after(node)
    jumps = tree.find(ast.Return, node)
    if len(jumps) != 1 or not isinstance(after, ast.Return):
        return
    branch, answers = tree.parent[jumps[0]], [tree.text(jumps[0]), tree.text(after)]
    if isinstance(branch, ast.If) and sorted(answers) == ["return False", "return True"]:
        text, (start, a) = tree.source.text, tree.span(branch.test)
        (b, c), (d, end) = tree.span(jumps[0]), tree.span(after)
        new = f"not ({text[start:a]}){text[a:b]}{answers[1]}{text[c:d]}{answers[0]}"
        words = [each.removeprefix("return ") for each in answers]
        topic = f"{words[0]} as soon as one item says so, and {words[1]} only if all of them do. "
        topic += f"Here one item is enough for {words[1]}"
        yield Change("one-or-all", 0.8, jumps[0], start, end, new, topic)


def branches(site: Site, node: ast.If) -> Changes:
    block = site.tree.block_of(node)
    later = node.orelse or block[block.index(node) + 1 :]
    yield from _answer_after_the_loop(site, node)
    if later and isinstance(later[0], ast.If) and node.orelse:
        (start, _), (_, end) = site.tree.span(node.test), site.tree.span(node.body[-1])
        (other, _), (_, last) = site.tree.span(later[0].test), site.tree.span(later[0].body[-1])
        text = site.tree.source.text
        new = text[other:last] + text[end:other] + text[start:end]
        yield Change(
            "wrong-moment", 0.6, node, start, last, new, f"after the test on line {later[0].lineno}"
        )


def _answer_after_the_loop(site: Site, node: ast.If) -> Changes:
    """An `else` that gives up at the first item that does not fit."""
    loop = site.tree.loop_around(node)
    if loop and len(node.orelse) == 1 and isinstance(jump := node.orelse[0], ast.Return):
        if jump.end_lineno == loop.end_lineno:
            new = f"pass\n{site.tree.indent(loop)}{site.tree.text(jump)}"
            yield site.swap("return-inside-a-loop", 1.5, jump, new, topic=_named(loop))


def expression_line(site: Site, node: ast.Expr) -> Changes:
    value, name = node.value, called(node)
    if is_idle(node) or not site.function:
        return
    text = site.tree.text(value)
    is_last = node is site.tree.block_of(node)[-1]
    if (
        (name == "print" or site.interface.is_output(node))
        and isinstance(value, ast.Call)
        and len(value.args) == 1
    ):
        shown = site.text(value.args[0])
        yield site.swap("print-for-return", 1 if is_last else 0.2, node, f"return {shown}")
        if name == "print":
            topic = f"the {site.interface.name}'s {site.interface.writes}()"
            for output in site.outputs:
                yield site.swap(
                    "printed-directly", 1.5, node, site.written_to(output, shown), topic=topic
                )
        if is_last:
            for error in ["ValueError", *site.module_names]:
                if error.endswith("Error"):
                    yield site.swap("message-for-an-error", 0.8, node, f"raise {error}")
    else:
        yield site.swap("result-not-returned", 1.5 if is_last else 0.1, node, f"return {text}")
    if isinstance(value, ast.Call):
        subjects = [*value.args[:1], getattr(value.func, "value", None)]
        if name in ("sorted", "sample", "strip", "lower", "replace"):
            for subject in subjects:
                if isinstance(subject, ast.Name | ast.Attribute):
                    yield site.swap("result-not-stored", 2, node, f"{site.text(subject)} = {text}")
    elif isinstance(value, ast.Compare):
        yield site.swap("result-not-stored", 2, node, text.replace("==", "=", 1))


def return_line(site: Site, node: ast.Return) -> Changes:
    text = site.text(node.value) if node.value else ""
    is_text, code = isinstance(getattr(node.value, "value", 0), str), site.tree.source.text
    if is_text or isinstance(node.value, ast.JoinedStr | ast.Name | ast.BinOp):
        is_read = site.function and re.search(rf"[(={{+] *self\.{site.function.name}\(", code)
        if not is_read:
            for output in site.outputs:
                yield site.swap(
                    "returned-and-not-shown",
                    0.4,
                    node,
                    site.written_to(output, text),
                    topic=site.interface.name,
                )
    if site.tree.loop_around(node):
        yield site.swap("returns-too-soon", 0.3, node, "continue")
    if type(node.value) is not ast.Call:
        for error in ["ValueError", *site.module_names]:
            if error.endswith("Error") and (is_text or type(site.tree.parent[node]) is ast.If):
                yield site.swap("message-for-an-error", 0.2 + is_text, node, f"raise {error}")
    if isinstance(node.value, ast.Call):
        yield site.swap("returns-too-soon", 0.2, node, text)
    if node.value:
        for part in site.tree.find(ast.Attribute, node):
            if part is not node.value and site.tree.text(part.value) == "self":
                yield site.swap("result-not-stored", 0.25, node, f"{site.text(part)} = {text}")
    if node.value is None:
        for name in site.reachable(node):
            yield site.swap("return-has-no-value", 0.5, node, f"return {name}")


def assignment(site: Site, node: ast.Assign | ast.AugAssign) -> Changes:
    target = target_of(node)
    if target is None or not site.function:
        return
    name, value = site.tree.text(target), site.tree.text(node.value)
    if isinstance(node, ast.AugAssign):
        sign = SIGNS.get(type(node.op), "")
        for other in OTHER_SIGNS.get(sign, [])[:1]:
            yield site.swap("wrong-operator", 1, node, f"{name} {other}= {value}")
        # To replace a loop's own variable only throws its item away.
        if name not in (site.tree.text(loop.target) for loop in site.find(ast.For)):
            yield site.swap("adds-for-replacing", 0.7, node, f"{name} = {value}", about=target)
        if sign == "+" and isinstance(node.value, ast.Name | ast.Attribute):
            yield site.swap("items-for-one-item", 0.4, node, f"{name}.append({value})")
            if re.search(rf"{re.escape(name)} *= *(tuple)?\(\)", site.tree.text(site.node)):
                yield site.swap("parts-for-one-item", 0.8, node.value, f"({value},)", topic=name)
        if sign == "-":
            yield site.swap("no-floor", 0.6, node, f"{name} = max(0, {name} - ({value}))", target)
        return
    is_first = site.function.name == "__init__" or isinstance(target, ast.Tuple)
    if isinstance(target, ast.Name) and name not in site.parameters:
        is_first = next(n for n in site.tree.names(site.node, True) if n.id == name) is target
    is_kept = name in map(site.tree.text, getattr(node.value, "elts", [])) or value == f"-{name}"
    if not is_first and not is_kept:
        for sign in "+-":
            yield site.swap(
                "assigns-for-adding", 0.3, node, f"{name} {sign}= {value}", about=target
            )
    if isinstance(node.value, ast.Name | ast.Attribute):
        loop = site.tree.around(node, ast.For)
        is_lost = loop and site.tree.text(loop.target) == name  # the next pass replaces it
        yield site.exchange("wrong-order", 2 if is_lost else 0.2, node, target, node.value)


def signature(site: Site, node: ast.FunctionDef) -> Changes:
    taken = [each for each in node.args.args if each.arg != "self"]
    for one, two in zip(taken, taken[1:], strict=False):
        yield site.exchange("wrong-parameters", 0.1, node, one, two)
    start, is_called = site.tree.span(node)[0], f".{node.name}(" in site.program.text
    if site.cls and not taken and not decorators(node) and node.name[0] != "_" and not is_called:
        text = f"@property\n{site.tree.indent(node)}"
        yield Change("property-not-marked", 0.3, node, start, start, text, node.name)
    for mark in node.decorator_list:
        start, end = site.tree.span(mark)
        yield Change("wrong-decorator", 0.1, mark, start - 1, end, "")


EDITS = {
    ast.Expr: [removed, moved, expression_line],
    ast.Assign: [removed, moved, assignment],
    ast.AugAssign: [removed, moved, assignment],
    ast.AnnAssign: [removed, moved],
    ast.Delete: [removed, moved],
    ast.Return: [removed, moved, return_line],
    ast.Raise: [removed, moved],
    ast.Break: [removed, moved, first_word],
    ast.Continue: [removed, moved, first_word],
    ast.If: [removed, moved, first_word, branches],
    ast.While: [removed, moved, first_word],
    ast.For: [removed, moved, only_once, nesting, one_or_all],
    ast.FunctionDef: [signature],
}
