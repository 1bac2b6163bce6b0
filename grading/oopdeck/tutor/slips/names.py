"""Slips in spelling a name, or in where it lives."""

import ast
import difflib
import re
import sys
from collections.abc import Iterable

from ...checks.signals import Missing, marked_task
from ...submission import syntax
from .evidence import Evidence, Finding

SPECIAL_ALIASES = {"__init__": {"int", "innit", "inti", "intit"}, "__str__": {"string", "tostring"}}


def _bare(name: str) -> str:
    return name.replace("_", "").lower()


def _lookalike(wanted: str, names: Iterable[str]) -> str | None:
    """A name that differs only in case and underscores, or else by a letter or so."""
    others = {_bare(name): name for name in names if name != wanted and not name.startswith("__")}
    close = difflib.get_close_matches(_bare(wanted), others, n=1, cutoff=0.86)
    return others[close[0]] if close else None


def misspelt_special_method(evidence: Evidence) -> Finding:
    class_name, _, method = evidence.failure.about.partition(".")
    if marked_task(evidence.error) and evidence.raiser:
        class_name, _, method = evidence.raiser.name.partition(".")
    owner, _ = evidence.missing_attribute or (None, "")
    involved = {class_name, *(cls.__name__ for cls in type(owner).__mro__)}
    involved.update(evidence.error_text.replace("(", " ").replace("'", " ").split())
    for function in evidence.own_functions:
        if function.owner is None or function.owner.name not in involved:
            continue
        written = function.node.name
        for special in {"__init__", method} if method.startswith("__") else {"__init__"}:
            alike = _bare(written) in {_bare(special), *SPECIAL_ALIASES.get(special, ())}
            is_meant = written == "__int__" and syntax.returns_a_value(function.node)
            if not alike or written == special or is_meant or function in evidence.executed:
                continue
            real = [node for node in syntax.methods(function.owner) if node.name == special]
            if all("NotImplementedError" in ast.unparse(node) for node in real):
                return (
                    f"Python never calls {written} for you. The special name is {special}, spelt "
                    "just so, with two underscores on each side.",
                    function.where(),
                )
    return None


def _renamed(wanted: str, written: str, where: str | None) -> Finding:
    return (
        f"The name that is needed is {wanted}, but the code has {written}. Python matches names "
        "exactly, capitals and underscores included.",
        where,
    )


def misnamed_member(evidence: Evidence) -> Finding:
    error = evidence.error
    if isinstance(error, Missing):
        source = evidence.loader.sources[error.module]
        written = _lookalike(error.name, vars(sys.modules[f"stages.{error.module}"]))
        if written is None:
            return None
        return _renamed(error.name, written, syntax.locate(written, [source]))
    if marked_task(error) and (stub := evidence.raiser):
        siblings = [f for f in syntax.functions(stub.source) if f.owner is stub.owner]
        for function in siblings:
            name = function.node.name
            if name != stub.node.name and name.lstrip("_") == name:
                if _bare(name) == _bare(stub.node.name):
                    return _renamed(stub.node.name, name, function.where())
        return None
    owner, wanted = evidence.missing_attribute or (None, "")
    if owner is None or not evidence.methods_of(type(owner)):
        return None
    written = _lookalike(wanted, dir(owner))
    is_its_own_property = isinstance(getattr(type(owner), wanted.lstrip("_"), None), property)
    if written is None or (is_its_own_property and written == wanted.lstrip("_")):
        return None
    if written == f"_{wanted}" and not evidence.frames:
        return (
            f"The value is kept in {written}, but nothing offers it to other code as {wanted}. "
            "A method marked @property can, and keeps it read-only.",
            None,
        )
    defined = [f.where() for f in evidence.methods_of(type(owner)) if f.node.name == written]
    if evidence.frames:
        return (
            f"This line uses {wanted}, but the object has {written}. Python matches names "
            "exactly: spell it the same way in both places.",
            None,
        )
    return _renamed(wanted, written, defined[0] if defined else None)


def self_missing_before_a_name(evidence: Evidence) -> Finding:
    function = evidence.raiser
    if not isinstance(evidence.error, NameError) or not function or not function.owner:
        return None
    name = evidence.error_text.split("'")[1]
    if name == "self":
        return (
            f"{function.name} uses self, but does not take it. Every method lists self as its "
            "first parameter.",
            function.where(),
        )
    instance = evidence.frames[-1][0].f_locals.get("self")
    assigned = {syntax.own_attribute(node) for node in ast.walk(function.owner)}
    for attribute in (name, f"_{name}"):
        if attribute in assigned or (instance is not None and attribute in dir(instance)):
            return (
                f"On its own, {name} means a local variable, and there is none. What belongs to "
                f"the object is reached through self: self.{attribute}.",
                None,
            )
    return None


def assigned_to_a_local(evidence: Evidence) -> Finding:
    owner, wanted = evidence.missing_attribute or (None, "")
    for function in evidence.methods_of(type(owner)) if wanted else evidence.executed:
        if function.owner is None or function not in evidence.executed:
            continue
        nodes = list(ast.walk(function.node))
        kept = {syntax.own_attribute(node) for node in nodes if _is_stored(node)}
        read = {node.id for node in nodes if isinstance(node, ast.Name) and not _is_stored(node)}
        for target in _assigned_names(nodes):
            spellings = {target.id, f"_{target.id}"}
            if wanted:
                is_kept = re.search(rf"self\.\w+.* = .*\b{target.id}\b", ast.unparse(function.node))
                is_lost = wanted in spellings and function.node.name == "__init__" and not is_kept
            else:
                is_attribute = re.search(rf"self\._?{target.id}(: .*)? = ", evidence.all_text)
                is_lost = bool(is_attribute) and target.id not in read
            if is_lost and not spellings & kept:
                return (
                    f"{target.id} = ... makes a local variable, which is gone when "
                    f"{function.node.name} returns. To keep a value on the object, assign to an "
                    "attribute of self.",
                    function.where(target),
                )
    return None


def _is_stored(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)


def _assigned_names(nodes: list[ast.AST]) -> list[ast.Name]:
    targets = [target for node in nodes if isinstance(node, ast.Assign) for target in node.targets]
    targets += [node.target for node in nodes if isinstance(node, ast.AnnAssign)]
    return [target for target in targets if isinstance(target, ast.Name)]


def method_outside_its_class(evidence: Evidence) -> Finding:
    owner, wanted = evidence.missing_attribute or (None, "")
    definition = evidence.definition(type(owner))
    if definition is None:
        return None
    source = definition[0]
    for node in ast.walk(syntax.parse(source.text)):
        if isinstance(node, ast.FunctionDef) and node.name == wanted:
            if not any(node in cls.body for cls in syntax.classes(source)):
                return (
                    f"{wanted} is written, but its indentation puts it outside the class or "
                    "inside another method. Line its `def` up with the other methods'.",
                    f"{source.path}:{node.lineno}",
                )
    return None


def undefined_name(evidence: Evidence) -> Finding:
    if type(evidence.error) is not NameError or not evidence.frames:
        return None
    name = evidence.error_text.split("'")[1]
    frame = evidence.frames[-1][0]
    known = [*frame.f_locals, *frame.f_globals, "True", "False", "None"]
    if name in sys.stdlib_module_names:
        return (
            f"The module {name} is used but not imported. Import it at the top of the file.",
            None,
        )
    if written := _lookalike(name, known):
        return f"Nothing is called {name} here, but there is {written}. Check the spelling.", None
    return (
        f"Nothing is called {name} here. If it is defined in another file, import it; if it is "
        "meant as text, put it in quotes; otherwise give it a value before this line.",
        None,
    )


def missing_member(evidence: Evidence) -> Finding:
    owner, wanted = evidence.missing_attribute or (None, "")
    definition = evidence.definition(type(owner))
    is_its_own = not evidence.frames or evidence.frames[-1][0].f_locals.get("self") is owner
    if definition is None or not is_its_own:
        return None
    stage = definition[0].module.partition(".")[0]
    others = (s for s in evidence.loader.by_filename.values() if not s.module.startswith(stage))
    if any(re.search(rf"def {wanted}\(|self\.{wanted} *[:=]", source.text) for source in others):
        return None  # the fault is more likely in how it inherits
    kept = ", ".join(getattr(owner, "__dict__", ())) or "nothing"
    return (
        f"This {type(owner).__name__} has no {wanted}; it keeps {kept}. An attribute exists only "
        "once it has been assigned, usually in __init__, and a method only if a class defines it.",
        None,
    )
