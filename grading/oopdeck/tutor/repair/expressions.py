"""Small edits to operators, conditions and literals."""

import ast
import re
from itertools import combinations

from ...analysis.syntax import called, is_stored, last_name, quoted, target_of
from ...analysis.tree import JUMPS
from .site import Changes, Site

SIGNS: dict[type, str] = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.In: "in",
    ast.NotIn: "not in",
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.Pow: "**",
}
BOUNDARY = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
IDENTITY = {"is": "==", "==": "is", "is not": "!=", "!=": "is not"}
OPPOSITE = {"==": "!=", "!=": "==", "is": "is not", "is not": "is", "in": "not in", "not in": "in"}
OTHER_COMPARISONS = {
    "<": [">", ">=", "==", "!="],
    "<=": [">=", ">", "=="],
    ">": ["<", "<=", "==", "!="],
    ">=": ["<=", "<", "=="],
    "==": [">=", "<=", ">", "<", "in"],
    "!=": [">", "<", "not in"],
    "in": ["=="],
    "not in": ["!="],
}
EXACTLY = {
    "<": [("==", -1)],
    ">": [("==", 1)],
    ">=": [("!=", -1)],
    "==": [("!=", 1), ("!=", -1)],
    "!=": [("==", 1), ("==", -1)],
}
MEANINGS = {
    "<": "less than",
    "<=": "less than or equal to",
    ">": "greater than",
    ">=": "greater than or equal to",
    "==": "equal to",
    "!=": "not equal to",
    "in": "one of",
    "not in": "not one of",
}
OTHER_SIGNS = {
    "+": ["-", "*"],
    "-": ["+"],
    "*": ["+", "//"],
    "/": ["//", "%"],
    "//": ["%", "*"],
    "%": ["//"],
    "&": ["and"],
    "|": ["or"],
}


def comparison(site: Site, node: ast.Compare) -> Changes:
    sides = [site.text(side) for side in (node.left, *node.comparators)]
    signs = [SIGNS[type(sign)] for sign in node.ops]

    def with_sign(position: int, sign: str) -> str:
        new = [*signs[:position], sign, *signs[position + 1 :], ""]
        return " ".join(f"{side} {each}" for side, each in zip(sides, new, strict=True))

    is_none = sides[-1] == "(None)"
    for position, sign in enumerate(signs):
        if sign in BOUNDARY:
            text, topic = with_sign(position, BOUNDARY[sign]), _when(node, position, BOUNDARY[sign])
            yield site.swap("boundary", 2, node, text, topic=topic)
        if sign in OPPOSITE:
            yield site.swap("test-is-inverted", 1, node, with_sign(position, OPPOSITE[sign]))
        if sign in IDENTITY and not is_none and ("is" in sign or sides[-1][0] != "("):
            odds = 1 if "is" in sign else 0.2
            yield site.swap("same-object-or-equal", odds, node, with_sign(position, IDENTITY[sign]))
        if is_none:
            continue
        for other in OTHER_COMPARISONS.get(sign, []):
            if sides[-1].startswith(("('", '("')) and (other in BOUNDARY or len(sides[-1]) < 6):
                continue  # one text is less than another, or a piece of it, only by accident
            text, topic = with_sign(position, other), _when(node, position, other)
            yield site.swap("wrong-comparison", 0.6, node, text, topic=topic)
    limit = getattr(node.comparators[0], "value", None)
    if len(signs) == 1 and type(limit) is int:
        # A test for "too many", or for "enough", where only one number will do.
        for sign, step in EXACTLY.get(signs[0], []):
            text, topic = f"{sides[0]} {sign} {limit + step}", _only(node, sign, limit + step)
            yield site.swap("wrong-comparison", 0.4, node, text, topic=topic)
    if sides[-1] in ("(None)", "(0)", "([])", '("")') and signs[0] in IDENTITY:
        if signs[0] in ("is", "=="):
            by_truth, by_none = f"(not {sides[0]})", f"{sides[0]} is None"
        else:
            by_truth, by_none = f"({sides[0]})", f"{sides[0]} is not None"
        yield site.swap("empty-or-none", 0.5, node, by_truth)
        yield site.swap("empty-or-none", 0.3, node, by_none)
    if signs[0] in IDENTITY:
        for side in (node.left, node.comparators[0]):
            if isinstance(side, ast.Name) and site.maker_of(side.id) in ("", "len"):
                yield site.swap("text-or-number", 0.25, side, f"str({side.id})")
    if last_name(node.left) == last_name(node.comparators[0]) and signs[0] in IDENTITY:
        owners = [
            site.text(n.value) for n in (node.left, *node.comparators) if type(n) is ast.Attribute
        ]
        if len(owners) == 2:
            text = f" {'is' if signs[0] in ('is', '==') else 'is not'} ".join(owners)
            yield site.swap("attribute-for-identity", 0.8, node, text, topic=last_name(node.left))
    if signs == ["in"]:
        yield site.exchange("wrong-order", 0.3, node, node.left, node.comparators[0])


def _when(node: ast.Compare, position: int, sign: str) -> str:
    """Says in words what a comparison should ask."""
    left, right = [node.left, *node.comparators][position : position + 2]
    only = "only " if sign in ("<", ">") else ""
    return f"It should be true {only}when {quoted(left)} is {MEANINGS[sign]} {quoted(right)}."


def _only(node: ast.Compare, sign: str, number: int) -> str:
    when = "only when" if sign == "==" else "for every value, except when"
    return f"It should be true {when} {quoted(node.left)} is {number}."


def condition(site: Site, node: ast.If | ast.While | ast.IfExp) -> Changes:
    test = node.test
    if not isinstance(test, ast.UnaryOp):
        yield site.swap("test-is-inverted", 0.5, test, f"not {site.text(test)}")
    if isinstance(test, ast.Name | ast.Attribute) and "None" in site.tree.source.text:
        yield site.swap("empty-or-none", 0.7, test, f"{site.text(test)} is not None")
    if isinstance(test, ast.Compare):
        for flag in site.flags:
            if flag not in site.tree.text(test):
                yield site.swap("wrong-condition", 0.4, test, flag)
                yield site.swap("wrong-condition", 0.2, test, f"not {flag}")
    if isinstance(node, ast.If) and not node.orelse and not site.cls:
        if not isinstance(node.body[-1], JUMPS):
            yield site.swap("test-not-needed", 0.5, test, "True")
    if isinstance(node, ast.IfExp):
        yield site.exchange("branches-swapped", 0.8, node, node.body, node.orelse)


def negation(site: Site, node: ast.UnaryOp) -> Changes:
    if isinstance(node.op, ast.Not):
        yield site.swap("test-is-inverted", 1, node, site.text(node.operand))
        if isinstance(node.operand, ast.Name | ast.Attribute):
            yield site.swap("empty-or-none", 0.7, node, f"{site.text(node.operand)} is None")
    elif not isinstance(node.operand, ast.Constant):
        yield site.swap("wrong-operator", 1, node, site.text(node.operand))
        for other in (f"(1 - {site.text(node.operand)})", "0") if site.cls else ():
            yield site.swap("wrong-value", 1, node, other)


def joined_tests(site: Site, node: ast.BoolOp) -> Changes:
    word, other = (" and ", " or ") if isinstance(node.op, ast.And) else (" or ", " and ")
    parts = [site.text(part) for part in node.values]
    yield site.swap("and-or", 1.5, node, f"({other.join(parts)})")
    for position, part in enumerate(node.values):
        rest = word.join(parts[:position] + parts[position + 1 :])
        yield site.swap("test-too-many", 0.7, node, f"({rest})", about=part)
        if not isinstance(part, ast.UnaryOp | ast.Compare):
            yield site.swap("test-is-inverted", 0.6, part, f"not {parts[position]}")
    yield site.exchange("wrong-order", 0.2, node, node.values[0], node.values[-1])
    if len(parts) == 2 and word == " or " and isinstance(node.values[0], ast.Name):
        text = f"({parts[1]} if {parts[0]} is None else {parts[0]})"
        yield site.swap("empty-or-none", 0.7, node, text)


def calculation(site: Site, node: ast.BinOp) -> Changes:
    left, right, sign = site.text(node.left), site.text(node.right), SIGNS.get(type(node.op), "")
    for other in OTHER_SIGNS.get(sign, []):
        kind = "true-division" if (sign, other) == ("/", "//") else "wrong-operator"
        yield site.swap(kind, 0.55, node, f"({left} {other} {right})")
    if sign == "+" and '"' in left + right:
        fields = site.tree.find(ast.Attribute, node)
        if len(fields) == 2 and fields[1] not in site.tree.within(fields[0]):
            yield site.exchange("wrong-order", 0.5, node, *fields)
        for side in node.left, node.right:
            if not isinstance(side, ast.Constant | ast.BinOp):
                yield site.swap("text-or-number", 0.2, side, f"str({site.text(side)})")
    is_joined = sign == "+" and {type(node.left), type(node.right)} & {ast.List, ast.Tuple}
    if is_joined or sign in ("-", "/", "//", "%"):
        yield site.swap("wrong-order", 1.1, node, f"({right} {sign} {left})")
    is_one = right == "(1)" and sign in "+-"
    kind, about = ("off-by-one", node) if is_one else ("term-too-many", node.right)
    yield site.swap(kind, 0.9 if is_one else 0.4, node, left, about=about)
    yield site.swap("term-too-many", 0.15, node, right, about=node.left)
    if sign == "-":
        is_part = isinstance(site.tree.parent[node], ast.BinOp | ast.Compare)
        yield site.swap("no-floor", 0.15 if is_part else 0.7, node, f"max(0, {site.text(node)})")
    if isinstance(node.right, ast.BinOp) and type(node.right.op) in SIGNS:
        yield site.swap("wrong-brackets", 0.5, node, f"{left} {sign} {site.tree.text(node.right)}")
    for inner, is_left in (node.left, True), (node.right, False):
        if isinstance(inner, ast.BinOp) and sign in "+-" and type(inner.op) in SIGNS:
            a, b, tight = site.text(inner.left), site.text(inner.right), SIGNS[type(inner.op)]
            text = (
                f"{a} {tight} ({b} {sign} {right})"
                if is_left
                else f"({left} {sign} {a}) {tight} {b}"
            )
            yield site.swap("wrong-brackets", 0.3, node, f"({text})")


def literal(site: Site, node: ast.Constant) -> Changes:
    value, outer = node.value, site.tree.parent[node]
    if isinstance(outer, ast.JoinedStr | ast.Expr):
        return
    if isinstance(value, bool):
        yield site.swap("wrong-truth-value", 1, node, str(not value))
    elif value is None:
        for other in "False", "True":
            yield site.swap("wrong-truth-value", 0.15, node, other)
    elif isinstance(value, int):
        yield from _whole_number(site, node, value)
    elif (
        isinstance(value, str)
        and " " in value
        and isinstance(outer, ast.Assign)
        and not site.function
    ):
        yield site.swap("text-for-items", 1, node, repr(value.split()))
    elif isinstance(value, str) and len(value) < 12:
        is_compared = isinstance(outer, ast.Compare)
        if value in ("True", "False", "None"):
            yield site.swap("wrong-kind-of-value", 2, node, value)
        if (
            len(value) > 1
            and not value.isalpha()
            and isinstance(outer, ast.Compare | ast.Call | ast.Assign)
        ):
            yield site.swap("text-for-items", 0.3, node, repr(tuple(value)))
        if value.isdecimal():
            yield site.swap("text-or-number", 0.05 + 0.3 * is_compared, node, str(int(value)))
        for other in sorted({value.lower(), value.upper(), value.title(), value.strip()} - {value}):
            yield site.swap("wrong-text", 0.05 + 0.3 * is_compared, node, repr(other))


def _whole_number(site: Site, node: ast.AST, value: int) -> Changes:
    if isinstance(site.tree.parent[node], ast.UnaryOp):
        node, value = site.tree.parent[node], -value
    outer = site.tree.parent[node]
    outer = site.tree.parent[outer] if isinstance(outer, ast.Slice) else outer
    is_position = isinstance(outer, ast.Subscript) or called(outer) in ("pop", "insert")
    kind, about = ("wrong-position", outer) if is_position else ("wrong-number", node)
    if called(outer) == "range":
        kind, about = "wrong-range", outer
    others = [value + 1, value - 1]
    if is_position:
        others += [0, -1, -2, -value]
    elif value == 1 and isinstance(site.tree.parent[outer], ast.Slice | ast.Subscript):
        others = []  # the next position but one is right only by accident
    elif value == 1 and isinstance(outer, ast.AugAssign):
        others = [2]  # to add 0 is to take the line out, which is another edit
    for other in dict.fromkeys(others):
        # A count most often starts at 0, and a test of it can make up for any other start.
        is_a_start = isinstance(outer, ast.Assign) and site.function and 0 in (value, other)
        odds = (1.6 if value else 0.4) if is_a_start else 0.6
        yield site.swap(kind, odds, node, str(other), about)
    if value >= 10 and isinstance(outer, ast.BinOp):
        yield site.swap("wrong-number", 0.3, node, str(value * 10))
    if isinstance(outer, ast.Compare):
        yield site.swap("text-or-number", 0.2, node, f"'{value}'")


def digit_in_a_text(site: Site, node: ast.Constant | ast.JoinedStr) -> Changes:
    if not isinstance(site.tree.parent[node], ast.JoinedStr | ast.Expr):
        text = site.tree.text(node)
        for found in re.finditer(r"(?<=[a-z] )[0-2]\b", text):
            other = "2" if found[0] == "1" else "1"
            yield site.swap(
                "wrong-text", 0.4, node, text[: found.start()] + other + text[found.end() :]
            )


def items(site: Site, node: ast.List | ast.Tuple | ast.Set) -> Changes:
    parts = [site.tree.text(item) for item in node.elts]
    if len(parts) <= 5:
        for one, two in combinations(node.elts, 2):
            yield site.exchange("wrong-order", 1.2 / len(parts), node, one, two)
    if is_stored(node) or not parts:
        return
    if len(parts) == 1 and isinstance(node.elts[0], ast.Attribute):
        for other in site.variables:
            text = f"({parts[0]}, {other}.{node.elts[0].attr})"
            topic = f"does the same for {other}"
            yield site.swap("done-for-only-one", 0.4, node, text, topic=topic)
    if all(part.endswith("()") for part in parts):
        yield site.swap(
            "called-too-soon", 2, node, site.tree.text(node).replace("()", ""), node.elts[0]
        )
    if not isinstance(site.tree.parent[node], ast.Compare):
        other = "({},)" if isinstance(node, ast.List) else "[{}]"
        yield site.swap("wrong-kind-of-value", 0.3, node, other.format(", ".join(parts)))
    for position, item in enumerate(node.elts):
        rest = "".join(f"{part}, " for part in parts[:position] + parts[position + 1 :])
        text = f"[{rest}]" if isinstance(node, ast.List) else f"({rest})"
        yield site.swap("item-too-many", 0.4 / len(parts), node, text, about=item)


def table(site: Site, node: ast.Dict) -> Changes:
    for one, two in combinations(node.values if len(node.values) <= 5 else [], 2):
        yield site.exchange("wrong-order", 0.6, node, one, two)


def text_with_values(site: Site, node: ast.JoinedStr) -> Changes:
    fields = [part.value for part in node.values if isinstance(part, ast.FormattedValue)]
    for field in fields:
        if isinstance(field, ast.Name):
            yield site.swap("off-by-one", 0.2, field, f"{field.id} + 1")
    if len(fields) == 2:
        yield site.exchange("wrong-order", 0.3, node, *fields)


def other_end(site: Site, node: ast.Compare | ast.Tuple | ast.Call) -> Changes:
    ends = [n.slice for n in site.tree.find(ast.Subscript, node) if type(n.slice) is ast.Constant]
    if len(ends) > 1 and (site.cls or all(getattr(end, "value", None) == 0 for end in ends)):
        text = re.sub(r"\[(\d)\]", lambda found: f"[{~int(found[1])}]", site.tree.text(node))
        yield site.swap("wrong-end", 1.5, node, text)


def as_text(site: Site, node: ast.ListComp | ast.GeneratorExp | ast.DictComp) -> Changes:
    item = node.key if isinstance(node, ast.DictComp) else node.elt
    if isinstance(item, ast.Name | ast.BinOp):
        yield site.swap("text-or-number", 0.6, item, f"str({site.tree.text(item)})")


def subscript(site: Site, node: ast.Subscript) -> Changes:
    if isinstance(node.slice, ast.Constant) and not is_stored(node):
        whole = site.text(node.value)
        yield site.swap("part-for-whole", 0.4, node, whole, topic=whole)
    if isinstance(node.slice, ast.Slice):
        yield site.swap("step-too-many", 0.5, node, site.text(node.value))
        if node.slice.upper and not node.slice.lower:
            text = f"{site.text(node.value)}[-{site.text(node.slice.upper)}:]"
            yield site.swap("wrong-end", 1, node, text)
        elif node.slice.lower and not node.slice.upper:
            count = site.text(getattr(node.slice.lower, "operand", node.slice.lower))
            yield site.swap("wrong-end", 1, node, f"{site.text(node.value)}[:{count}]")
    elif site.tree.find(ast.Name, node.slice):
        for step in "-+":
            yield site.swap("off-by-one", 0.5, node.slice, f"{site.text(node.slice)} {step} 1")
        text = f"{site.text(node.slice)} % len({site.text(node.value)})"
        yield site.swap("index-never-wraps", 0.3, node.slice, text)
        yield site.swap("wrong-position", 0.2, node.slice, f"1 - {site.text(node.slice)}", node)


def handed_on(site: Site, node: ast.Return | ast.Assign | ast.AnnAssign) -> Changes:
    """A value that is returned or stored may need one more step."""
    value = node.value
    if value is None or isinstance(value, ast.Constant | ast.JoinedStr):
        return
    text = site.text(value)
    parts = [value.body, value.orelse] if isinstance(value, ast.IfExp) else [value]
    for part in parts:
        is_local = site.cls and type(target_of(node)) is ast.Name
        if isinstance(part, ast.Name | ast.Attribute) and not is_local:
            yield site.swap("list-not-copied", 0.5, part, f"list({site.text(part)})")
    if isinstance(value, ast.Compare | ast.BoolOp) or type(getattr(value, "op", 0)) is ast.Not:
        yield site.swap("test-is-inverted", 0.3, value, f"not {text}")
        yield site.swap("wrong-kind-of-value", 0.15, value, f"bool({text})")
        return
    for other in site.unread:
        for step in "-+":
            topic = other.removeprefix("self.")
            yield site.swap("term-is-missing", 0.3, value, f"{text} {step} {other}", topic=topic)
    if isinstance(value, ast.Name | ast.ListComp):
        yield site.swap("not-combined", 0.2, value, f"sum({text})")
    for kind in "int", "str", "list", "tuple":
        yield site.swap("wrong-kind-of-value", 0.1, value, f"{kind}({text})")
    for step in "+-":
        yield site.swap("off-by-one", 0.08, value, f"{text} {step} 1")


EDITS = {
    ast.Compare: [comparison, other_end],
    ast.Call: [other_end],
    ast.ListComp: [as_text],
    ast.GeneratorExp: [as_text],
    ast.DictComp: [as_text],
    ast.If: [condition],
    ast.While: [condition],
    ast.IfExp: [condition],
    ast.UnaryOp: [negation],
    ast.BoolOp: [joined_tests],
    ast.BinOp: [calculation],
    ast.Constant: [literal, digit_in_a_text],
    ast.List: [items],
    ast.Tuple: [items, other_end],
    ast.Set: [items],
    ast.Dict: [table],
    ast.JoinedStr: [text_with_values, digit_in_a_text],
    ast.Subscript: [subscript],
    ast.Return: [handed_on],
    ast.Assign: [handed_on],
    ast.AnnAssign: [handed_on],
}
