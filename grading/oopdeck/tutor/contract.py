"""Misconceptions that can turn up in any stage: a promise of the README that a class breaks."""

import ast
import re

from ..analysis import syntax
from ..analysis.syntax import decorators, is_stored, last_name
from ..analysis.tree import Line, Tree, tree_of
from .evidence import Evidence
from .finding import Finding
from .repair.kinds import WORDS


def broken_promise(evidence: Evidence) -> Finding | None:
    for rule in writable_attribute, wrong_kind_of_exception, constructor_not_written:
        if found := rule(evidence):
            return found.named_after(rule)
    return None


def writable_attribute(evidence: Evidence) -> Finding | None:
    frame = evidence.failure.frames[-1][0] if evidence.failure.frames else None
    if frame is None or frame.f_code.co_name != "expect_read_only" or not evidence.is_wrong_value:
        return None
    owner, name = type(frame.f_locals["owner"]), frame.f_locals["name"]
    classes = [
        (tree, cls)
        for each in owner.__mro__
        for tree in map(tree_of, evidence.own)
        for cls in tree.find(ast.ClassDef)
        if cls.name == each.__name__
    ]
    found = (_lets_anyone_assign(tree, cls, name) for tree, cls in classes)
    return next(filter(None, found), None)


def _lets_anyone_assign(tree: Tree, cls: ast.ClassDef, name: str) -> Finding | None:
    start = f"Anyone can assign to {name}"
    for method in reversed(syntax.methods(cls)):
        if method.name == name and "setter" in decorators(method):
            text = (
                f"{start}, because it has a setter. Delete the setter: a property without one is "
                "read-only."
            )
            return Finding(text, tree.line(method.decorator_list[0]))
        if method.name == name and not method.decorator_list:
            text = f"{name} is an ordinary method. Only a @property is read without brackets."
            return Finding(text, tree.line(method), name="property-not-marked")
    for node in cls.body:
        if re.match(rf"{name} *= *property\(.*,", tree.text(node)):
            return Finding(f"{start}, because this property is given a setter.", tree.line(node))
    if "dataclass" in decorators(cls):
        text = f"{start}: only `frozen=True` makes a dataclass read-only."
        return Finding(text, tree.line(cls.decorator_list[0]))
    for store in tree.find(ast.Attribute, cls):
        if store.attr == name and is_stored(store):
            return Finding(
                f"{start}, because it is a plain attribute. Keep the value under a private name, "
                "and let other code read it with a @property that has no setter.",
                tree.line(store),
            )
    return None


def constructor_not_written(evidence: Evidence) -> Finding | None:
    """The check makes a child, and the parent's constructor refuses the arguments."""
    if evidence.chain or not isinstance(evidence.error, TypeError):
        return None
    refused = re.match(r"(\w+)\.__init__\(\) ", str(evidence.error))
    name = evidence.failure.about.partition(".")[0]
    for source in evidence.own:
        for cls in syntax.classes(source):
            if not refused or cls.name != name or refused[1] == name:
                continue
            if refused[1] in evidence.program.members.lineage(name):
                return Finding(
                    f"{name} has no `__init__` of its own, so the one in {refused[1]} runs, and "
                    f"that needs other arguments. Give {name} an `__init__` that passes the right "
                    "values to `super().__init__`.",
                    Line(source, cls.lineno),
                )
    return None


def property_not_marked(evidence: Evidence, name: str, is_owed: bool = False) -> Finding | None:
    """A method may rightly be read without brackets: the README may make it a property."""
    for source in evidence.own:
        reference = evidence.reference.get(source.module)
        twins = syntax.functions(reference) if reference else ()
        owed = {twin.name for twin in twins if syntax.is_property(twin.node)}
        for function in syntax.functions(source):
            if (
                function.node.name == name
                and (is_owed or function.name in owed)
                and not function.node.decorator_list
            ):
                text = WORDS["property-not-marked"].format(topic=name)
                return Finding(text, Line(source, function.node.lineno), name="property-not-marked")
    return None


def not_overridden(evidence: Evidence) -> Finding | None:
    """The task asks for a method that the class only inherits, and the check relied on it."""
    failure = evidence.failure
    ran = {function.node.name for function in failure.functions}
    for name in failure.about, *evidence.stage.task(evidence.check.task).writes:
        class_name, _, wanted = name.partition(".")
        is_special = wanted in ("__str__", "__eq__") and name == failure.about
        inherited = evidence.program.members.of(class_name, own=False).methods
        if not is_special and not (wanted in ran and wanted in inherited and wanted[0] != "_"):
            continue
        for tree in map(tree_of, evidence.own):
            for cls in (node for node in tree.find(ast.ClassDef) if node.name == class_name):
                if wanted not in [method.name for method in syntax.methods(cls)]:
                    other = "Python's own version" if is_special else "its parent's"
                    text = f"{class_name} has no {wanted} of its own, so {other} runs. Write one."
                    return Finding(text, tree.line(cls), name="not-overridden")
    return None


def wrong_kind_of_exception(evidence: Evidence) -> Finding | None:
    expected, chain = evidence.failure.expected, evidence.chain
    if evidence.is_wrong_value or not isinstance(expected, type) or not chain:
        return None
    statement = tree_of(chain[0].source).statement_at(chain[0].number)
    raised = type(evidence.error).__name__
    is_raised = isinstance(statement, ast.Raise) and last_name(statement.exc) == raised
    if not is_raised and not isinstance(statement, ast.Assert):
        return None
    return Finding(
        f"This line raises {raised}, and the README asks for {expected.__name__}. Callers catch "
        "errors by their kind, so the kind matters.",
        chain[0],
    )
