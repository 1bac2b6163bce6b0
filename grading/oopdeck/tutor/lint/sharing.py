"""State that seems to be one object's own, and is shared."""

import ast
import re

from ...analysis import syntax
from ...analysis.effects import MUTATING, changes
from ...analysis.syntax import called, is_stored, last_name, parameters, quoted, target_of
from .scope import Findings, Scope

CHANGES = "|".join(sorted(MUTATING))


def state_on_the_class(scope: Scope) -> Findings:
    tree, cls = scope.tree, scope.cls
    if cls is None:
        return
    if scope.function:
        for node in scope.find(ast.Attribute):
            is_class = tree.text(node.value) in (cls.name, "type(self)", "self.__class__")
            if is_class and is_stored(node):
                yield scope.say(
                    node,
                    f"This line assigns to the class, so every {cls.name} shares the one "
                    f"{node.attr}. Write `self` in place of the class, here and where it is read, "
                    "and set it in __init__.",
                    is_cause=f"self.{node.attr}" in tree.source.text,
                )
    if scope.node is not cls:
        return
    for statement in cls.body:
        name, value = last_name(target_of(statement)), getattr(statement, "value", None)
        if not name or not isinstance(value, ast.List | ast.Dict | ast.ListComp | ast.Call):
            continue
        text = scope.program.text
        changed = rf"\.{name}(\.({CHANGES})\(|\[.*\] *=[^=]| *\+=|\.\w+ *[-+]?=[^=])"
        if re.search(changed, text) and not re.search(
            rf"self\.{name} *(:.*)?=[^=]", tree.text(cls)
        ):
            yield scope.say(
                statement,
                f"{name} is made here, on the class, just once, so every {cls.name} shares it and "
                "sees the others' changes. Give each object its own, in __init__.",
            )


def default_made_once(scope: Scope) -> Findings:
    function = scope.function
    if function is None:
        return
    defaults = function.args.defaults
    for name, default in zip(parameters(function)[::-1], defaults[::-1], strict=False):
        is_changed = re.search(rf"\b{name}(\.({CHANGES})\(| *\+=)", scope.tree.text(function))
        if isinstance(default, ast.List | ast.Dict) and is_changed:
            yield scope.say(
                default,
                f"A default value is made just once, when Python reads the `def`. So every call "
                f"changes that same {name}, and finds in it what the earlier calls left there.",
            )
        elif isinstance(default, ast.Call) and called(default) not in ("tuple", "field"):
            is_a_reading = called(default) in ("monotonic", "time", "perf_counter", "now")
            is_called = f"{name}()" in scope.program.text or is_a_reading
            yield scope.say(
                default,
                f"The brackets in {quoted(default)} call it, just once, when Python reads the "
                f"`def`. So {name} gets that one result as its default, every time."
                + (" A function is passed by its name, with no brackets." if is_called else ""),
                is_cause=is_a_reading,
            )


def parents_attribute_replaced(scope: Scope) -> Findings:
    if not (scope.cls and scope.function and scope.function.name == "__init__"):
        return
    for node in scope.statements(ast.Assign, ast.AnnAssign):
        name = syntax.own_attribute(target_of(node) or node)
        if not name or not isinstance(node.value, ast.Constant) or node.value.value is None:
            continue
        is_inherited = name in scope.program.members.of(scope.cls.name, own=False).data
        if is_inherited and re.search(rf"self\.{name} *(:.*)?= *(\[|list\()", scope.program.text):
            yield scope.say(
                node,
                f"The parent class already keeps a list in {name}, and this line replaces it. A "
                "child and its parent share one object, so this needs a name of its own.",
            )


def global_total(scope: Scope) -> Findings:
    names = {name for node in scope.find(ast.Global) for name in node.names}
    names -= {last_name(node.targets[0]) for node in scope.find(ast.Assign)}
    for node in scope.find(ast.AugAssign):
        if isinstance(node.target, ast.Name) and node.target.id in names:
            yield scope.say(
                node,
                f"`{node.target.id}` is global, so it keeps its value from one call to the next, "
                "and each call adds to it. Start it again inside the function, or keep it on self.",
                is_cause=False,
            )


def calculated_only_once(scope: Scope) -> Findings:
    """A text or a test that the constructor makes from an attribute which changes later."""
    tree, function = scope.tree, scope.function
    if not (scope.cls and function and function.name == "__init__"):
        return
    methods = [method for method in syntax.methods(scope.cls) if method is not function]
    later = {name for method in methods for name, _ in changes(tree, method)}
    for node in scope.find(ast.Assign):
        name = syntax.own_attribute(node.targets[0])
        if not name or name in later or not isinstance(node.value, ast.JoinedStr | ast.Compare):
            continue
        used = [each for each in map(syntax.own_attribute, tree.within(node)) if each in later]
        if used:
            yield scope.say(
                node,
                f"`{name}` is calculated only once, here. `{used[0]}` changes later, and `{name}` "
                "keeps its old value. Calculate it each time that it is needed.",
                is_cause=False,
            )


RULES = (
    global_total,
    calculated_only_once,
    state_on_the_class,
    default_made_once,
    parents_attribute_replaced,
)
