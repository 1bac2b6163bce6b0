"""Slips between a class and its parent."""

import ast
import re

from ...submission import syntax
from .evidence import Evidence, Finding


def private_name_in_a_subclass(evidence: Evidence) -> Finding:
    owner, wanted = evidence.missing_attribute or (None, "")
    found = re.fullmatch(r"_[A-Za-z]\w*?(__\w+)", wanted)
    hidden = found[1] if found else f"__{wanted.lstrip('_')}"
    is_there = any(re.fullmatch(rf"_[A-Za-z]\w*?{hidden}", name) for name in dir(owner))
    if not wanted.startswith("_") or not (is_there or (found and hidden[1:] in dir(owner))):
        return None
    return (
        f"Python renames a name with two leading underscores, such as {hidden}, for each class, so "
        "a subclass and its parent do not share it. For a name that subclasses may use, write one.",
        None,
    )


def misused_super(evidence: Evidence) -> Finding:
    if evidence.raiser is None or not isinstance(evidence.error, TypeError | AttributeError):
        return None
    line = evidence.raising_line
    if re.search(r"\bsuper\.", line):
        return "super has to be called before it stands for the parent: write super().", None
    if re.search(r"\bsuper\(\)\.\w+\(\s*self\s*[,)]", line):
        return "super() already passes self to the parent's method. Leave it out of the call.", None
    return None


def parent_not_set_up(evidence: Evidence) -> Finding:
    owner, wanted = evidence.missing_attribute or (None, "")
    wanted = re.sub(r"^_[A-Za-z]\w*?(?=__\w)", "", wanted)  # as it is written in the parent
    constructors = [f for f in evidence.methods_of(type(owner)) if f.node.name == "__init__"]
    for position, child in enumerate(constructors):
        if any(getattr(node, "attr", "") == "__init__" for node in ast.walk(child.node)):
            continue
        for parent in constructors[position + 1 :]:
            if wanted in map(syntax.own_attribute, ast.walk(parent.node)):
                return (
                    f"{child.name} replaces its parent's __init__, so the one that sets {wanted} "
                    "never runs. Call it first, through super().",
                    child.where(),
                )
        break
    return None


def abstract_method_not_written(evidence: Evidence) -> Finding:
    found = re.search(r"abstract class (\w+) with.* abstract methods? (.*)", evidence.error_text)
    where = syntax.locate(found[1], evidence.own) if found else None
    if not found or not where:
        return None
    for function in evidence.own_functions:
        is_abstract = "abstractmethod" in map(ast.unparse, function.node.decorator_list)
        if is_abstract and function.node.name in found[2] and syntax.returns_a_value(function.node):
            return None  # it has a working body, so the mark may be what is wrong
    return (
        f"{found[1]} cannot be made until it overrides every abstract method, and it lacks "
        f"{found[2]}. Write it there, under exactly that name.",
        where,
    )


def misnamed_override(evidence: Evidence) -> Finding:
    class_name, _, wanted = evidence.failure.about.partition(".")
    written = {
        f.node.name: f for f in evidence.own_functions if f.name.startswith(f"{class_name}.")
    }
    for name, function in written.items():
        is_alike = name.replace("_", "").lower() == wanted.replace("_", "")
        if is_alike and wanted not in written and not name.startswith("_"):
            return (
                f"A method overrides its parent's only under exactly the same name, so {name} is "
                f"never called. The name is {wanted}.",
                function.where(),
            )
    return None


def parent_result_dropped(evidence: Evidence) -> Finding:
    if not evidence.involves_none:
        return None
    for function, node in evidence.executed_nodes():
        name = function.node.name
        if name == "__init__" or not isinstance(node, ast.Expr):
            continue
        if ast.unparse(node).startswith(f"super().{name}("):
            parents = [f for f in evidence.executed if f.node.name == name and f != function]
            if any(syntax.returns_a_value(parent.node) for parent in parents):
                return (
                    f"{function.name} calls its parent's {name} and drops the result, so its own "
                    "caller gets None. An override has to return what the parent's would.",
                    function.where(node),
                )
    return None
