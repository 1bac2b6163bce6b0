"""A value that is thrown away, or is not the value that it seems to be."""

import ast
import re

from ...analysis.effects import RETURNING_NONE
from ...analysis.syntax import called, is_stored, last_name, quoted, target_of
from ...analysis.tree import Line
from ..finding import Finding
from .scope import Findings, Scope

NEW_TEXT = {"strip", "lstrip", "rstrip", "lower", "upper", "casefold", "title", "replace"}
NEW_VALUE = {"sorted", "reversed", "list", "tuple", "str", "max", "min", "sum", "abs", "hash"}
ONE_PASS = {"map", "filter", "zip", "reversed", "enumerate"}
BUILT_IN_METHODS = NEW_TEXT - {"title"} | {"pop", "copy", "sort", "reverse", "isdigit", "clear"}


def error_not_raised(scope: Scope) -> Findings:
    for node in scope.statements(ast.Expr, ast.Return):
        name = last_name(node.value)
        if name == "NotImplementedError" and scope.function and scope.function.name[:2] == "__":
            text = "NotImplementedError is an error. The value that tells Python to try the other "
            yield scope.say(
                node, f"{text}object is a value with a shorter name, without the Error."
            )
        elif re.fullmatch(r"[A-Z]\w*Error|Exception", name):
            verb = "returns" if isinstance(node, ast.Return) else "makes"
            text = f"This line only {verb} the {name}, like any other value. An exception takes "
            yield scope.say(node, f"{text}effect only with `raise`.")


def result_thrown_away(scope: Scope) -> Findings:
    if not scope.function:
        return
    effects = scope.program.effects
    for node in scope.find(ast.Expr):
        value, name = node.value, called(node)
        is_method = isinstance(getattr(value, "func", None), ast.Attribute)
        is_own = name in scope.program.members.methods
        if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq):
            text = (
                "compares, and nothing uses the answer. To assign, use one `=`. "
                "To give the answer, use `return`."
            )
        elif isinstance(
            value, ast.BinOp | ast.Compare | ast.UnaryOp | ast.JoinedStr | ast.Subscript
        ):
            text = "calculates a value, and then nothing keeps it or returns it."
        elif name in NEW_TEXT and is_method and not is_own:
            text = "makes a new text, and nothing keeps it. The old text never changes."
        elif (name in NEW_VALUE and not is_method) or (
            name in ("sample", "copy", "replace") and not is_own
        ):
            text = "makes a new value and changes nothing, and nothing keeps or returns that value."
        elif name in scope.program.members.classes and not name.endswith("Error"):
            yield scope.say(
                node,
                f"This line makes a new {name}, and then nothing is done with it: it is not kept "
                "or returned, and none of its methods is called.",
                is_cause=False,
            )
            continue
        elif is_own and name.startswith(("is_", "get_")) and not effects.does_something(name):
            text = "gives an answer and changes nothing, and nothing keeps or tests that answer."
            yield scope.say(node, f"{quoted(value)} {text}", is_cause=False)
            continue
        else:
            continue
        if not isinstance(scope.tree.parent[node], ast.Try):  # where it may be a test
            yield scope.say(node, f"{quoted(value)} {text}")


def colon_for_equals(scope: Scope) -> Findings:
    hints = scope.find(ast.AnnAssign)
    if isinstance(scope.node, ast.ClassDef):
        hints = [node for node in scope.node.body if isinstance(node, ast.AnnAssign)]
    for hint in hints:
        value = getattr(hint.annotation, "value", None)
        is_a_value = type(value) is int or (type(value) is str and last_name(hint.target).isupper())
        if hint.value is None and (is_a_value or isinstance(hint.target, ast.Attribute)):
            text = "A colon (:) only gives a type, so this line assigns nothing. Use `=`."
            yield scope.say(hint, text, is_cause=is_a_value)


def method_called_on_another_class(scope: Scope) -> Findings:
    """Such as `Timer.start(self)`, in a class that is not a Timer."""
    members = scope.program.members
    for call in scope.find(ast.Call):
        if not (scope.cls and isinstance(call.func, ast.Attribute) and call.args):
            continue
        owner = scope.tree.text(call.func.value)
        is_another = owner in members.classes and owner not in members.lineage(scope.cls.name)
        if is_another and scope.tree.text(call.args[0]) == "self" and called(call) != "__init__":
            yield scope.say(
                call,
                f"{owner} is the class itself, and `self` is not one of its objects. Call "
                f"`{call.func.attr}` on the {owner} object that you have, and leave `self` out.",
            )._replace(name="class-used-for-an-object")


def method_not_called(scope: Scope) -> Findings:
    members = scope.program.members
    for node in scope.find(ast.Attribute):
        is_method = node.attr in BUILT_IN_METHODS or node.attr in members.methods
        if is_method and node.attr not in members.data and _is_used_as_a_value(scope, node):
            is_ever_called = f".{node.attr}(" in scope.program.text or node.attr[0] == "_"
            is_ever_called |= node.attr not in members.methods
            is_a_step = isinstance(scope.tree.parent[node], ast.Expr)
            text = f"{quoted(node)} names the method but does not call it. A call needs round "
            if node.attr in members.methods:
                text += "brackets, unless the method is marked @property."
            elif node.attr in RETURNING_NONE and not is_a_step:
                text += "brackets, and a line of its own, since this method returns None."
            else:
                text += "brackets."
            yield scope.say(
                node,
                text,
                # If nothing ever calls it, it may be its @property that is missing.
                is_cause=(is_ever_called or is_a_step) and not scope.is_aside(node),
            )


def function_not_called(scope: Scope) -> Findings:
    tree = scope.tree
    functions = {node.name for node in tree.root.body if isinstance(node, ast.FunctionDef)}
    functions -= {each.arg for each in scope.find(ast.arg)}
    for name in scope.find(ast.Name):
        outer = tree.parent[name]
        is_tested = getattr(outer, "test", None) is name or name in getattr(outer, "ifs", ())
        if name.id in functions and is_tested:
            if all(each.id != name.id for each in tree.names(tree.root, stored=True)):
                yield scope.say(
                    name,
                    f"`{name.id}` names the function but does not call it, so this test is always "
                    "true. A call needs round brackets, with its arguments inside.",
                )._replace(name="method-not-called")


def _is_used_as_a_value(scope: Scope, node: ast.Attribute) -> bool:
    outer = scope.tree.parent[node]
    if isinstance(outer, ast.Assign):
        name = last_name(outer.targets[0])
        return outer.value is node and bool(name) and f"{name}(" not in scope.tree.source.text
    if isinstance(outer, ast.Call):
        if node.attr in NEW_TEXT and node.attr not in scope.program.members.methods:
            return node in outer.args and last_name(node.value) != "str"
        return node in outer.args and called(outer) in (
            "len",
            "str",
            *scope.program.interface.methods,
        )
    if isinstance(outer, ast.If | ast.While | ast.IfExp):
        return outer.test is node
    if isinstance(outer, ast.Attribute):
        return not outer.attr.startswith("__")
    plain = ast.Expr | ast.Return | ast.FormattedValue | ast.Compare | ast.UnaryOp | ast.BinOp
    return isinstance(outer, plain | ast.BoolOp)


def none_from_changing_in_place(scope: Scope) -> Findings:
    for call in scope.find(ast.Call):
        name, outer = called(call), scope.tree.parent[call]
        is_ignored = isinstance(
            outer, ast.Expr | ast.Lambda | ast.BoolOp | ast.IfExp | ast.ListComp
        )
        is_used = not is_ignored and (isinstance(call.func, ast.Attribute) or name == "shuffle")
        if name in RETURNING_NONE and is_used and name not in scope.program.members.methods:
            if name == "remove" and call.args and isinstance(call.args[0], ast.Constant):
                continue  # it fails before it can return
            advice = "Call it on a line of its own, and then use the list."
            if name == "remove" and called(outer) in ("append", "insert", "add"):
                advice = "It does not give the item that it removes. Add the item itself."
            yield scope.say(
                call,
                f"{name}() changes the list itself and returns None, and this line uses that "
                f"None. {advice}",
            )


def used_up(scope: Scope) -> Findings:
    tree = scope.tree
    for node in scope.find(ast.Assign) if scope.function else []:
        name, maker = getattr(node.targets[0], "id", ""), called(node.value)
        if maker not in ONE_PASS or not name or not isinstance(node.value, ast.Call):
            continue
        names = [each for each in scope.find(ast.Name) if each.id == name]
        uses = sorted(names[1:], key=tree.span)
        if any(map(is_stored, uses)) or any(called(tree.parent[use]) == "next" for use in uses):
            continue
        if len(uses) > 1 and isinstance(node.value.func, ast.Name):
            yield scope.say(
                uses[1],
                f"`{name}` comes from `{maker}`, which gives each item only once. An earlier use, "
                f"on line {uses[0].lineno}, has taken items already, so this one does not see "
                "them. Make a list of it first.",
                is_cause=tree.statement_of(uses[0]) in [uses[1], *tree.ancestors(uses[1])],
            )


def chained_with_true(scope: Scope) -> Findings:
    for node in scope.find(ast.Compare):
        last = node.comparators[-1]
        if len(node.ops) == 2 and isinstance(last, ast.Constant) and type(last.value) is bool:
            yield scope.say(
                node,
                f"Python reads {quoted(node)} as two tests, and the second compares "
                f"{quoted(node.comparators[0])} itself with {last.value}. The first test is True "
                "or False already, so it does not need the second.",
            )


def true_division(scope: Scope) -> Findings:
    for node in scope.find(ast.BinOp):
        outer = scope.tree.parent[node]
        if isinstance(node.op, ast.Div) and isinstance(outer, ast.Slice):
            yield scope.say(
                node,
                f"{quoted(node)} divides with `/`, which always gives a number with a decimal "
                "point. A position must be a whole number, which `//` gives.",
            )


def sign_after_the_equals(scope: Scope) -> Findings:
    for node in scope.find(ast.Assign):
        if re.search(r"=(\+ ?|- )\w", scope.tree.text(node)) and scope.function:
            yield scope.say(
                node,
                "With the sign after the =, this line only sets a value, and the old one is lost. "
                "To add or subtract, write `+=` or `-=`, with the `=` last.",
            )


def braces_without_an_f(scope: Scope) -> Findings:
    known = {"super", *(node.id for node in scope.find(ast.Name))} | {
        a.arg for a in scope.find(ast.arg)
    }
    for node in scope.find(ast.Constant):
        if not isinstance(node.value, str) or "{" not in node.value:
            continue
        found = re.search(r"\{(\w+)[^{}]*\}", node.value)
        holder = last_name(target_of(scope.tree.statement_of(node)))
        is_template = ".format" in scope.tree.text(scope.tree.statement_of(node)) or (
            bool(holder) and f"{holder}.format" in scope.tree.source.text
        )
        outer = scope.tree.parent[node]
        is_idle = isinstance(outer, ast.Expr) or called(outer) == "print"
        if found and found[1] in known and not is_template and not is_idle:
            before = scope.tree.text(node).partition(found[0])[0]
            dollar = " Python needs no $ there." if f"${found[0]}" in node.value else ""
            yield Finding(
                f"The text has {found[0]} in it, and that part stays exactly as you typed it. "
                "Values are filled in only when the string has an f in front of its opening quote."
                + dollar,
                Line(scope.tree.source, node.lineno + before.count("\n")),
                is_cause=not scope.is_aside(node),
            )


def missing_comma(scope: Scope) -> Findings:
    for node in scope.find(ast.Constant):
        is_item = isinstance(scope.tree.parent[node], ast.List | ast.Tuple | ast.Set)
        if is_item and isinstance(node.value, str) and " " not in node.value:
            if re.fullmatch(r"""(["'])[^"']+\1\s*(["'])[^"']+\2""", scope.tree.text(node)):
                yield scope.say(
                    node,
                    f"Two strings with no comma between them are joined into one, so this holds "
                    f"{node.value!r} as a single item.",
                )


def stray_comma(scope: Scope) -> Findings:
    for node in scope.statements(ast.Assign, ast.Return):
        if isinstance(node.value, ast.Tuple) and len(node.value.elts) == 1:
            if scope.tree.text(node).endswith(","):
                yield scope.say(
                    node, "The comma at the end of this line puts the value inside a tuple."
                )


def swap_loses_a_value(scope: Scope) -> Findings:
    for first in scope.find(ast.Assign):
        left, right = (
            [*map(ast.unparse, getattr(n, "elts", []))] for n in (first.targets[0], first.value)
        )
        if len(left) == len(right) == 2 and right[0] == right[1] in left:
            lost = left[left[0] == right[0]]
            yield scope.say(first, f"Both get `{right[0]}`, so the value of `{lost}` is lost.")
        block = scope.tree.block_of(first)
        for second in block[block.index(first) + 1 :][:1]:
            if isinstance(second, ast.Assign):
                one, two = ([*map(ast.unparse, (n.targets[0], n.value))] for n in (first, second))
                if one == two[::-1]:
                    yield scope.say(
                        first,
                        f"This line overwrites `{one[0]}`, so the next one only copies the same "
                        "value back. To swap two values, the old one has to be kept somewhere.",
                    )


def assigned_to_itself(scope: Scope) -> Findings:
    for node in scope.find(ast.Assign):
        target, outer = target_of(node), scope.tree.parent[node]
        if isinstance(outer, ast.If) and outer.orelse and scope.tree.block_of(node) == [node]:
            continue  # a beginner's way to say that nothing happens in this branch
        if target and scope.function and scope.tree.text(target) == scope.tree.text(node.value):
            yield scope.say(
                node, f"This line gives {quoted(target)} the value that it has already."
            )


RULES = (
    error_not_raised,
    method_not_called,
    function_not_called,
    none_from_changing_in_place,
    result_thrown_away,
    used_up,
    chained_with_true,
    true_division,
    colon_for_equals,
    method_called_on_another_class,
    sign_after_the_equals,
    braces_without_an_f,
    missing_comma,
    stray_comma,
    assigned_to_itself,
    swap_loses_a_value,
)
