"""Small edits to names and calls."""

import ast
import re
from itertools import combinations

from ...analysis import syntax
from ...analysis.syntax import called, is_stored, last_name
from ...analysis.words import bare
from .site import Changes, Site

CONFUSED = [
    ["min", "max"],
    ["any", "all"],
    ["list", "tuple"],
    ["int", "float"],
    ["lower", "upper"],
    ["strip", "lstrip", "rstrip"],
    ["append", "extend"],
    ["pop", "remove"],
    ["index", "count"],
    ["monotonic", "time"],
    ["isdigit", "isalpha", "isalnum"],
]
LIKE = {name: [other for other in group if other != name] for group in CONFUSED for name in group}
LIKE |= {
    "sum": ["len"],
    "set": ["list"],
    "sorted": ["list"],
    "title": ["lower"],
    "capitalize": ["lower"],
}
TIDYING = {
    ".strip()": "with any spaces at its ends. It needs `strip`.",
    ".lower()": "with any capital letters. It needs `lower`.",
    ".strip().lower()": "with any capital letters and spaces. It needs `strip` and `lower`.",
}


def variable(site: Site, node: ast.Name) -> Changes:
    name, outer = node.id, site.tree.parent[node]
    is_called = isinstance(outer, ast.Call) and outer.func is node
    kept = [f"self.{each}" for each in site.own.data] if site.function else []
    if is_stored(node):
        if isinstance(outer, ast.Assign | ast.AugAssign):
            for other in kept:
                yield site.swap(
                    "wrong-target", 1 if bare(other[5:]) == bare(name) else 0.05, node, other
                )
        return
    if name == "self":
        others = site.parameters if isinstance(outer, ast.Attribute) else []
        if last_name(outer)[:1] != "_":
            for other in others:
                yield site.swap("wrong-name", 0.5 if other == "other" else 0.1, node, other, outer)
        return
    is_variable = name in site.variables or name not in site.module_names and not is_called
    others = site.reachable(node)
    before = site.tree.source.text[site.tree.span(site.node)[0] : site.tree.span(node)[0]]
    is_again = before.count(name) > 1  # as in a line that was copied, and left unchanged
    if not is_called:
        for other in others:
            if other != name:
                odds = (
                    1.5 / max(len(others), 2) if is_variable or bare(other) == bare(name) else 0.1
                )
                yield site.swap(
                    "wrong-name",
                    odds * (2 if is_again and other in site.unread else 1),
                    node,
                    other,
                )
    if not is_called:
        for other in kept:
            yield site.swap("wrong-name", 1 if bare(other[5:]) == bare(name) else 0.08, node, other)
            if f"{other}()" in site.tree.source.text:
                yield site.swap("wrong-value", 0.1, node, f"{other}()")
    if is_variable:
        if isinstance(outer, ast.Attribute) and last_name(outer) in site.own.data:
            yield site.swap("wrong-name", 0.4, node, "self", outer)
    elif site.cls and name == site.cls.name and isinstance(outer, ast.Attribute):
        yield site.swap("class-for-self", 1.5, node, "self")
    else:
        alike = [n for n in site.module_names if n != name and _style(n) == _style(name)]
        if name in site.module_names:
            for other in alike:
                kind = "wrong-function" if is_called else "wrong-name"
                yield site.swap(kind, 1.5 / max(len(alike), 3), node, other)
        for other in LIKE.get(name, ()):
            yield site.swap("wrong-function", 1, node, other)
        if _style(name) == "class" and not is_called and called(outer) != "isinstance":
            yield site.swap("not-called", 0.5, node, f"{name}()")
    if not is_called:
        yield from _one_more_step(site, node, is_variable)


def _style(name: str) -> str:
    return "constant" if name.isupper() else "class" if name[0].isupper() else "function"


def attribute(site: Site, node: ast.Attribute) -> Changes:
    name, outer, owner = node.attr, site.tree.parent[node], site.text(node.value)
    is_called = isinstance(outer, ast.Call) and outer.func is node
    is_own = bool(syntax.own_attribute(node))
    own = site.own.methods if is_called else site.own.data
    others = [n for n in own if n[-2:] != "__"] if is_own else site.members.beside(name)
    kind = (
        "wrong-target" if is_stored(node) else "wrong-function" if is_called else "wrong-attribute"
    )
    statement = site.tree.statement_of(node)
    twins = [n for n in site.tree.header(statement) if getattr(n, "attr", "") == name]
    for other in [*others, *LIKE.get(name, ())]:
        if other == name or (site.function and is_own and other == site.function.name):
            continue
        if is_own and (f"self.{other}" in site.outputs) != (f"self.{name}" in site.outputs):
            continue
        odds = 1.5 if bare(other) == bare(name) else 1.5 / max(len(others), 2)
        yield site.swap(kind, odds * (0.4 if is_called and is_own else 1), node, f"{owner}.{other}")
        if len(twins) > 1 and node is twins[0]:
            text = re.sub(rf"\.{name}\b", f".{other}", site.tree.text(statement), count=len(twins))
            yield site.swap(kind, odds, statement, text, about=node)
    if is_called and site.cls and name in site.members.of(site.cls.name, own=False).methods:
        other = "super()" if is_own else "self"
        is_parents = is_own or called(node.value) == "super"
        kind, about = ("self-or-super", node) if is_parents else ("wrong-name", node.value)
        yield site.swap(kind, 0.5, node, f"{other}.{name}", about)
    if is_called or is_stored(node):
        return
    if is_own:
        for other in site.reachable(node):
            yield site.swap("wrong-name", 1 if bare(other) == bare(name) else 0.25, node, other)
    else:
        yield site.swap("attribute-for-object", 0.4, node, owner)
        for other in site.reachable(node) if site.cls else ():
            yield site.swap("wrong-name", 0.08, node, other)
        if isinstance(outer, ast.Return | ast.Assign):
            for other in site.own.data:
                yield site.swap("wrong-name", 0.15, node, f"self.{other}")
    is_method = name in site.members.methods or name in LIKE
    is_ever_called = f".{name}(" in site.program.text  # if not, a @property may be missing
    yield site.swap(
        "not-called",
        (1 if is_ever_called else 0.3) if is_method else 0.02,
        node,
        f"{site.text(node)}()",
    )
    yield from _one_more_step(site, node, True)


def _one_more_step(site: Site, node: ast.expr, is_variable: bool) -> Changes:
    """A value that is used as it is, where something has to be got from it first."""
    outer, text = site.tree.parent[node], site.text(node)
    if isinstance(outer, ast.Attribute) or not is_variable:
        return
    if isinstance(outer, ast.Compare | ast.Assign | ast.Lambda):
        for position in dict.fromkeys(re.findall(r"\w\[\d\]|\]\[\d\]", site.tree.text(site.node))):
            yield site.swap("whole-for-part", 0.3, node, f"{text}{position[1:]}")
    if isinstance(node, ast.Name) and (isinstance(outer, ast.Compare) or called(outer) == "append"):
        for items in dict.fromkeys(re.findall(r"(\w+)\[[a-z]", site.tree.text(site.node))):
            if items != node.id:
                yield site.swap("position-for-item", 0.25, node, f"{items}[{text}]", topic=items)
    name = bare(last_name(node))
    shapes = [s for cls, s in site.members.classes.items() if name.endswith(bare(cls))]
    fields = [each for shape in shapes for each in shape.data if each[0] != "_"]
    if not fields and isinstance(outer, ast.FormattedValue | ast.BinOp | ast.Call):
        fields = ["name"]
    if isinstance(node, ast.Name):  # whatever is read from it on other lines
        fields += re.findall(rf"\b{node.id}\.(\w+)\b(?!\()", site.tree.text(site.node))
        maker = site.maker_of(node.id).title()
        fields += site.members.of(maker).data if maker in site.members.classes else []
    for field in dict.fromkeys(each for each in fields if each[0] != "_"):
        yield site.swap("object-for-attribute", 0.25, node, f"{text}.{field}")
    is_called_elsewhere = f"{last_name(node).lstrip('_')}()" in site.program.text
    if is_called_elsewhere:
        yield site.swap("not-called", 0.5, node, f"{text}()")
    if isinstance(outer, ast.Compare | ast.Subscript | ast.BinOp | ast.Return):
        yield site.swap("text-or-number", 0.1, node, f"int({text})")
        yield site.swap("wrong-kind-of-value", 0.08, node, f"len({text})")
    yield from _tidied(site, node, 0.06)


def _tidied(site: Site, node: ast.expr, odds: float) -> Changes:
    is_tested = isinstance(
        site.tree.parent[node], ast.Compare | ast.UnaryOp | ast.Assign | ast.Return
    )
    if is_tested or odds > 0.1:
        for step, topic in TIDYING.items():
            yield site.swap("text-not-tidied", odds, node, site.text(node) + step, topic=topic)


def call(site: Site, node: ast.Call) -> Changes:
    name, function = called(node), site.text(node.func)
    arguments = [site.tree.text(each) for each in (*node.args, *node.keywords)]
    for one, two in combinations(node.args[:6], 2):
        if site.tree.text(one) != site.tree.text(two) and name not in ("min", "max"):
            odds = 2 / len(node.args)
            yield site.exchange("arguments-swapped", odds, node.func, one, two)
    if len(node.args) > 2:
        for turned in ([*arguments[1:], arguments[0]], [arguments[-1], *arguments[:-1]]):
            yield site.swap(
                "arguments-swapped", 0.5, node, f"{function}({', '.join(turned)})", node.func
            )
    for first, second in combinations(node.keywords, 2):
        yield site.exchange("arguments-swapped", 0.4, node.func, first.value, second.value)
    if any(isinstance(each, ast.GeneratorExp) for each in node.args):
        return

    def with_arguments(*new: str) -> str:
        return f"{function}({', '.join(new)})"

    for position, argument in enumerate([*node.args, *node.keywords]):
        text = with_arguments(*arguments[:position], *arguments[position + 1 :])
        odds = 0.5 if isinstance(argument, ast.keyword) else 0.15
        if name == "range":
            yield site.swap("wrong-range", 1, node, text)
        else:
            yield site.swap("argument-too-many", odds, node, text, about=argument)
    count = len(node.args)
    if count > 1:
        named = [keyword.arg for keyword in node.keywords]
        for other in site.members.parameters_of(name)[count:]:
            if other not in named:
                by_name = f"{other}={arguments[count - 1]}"
                text = with_arguments(*arguments[: count - 1], by_name, *arguments[count:])
                yield site.swap(
                    "argument-in-the-wrong-place", 0.8, node, text, node.args[-1], other
                )
    if name not in ("super", "print"):
        for other in site.unread:
            topic = other.removeprefix("self.")
            for position in range(count + 1):
                text = with_arguments(*arguments[:position], other, *arguments[position:])
                odds = 0.5 if position == count else 0.15
                yield site.swap("argument-is-missing", odds, node, text, topic=topic)
            text = with_arguments(*arguments, f"{topic.lstrip('_')}={other}")
            yield site.swap("argument-is-missing", 0.4, node, text, topic=topic)
    if not arguments and name in site.variables:
        for other in site.own.data:
            yield site.swap("argument-is-missing", 0.4, node, f"{name}(self.{other})", topic=other)
    if name == "__init__" and site.cls and not syntax.is_through_super(node):
        yield site.swap(
            "argument-is-missing", 2, node, with_arguments("self", *arguments), topic="self"
        )
    if name == "range" and node.args:
        for step in "+-":
            end = node.args[:2][-1]
            yield site.swap("wrong-range", 0.8, end, f"{site.text(end)} {step} 1", node)
    if name in ("range", "enumerate") and count == 1 and not _is_position_kept(site, node):
        text = (
            with_arguments(*arguments, "1")
            if name == "enumerate"
            else with_arguments("1", *arguments)
        )
        yield site.swap("off-by-one", 0.8, node, text)
    for other in [*site.parameters, *(f"self.{each}" for each in site.own.data)]:
        is_callable = f"{other.removeprefix('self.').lstrip('_')}()" in site.tree.source.text
        is_callable |= other in site.unread
        if not arguments and is_callable and other != function:
            yield site.swap("wrong-function", 0.6, node.func, other)
    if name == "split" and [site.tree.text(each)[1:-1] for each in node.args] == [" "]:
        yield site.swap("empty-pieces", 1.5, node, f"{site.text(node.func)}()")
    if name in ("randint", "randrange") and node.args:
        last, step = node.args[-1], "-" if name == "randint" else "+"
        yield site.swap("random-range", 1.5, last, f"{site.text(last)} {step} 1", node)
    if name in ("min", "max") and count == 2 and not site.tree.find(ast.Constant, node):
        yield site.swap("one-for-both", 0.5, node, f"({' + '.join(map(site.text, node.args))})")
    if name == "extend" and count == 1 and isinstance(node.func, ast.Attribute):
        text = f"{site.text(node.func.value)} = list({arguments[0]})"
        yield site.swap("adds-for-replacing", 0.8, node, text, node.func.value)
    if name == "append" and count == 1 and isinstance(node.args[0], ast.Name | ast.BinOp):
        yield site.swap("text-or-number", 0.3, node.args[0], f"str({arguments[0]})")
    if count == 1 and name in site.module_names:
        for both in node.args:
            if isinstance(both, ast.BinOp) and isinstance(both.op, ast.Add):
                text = " + ".join(
                    with_arguments(site.text(part)) for part in (both.left, both.right)
                )
                yield site.swap("joined-too-soon", 1, node, f"({text})")
    if name == "pop" and not arguments:
        yield site.swap("wrong-position", 2, node, with_arguments("0"))
    if name == "pop" and count == 1 and isinstance(node.args[0], ast.Name | ast.Call):
        text = with_arguments(f"{function[:-3]}index({arguments[0]})")
        yield site.swap("item-for-position", 0.8, node, text, node.args[0])
    # A list that always gets its items at the front is kept that way on purpose.
    if name == "insert" and count == 2 and site.tree.text(site.node).count(f"{function}(") < 3:
        for step in "+-" if isinstance(node.args[0], ast.Name) else "":
            yield site.swap("off-by-one", 0.6, node.args[0], f"{arguments[0]} {step} 1")
        yield site.swap("insert-for-append", 1, node, f"{function[:-6]}append({arguments[1]})")
    yield from _undone(site, node)
    if name and name in (site.interface.reads, "strip", "lower", "upper", "casefold"):
        yield from _tidied(site, node, 0.5)
        yield site.swap("text-or-number", 0.2, node, f"int({site.text(node)})")


def _undone(site: Site, node: ast.Call) -> Changes:
    """Without the call, or with what it works on in its place."""
    name = called(node)
    if isinstance(site.tree.parent[node], ast.Expr) or name == "super":
        return
    if name in ("replace", "split", "title", "lstrip", "rstrip") and isinstance(
        node.func, ast.Attribute
    ):
        yield site.swap(
            "wrong-function", 0.6, node, f"{site.text(node.func.value)}.strip()", node.func
        )
    is_copy = name in ("list", "copy", "sorted")
    is_copy &= name != "sorted" or isinstance(site.tree.parent[node], ast.Attribute | ast.Call)
    if not node.args and not node.keywords:
        yield site.swap("called-too-soon", 0.5, node, site.text(node.func))
        if isinstance(node.func, ast.Attribute) and not syntax.own_attribute(node.func):
            kind = "works-on-a-copy" if is_copy else "step-too-many"
            yield site.swap(kind, 0.5, node, site.text(node.func.value))
        elif name.startswith("get"):
            for field in site.own.data:
                yield site.swap("works-on-a-copy", 0.2, node, f"self.{field}")
    if not (len(node.args) == 1 or name in ("min", "max")):
        return
    for argument in node.args:
        yield site.swap(
            "works-on-a-copy" if is_copy else "step-too-many", 0.3, node, site.text(argument)
        )


def fixed_value(site: Site, node: ast.Constant) -> Changes:
    if isinstance(site.tree.parent[node], ast.JoinedStr | ast.Expr | ast.Dict | ast.arguments):
        return
    kept = [f"self.{each}" for each in site.own.data] if site.function else []
    counters = [site.tree.text(loop.target) for loop in site.find(ast.For) if site.cls]
    for other in dict.fromkeys([*site.reachable(node), *kept]):
        if other in counters and other in site.unread and called(site.tree.parent[node]):
            continue  # a loop that only counts need not use its variable
        if other in site.variables and other not in (*site.unread, *site.parameters):
            if other in site.flags or isinstance(site.tree.parent[node], ast.Subscript):
                continue  # it would fit only by accident
        odds = 1 if other in site.unread else 0.4 if node.value is None else 0.05
        topic = other.removeprefix("self.")
        yield site.swap("fixed-value", odds, node, other, topic=topic)
        if f"{other}()" in site.tree.source.text:
            yield site.swap("fixed-value", 0.3, node, f"{other}()", topic=topic)
        if type(node.value) is int and node.value > 2:
            yield site.swap(
                "fixed-value", 0.15, node, f"len({other})", topic=f"how long {topic} is"
            )


def picked_item(site: Site, node: ast.Subscript) -> Changes:
    """One that is handed on, where an object of that class or a value at hand is needed."""
    outer, items = site.tree.parent[node], site.text(node.value)
    if site.cls and not is_stored(node) and isinstance(outer, ast.Return | ast.Assign | ast.Call):
        kept = [f"self.{each}" for each in site.own.data]
        if items in kept and getattr(outer, "func", None) is not node:
            for other in (each for each in kept if each not in (items, *site.outputs)):
                yield site.swap("not-called", 0.5, node, f"{site.text(node)}({other})")
        for other in (*site.reachable(node), *kept):
            yield site.swap("wrong-name", 0.06, node, other)


EDITS = {
    ast.Subscript: [picked_item],
    ast.Name: [variable],
    ast.Attribute: [attribute],
    ast.Call: [call],
    ast.Constant: [fixed_value],
}


def _is_position_kept(site: Site, call: ast.Call) -> bool:
    """Whether a line stores the position that `enumerate` gives. That line may be wrong by one."""
    loop = site.tree.parent[call]
    if not isinstance(loop, ast.For) or not isinstance(loop.target, ast.Tuple):
        return False
    kept = [site.tree.text(node.value) for node in site.tree.find(ast.Assign, loop)]
    return site.tree.text(loop.target.elts[0]) in kept
