"""Slips in defining and calling methods."""

import ast
import inspect
import re

from ...submission import syntax
from ...submission.syntax import Function
from .evidence import Evidence, Finding

BUILT_IN_METHODS = {"lower", "upper", "casefold", "strip", "pop", "copy", "sort", "reverse"}


def _refused_call(evidence: Evidence) -> Function | None:
    """The student's function that the error says was called with the wrong arguments."""
    found = re.match(r"TypeError: ([\w.]+)\(\) (takes|got|missing)", evidence.error_text)
    sources = [*evidence.own, *evidence.loader.by_filename.values()] if found else []
    named = (
        f for source in sources for f in syntax.functions(source) if found and f.name == found[1]
    )
    return next(named, None)


def self_missing_from_signature(evidence: Evidence) -> Finding:
    function = _refused_call(evidence)
    if function is None or function.owner is None:
        return None
    parameters = [argument.arg for argument in function.node.args.args]
    unbound = {"staticmethod", "classmethod"} & set(map(ast.unparse, function.node.decorator_list))
    if unbound or parameters[:1] == ["self"]:
        return None
    return (
        f"Python hands every method its object as the first argument, and {function.name} has no "
        "parameter for it. List self first.",
        function.where(),
    )


def wrong_parameters(evidence: Evidence) -> Finding:
    function = _refused_call(evidence)
    if function is None:
        return None
    if evidence.frames:
        if not any(part in evidence.raising_line for part in function.name.split(".")):
            return None  # it was reached by inheritance, so the call may well be right
        return (
            f"This call's arguments do not fit {function.name}({ast.unparse(function.node.args)}). "
            "Compare the two, and remember that Python passes self for you.",
            None,
        )
    return (
        f"The parameters of {function.name} differ from the README's. Their names, order and "
        "default values are part of the contract.",
        function.where(),
    )


def endless_recursion(evidence: Evidence) -> Finding:
    if not isinstance(evidence.error, RecursionError) or len(evidence.frames) < 10:
        return None
    frame, line = evidence.frames[-5]
    function = syntax.function_at(evidence.loader.by_filename[frame.f_code.co_filename], line)
    if function is None:
        return None
    name, where = function.node.name, f"{function.source.path}:{line}"
    uses_itself = name in map(syntax.own_attribute, ast.walk(function.node))
    if uses_itself and syntax.is_property(function.node):
        return (
            f"Inside the property {name}, self.{name} is the property again, so it calls itself "
            "for ever. The value needs a name of its own, such as one with an underscore in front.",
            where,
        )
    parents = type(frame.f_locals.get("self")).__mro__
    if uses_itself and sum(name in vars(parent) for parent in parents) > 1:
        return (
            f"self.{name}(...) is this very method, so it calls itself for ever. The parent's "
            "version is reached through super().",
            where,
        )
    return (
        f"{function.name} is called again before it has returned, over and over. Which case "
        "should end the recursion? A loop may be the simpler way.",
        where,
    )


def assigned_to_a_property(evidence: Evidence) -> Finding:
    if not evidence.frames or not re.search(
        "can't set attribute|has no setter", evidence.error_text
    ):
        return None
    return (
        "This line assigns to a read-only property, which refuses its own class as well. Keep the "
        "value in a private attribute, with an underscore in front, and assign to that.",
        None,
    )


def property_called(evidence: Evidence) -> Finding:
    if "object is not callable" not in evidence.error_text or "NoneType" in evidence.error_text:
        return None
    if not evidence.frames:
        return (
            "This should be a method, but the name holds a plain value. Is it marked @property, "
            "or does an attribute of the same name hide it?",
            None,
        )
    properties = re.findall(r"@property\s+def (\w+)", evidence.all_text)
    for name in (name for name in properties if f".{name}(" in evidence.raising_line):
        return f"{name} is a property, and is read without brackets after it.", None
    return (
        "Something is called here that is a value, and not a function. Either the brackets do not "
        "belong, or it was given a result, f(), where the function itself, f, was meant.",
        None,
    )


def class_used_for_an_object(evidence: Evidence) -> Finding:
    owner, wanted = evidence.missing_attribute or (None, "")
    refused = re.match(r"TypeError: [\w.]*?(\w+)\(\) missing \d", evidence.error_text)
    if not evidence.frames or not (refused or isinstance(owner, type)):
        return None
    if refused:
        wanted, frame = refused[1], evidence.frames[-1][0]
        receiver = re.search(rf"(self\.)?(\w+)\.{wanted}\(", evidence.raising_line)
        if not receiver or wanted == "__init__":
            return None
        names = {**frame.f_globals, **frame.f_locals}
        owner = getattr(names["self"], receiver[2], None) if receiver[1] else names.get(receiver[2])
    if not isinstance(owner, type) or (not refused and f"self.{wanted}" not in evidence.all_text):
        return None
    return (
        f"{wanted} is used on the class {owner.__name__} itself, and it belongs to an object of "
        "that class. Use the object that you were given, or make one by calling the class.",
        None,
    )


def property_not_marked(evidence: Evidence) -> Finding:
    got = evidence.failure.got
    for value in filter(inspect.ismethod, got if type(got) is tuple else [got]):
        name = value.__name__
        if value is not got or re.search(rf"\.{name}\b", evidence.failing_line):
            return (
                f"{name} is an ordinary method, so reading it gives the method and not its "
                "answer. Marking it @property lets it be read without brackets.",
                next((f.where() for f in evidence.own_functions if f.node.name == name), None),
            )
    return None


def method_not_called(evidence: Evidence) -> Finding:
    for function, node in evidence.executed_nodes():
        for part in _used_as_values(node):
            if _is_only_ever_a_method(part.attr, evidence) and not _is_called_later(node, function):
                return (
                    f"{ast.unparse(part)} names the method but does not call it. A call needs "
                    "brackets, unless the method is marked @property.",
                    function.where(part),
                )
    return None


def _is_only_ever_a_method(name: str, evidence: Evidence) -> bool:
    """A name that is also a field or a property somewhere may well be one here."""
    text = evidence.all_text
    is_method = name in BUILT_IN_METHODS or f"def {name}(" in text
    is_data = rf"\.{name}\s*(:[^=\n]+)?=[^=]|^\s+{name}\s*[:=]|@.*\s+def {name}\("
    return is_method and not re.search(is_data, text, re.MULTILINE)


def _is_called_later(node: ast.AST, function: Function) -> bool:
    targets = map(ast.unparse, node.targets) if isinstance(node, ast.Assign) else ()
    return any(f"{target}(" in function.source.text for target in targets)


def _used_as_values(node: ast.AST) -> list[ast.Attribute]:
    """The attributes that `node` uses where only a value makes sense."""
    values: list[ast.AST | None] = []
    if isinstance(node, ast.Expr | ast.Return | ast.FormattedValue | ast.Attribute | ast.Assign):
        values = [node.value]
    elif isinstance(node, ast.If | ast.While | ast.IfExp):
        values = [node.test]
    elif isinstance(node, ast.BoolOp | ast.Compare | ast.UnaryOp | ast.BinOp):
        values = list(ast.iter_child_nodes(node))
    elif isinstance(node, ast.Call) and _name(node.func) in ("len", "ask", "show", "show_card"):
        values = list(node.args)
    return [v for v in values if isinstance(v, ast.Attribute)]


def _name(node: ast.expr) -> str:
    return ast.unparse(node).rpartition(".")[2]
