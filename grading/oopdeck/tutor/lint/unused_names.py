"""A name that nothing reads, or that is defined twice."""

import ast
import re

from ...analysis import syntax
from ...analysis.syntax import decorators, is_idle, is_stored, parameters, target_of
from ...analysis.words import bare, lookalike
from .. import habits
from .scope import Findings, Scope


def defined_twice(scope: Scope) -> Findings:
    function = scope.function
    if function:
        for earlier in scope.tree.block_of(function):
            if function is None or earlier is function or decorators(function) - {"property"}:
                break
            if isinstance(earlier, ast.FunctionDef) and earlier.name == function.name:
                is_skeleton = "NotImplementedError" in scope.tree.text(function)
                if not scope.cls and not is_skeleton and not all(map(is_idle, function.body)):
                    continue  # an earlier attempt, which does no harm
                yield scope.say(
                    function,
                    f"{function.name} is defined twice, here and on line {earlier.lineno}, and "
                    "Python keeps only this later one. "
                    + (
                        "This later one came with the exercise: delete it."
                        if is_skeleton
                        else "Does one have the wrong name?"
                    ),
                )
    for table in scope.find(ast.Dict):
        keys = [key for key in table.keys if isinstance(key, ast.Constant)]
        for position, key in enumerate(keys):
            if key.value in [earlier.value for earlier in keys[:position]]:
                text = f"This dictionary has the key {key.value!r} twice, and keeps only the later."
                yield scope.say(key, text, is_cause=False)


def misspelt_special_method(scope: Scope) -> Findings:
    methods = syntax.methods(scope.node) if isinstance(scope.node, ast.ClassDef) else []
    written = {m.name for m in methods if "NotImplementedError" not in scope.tree.text(m)}
    for method in methods:
        name = method.name
        is_meant = name == "__int__" and syntax.returns_a_value(method)
        if is_meant or name in habits.SPECIAL_METHODS or f".{name}(" in scope.program.text:
            continue
        for special, others in habits.SPECIAL_METHODS.items():
            is_java = special == "__init__" and scope.cls and name == scope.cls.name
            is_jumbled = name[:2] == "__" and sorted(bare(name)) == sorted(bare(special))
            is_alike = bare(name) in (bare(special), *others) or is_java or is_jumbled
            if is_alike and special not in written:
                yield scope.say(
                    method,
                    f"Python never calls {name} for you. The special name is {special}, written "
                    "exactly like that, with two underscores on each side.",
                    is_cause=special.endswith("init__"),
                )


def misnamed_override(scope: Scope) -> Findings:
    if not isinstance(scope.node, ast.ClassDef):
        return
    methods = syntax.methods(scope.node)
    written = {m.name for m in methods if "NotImplementedError" not in scope.tree.text(m)}
    inherited = scope.program.members.of(scope.node.name, own=False).methods
    wanted = {*inherited, *(method.name for method in methods)} - written
    for method in methods:
        name = method.name
        if name in inherited or name not in written or name[-2:] == "__":
            continue
        passed_on = re.findall(r"super\(\)\.(\w+)\(", scope.tree.text(method))
        meant = lookalike(name, wanted, 0.72) or next((n for n in passed_on if n in wanted), None)
        if meant and not re.search(rf"\.{name}\b", scope.tree.source.text):
            yield scope.say(
                method,
                f"Nothing ever calls {name}. A method takes the place of {meant} only under "
                "exactly that name.",
                is_cause=bare(name) == bare(meant) or meant in passed_on,
            )


def method_inside_a_method(scope: Scope) -> Findings:
    if not isinstance(scope.node, ast.ClassDef):
        return
    tree = scope.tree
    after = tree.block_of(scope.node)
    strays = [n for m in syntax.methods(scope.node) for n in tree.find(ast.FunctionDef, m)[1:]]
    strays += [
        n for n in after[after.index(scope.node) + 1 :][:1] if isinstance(n, ast.FunctionDef)
    ]
    in_a_class = [n for cls in tree.find(ast.ClassDef, scope.node) for n in syntax.methods(cls)]
    for node in strays:
        if parameters(node)[:1] == ["self"] and node not in in_a_class:
            yield scope.say(
                node,
                f"{node.name} is not a method of {scope.node.name}: its indentation puts "
                "it outside "
                "the class or inside another method. Indent its `def` like the other methods.",
            )._replace(name="method-outside-its-class")


def assigned_to_a_local(scope: Scope) -> Findings:
    if not scope.function or not scope.cls:
        return
    kept = {bare(name): name for name in scope.program.members.of(scope.cls.name).data}
    tree = scope.tree
    reads = tree.names(scope.function, stored=False)
    for name in tree.names(scope.function, stored=True):
        statement = tree.parent[name]
        is_looped = tree.around(name, ast.While) or tree.around(name, ast.For)
        is_read = any(n.id == name.id and (is_looped or n.lineno > name.lineno) for n in reads)
        if target_of(statement) is name and bare(name.id) in kept and not is_read:
            yield scope.say(
                name,
                f"{name.id} = ... makes a local variable, which is gone "
                f"when {scope.function.name} returns. To change the object, assign to "
                f"`self.{kept[bare(name.id)]}`.",
                is_cause=f"self.{kept[bare(name.id)]}" not in tree.text(scope.function)
                or f"self.{kept[bare(name.id)]}" in tree.text(statement),
            )


def attribute_never_read(scope: Scope) -> Findings:
    if not scope.cls:
        return
    for node in scope.find(ast.Attribute):
        if not (scope.cls and is_stored(node) and syntax.own_attribute(node)):
            continue
        if len(re.findall(rf"\.{node.attr}\b", scope.program.text)) > 1:
            continue
        meant = lookalike(node.attr, scope.program.members.of(scope.cls.name).data)
        is_first = scope.function and scope.function.name == "__init__"
        if not is_first and node.attr in [
            name.id for name in scope.tree.names(scope.node, stored=True)
        ]:
            text = f"self.{node.attr} is an attribute, which nothing reads. The local variable "
            yield scope.say(
                node, f"{text}{node.attr} is another thing, and stays as it was.", False
            )
        elif meant and not (is_first and f"self.{meant}" in scope.tree.text(scope.node)):
            yield scope.say(
                node,
                f"This line makes a new attribute, {node.attr}, which nothing reads, so {meant} "
                f"stays as it was. Did you mean `{meant}`?",
                is_cause=not is_first,
            )


def variable_never_read(scope: Scope) -> Findings:
    read = {node.id for node in scope.find(ast.Name) if not is_stored(node)}
    if not scope.function:
        return
    variables = sorted(read & {name.id for name in scope.tree.names(scope.node, stored=True)})
    for node in scope.find(ast.Assign):
        name = getattr(node.targets[0], "id", "_")
        if name in read or name[0] == "_":
            continue
        text = f"`{name}` is given a value here, and nothing ever uses it. "
        jumbled = (each for each in variables if sorted(each) == sorted(name))
        if meant := next(jumbled, None) or lookalike(name, variables, 0.8):
            found = scope.say(node, f"{text}Did you mean `{meant}`?", is_cause=False)
            yield found._replace(name="misspelt-variable")
        elif not isinstance(node.value, ast.Constant):
            yield scope.say(node, f"{text}Which line should use it?", is_cause=False)


def parameter_overwritten(scope: Scope) -> Findings:
    if scope.function is None:
        return
    unread = set(parameters(scope.function))
    for node in scope.function.body:
        unread -= {name.id for name in scope.tree.names(node, stored=False)}
        target = target_of(node)
        is_replaced = isinstance(node, ast.Assign) and not isinstance(node.value, ast.UnaryOp)
        if is_replaced and isinstance(target, ast.Name) and target.id in unread:
            yield scope.say(
                node,
                f"This line replaces the parameter `{target.id}` before anything has used it, so "
                "the value that the function was given is lost. Use a new name here.",
            )


def parameter_never_read(scope: Scope) -> Findings:
    function = scope.function
    if function is None or all(map(is_idle, function.body)):
        return
    read = {node.id for node in scope.find(ast.Name) if not is_stored(node)}
    for name in parameters(function):
        if name not in read and name not in ("self", "cls") and name[0] != "_":
            text = f"{scope.tree.name_of(function)} is given {name}, and never uses it."
            kept = (n for n in scope.find(ast.Assign) if bare(name) in bare(scope.tree.text(n)))
            yield scope.say(
                next(kept, function), f"{text} So the caller's value is lost.", is_cause=False
            )


RULES = (
    defined_twice,
    misspelt_special_method,
    misnamed_override,
    method_inside_a_method,
    assigned_to_a_local,
    attribute_never_read,
    parameter_overwritten,
    variable_never_read,
    parameter_never_read,
)
