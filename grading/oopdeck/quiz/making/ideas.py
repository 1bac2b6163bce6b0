"""Which kinds of question, and which of a stage's tasks, can show each of the five ideas."""

import ast
from collections.abc import Mapping, Sequence

from ...analysis import syntax
from ...analysis.members import Members
from ...course import Stage
from ...submission import Source
from .kinds.methods import classes_with

KINDS_BY_IDEA = {
    "encapsulation": ("access", "identity", "assignment", "self"),
    "inheritance": ("order", "method"),
    "polymorphism": ("order", "method"),
    "interfaces": ("order", "method"),
}


def tasks_that_show(
    idea: str, stage: Stage, sources: Mapping[str, Source], supplied: Sequence[Source]
) -> set[str]:
    """By the syntax alone, to save running programs that cannot show it."""
    if idea not in ("inheritance", "polymorphism", "interfaces"):
        return {task.id for task in stage.tasks}
    members = Members(sources.values())
    own = [sources[module] for module in stage.modules if module in sources]
    functions = [function for source in own for function in syntax.functions(source)]
    abstract = {f.node.name for f in functions if "abstractmethod" in syntax.decorators(f.node)}
    names = set()
    for function in functions:
        owner, name = function.owner, function.node.name
        if owner is None:
            continue
        if idea == "inheritance":
            shows = len(members.lineage(owner.name)) > 1 or owner.name in map(
                syntax.last_name, owner.bases
            )
        elif idea == "polymorphism":
            inherited = members.of(owner.name, own=False).methods
            shows = name in inherited and name not in {"__init__", *abstract}
        else:
            calls = {syntax.called(n) for n in ast.walk(function.node) if isinstance(n, ast.Call)}
            shows = name in abstract or any(
                any(classes_with(call, supplied).values()) for call in calls
            )
        if shows:
            names |= {function.name, owner.name}
    return {task.id for task in stage.tasks if names & set(task.writes)}
