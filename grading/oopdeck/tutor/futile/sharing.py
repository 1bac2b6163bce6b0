"""State that seems to be one object's own, and is shared."""

import ast
import re

from ...submission import syntax
from ..tree import called, decorators, is_stored, last_name, parameters, quoted, target_of
from .scope import Findings, Scope

CHANGES = "append|extend|pop|insert|remove|sort|clear|add|appendleft|popleft"


def state_on_the_class(scope: Scope) -> Findings:
    tree, cls = scope.tree, scope.cls
    if cls is None:
        return
    for node in scope.find(ast.Attribute) if scope.function else ():
        is_class = tree.text(node.value) in (cls.name, "type(self)", "self.__class__")
        if is_class and is_stored(node):
            yield scope.say(
                node,
                f"This line assigns to the class, so every {cls.name} shares the one {node.attr}. "
                "What belongs to one object is kept on self, and starts in __init__.",
                is_cause=f"self.{node.attr}" in tree.source.text,
            )
    for statement in cls.body if scope.node is cls else ():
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
        if isinstance(default, ast.Call) and called(default) not in ("tuple", "field"):
            yield scope.say(
                default,
                f"A default value is worked out just once, when Python reads the `def`. So "
                f"{quoted(default)} is not called again, and every call gets that same {name}.",
                is_cause=called(default) in ("monotonic", "time", "perf_counter", "now"),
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


def property_changes_state(scope: Scope) -> Findings:
    if scope.function and "property" in decorators(scope.function):
        for node in scope.find(ast.AugAssign):
            if name := syntax.own_attribute(node.target):
                yield scope.say(
                    node,
                    f"This line changes {name} each time that the property is read, so reading it "
                    "twice gives two answers. A property should only work its answer out.",
                    is_cause=False,
                )


RULES = property_changes_state, state_on_the_class, default_made_once, parents_attribute_replaced
