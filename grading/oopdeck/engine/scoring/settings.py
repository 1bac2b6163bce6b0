"""The settings in which a task is tried again: its own code, with other tasks' standing in."""

import ast
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from ...analysis import syntax
from ...course import Task
from ...course.outline_skeleton import definitions
from ...submission.model import Source
from .matching import Matcher, constructor_of, own_class
from .normal_form import bound_name, new_class, shared_normal_form
from .reference import OTHERS, Model, Part, Reference
from .stand_ins import Plan, with_stand_ins

Sources = Mapping[str, Source]
EMPTY_CLASS = new_class("Missing")


class Settings:
    """Of one stage, on one foundation."""

    def __init__(
        self,
        reference: Reference,
        sources: Sources,
        stopped: Collection[str] = (),  # the files whose import does not reach their end
        replaces_foundation: bool = False,  # whether the earlier stages' tasks all stand in too
    ) -> None:
        self._reference = reference
        self._sources = sources
        self._stopped = {m for m, source in sources.items() if source.path in stopped}
        self._beneath: set[Part] = set()
        if replaces_foundation:
            self._beneath = {p for p in reference.writers if p[0] not in reference.stage.modules}

    def of(self, task: Task, faulty: Collection[Task]) -> Iterator[Sources]:
        """With the `faulty` tasks put right in each way that may suit `task`, no two the same."""
        own = self._reference.parts_of([task])
        least = self._reference.parts_of(faulty) - own | self._beneath
        if not least:
            return
        modules = {module for module, _ in least} - {module for module, _ in own}
        unreadable = {module for module in modules if not self._tree(module).body}
        seen = []
        # A file that stops at import is also tried as if it had a syntax error.
        for absent in dict.fromkeys([(*unreadable,), (*unreadable | (modules & self._stopped),)]):
            with suppress(RecursionError):  # code that is nested too deeply to be rewritten
                for plan in self._plans(task, faulty, least, absent):
                    sources = with_stand_ins(self._sources, self._reference, plan)
                    if sources not in seen:
                        seen.append(sources)
                        yield sources

    def _plans(
        self, task: Task, faulty: Collection[Task], least: set[Part], absent: Collection[str]
    ) -> Iterator[Plan]:
        reference = self._reference
        own = reference.parts_of([task])
        least = least | {part for part in reference.writers if part[0] in absent}
        most = set(least)
        changed: list[Model] = []
        for model in reference.models:
            parts = set(map(model.part, model.members))
            if parts & least:
                if parts & own:  # a supplied method, such as __repr__, could do the task's work
                    parts = {part for part in parts if reference.writers[part]}
                    parts.discard(model.part(OTHERS))
                most |= parts - own
                changed += model.lineage
        classes = {}
        for model in reference.models:
            if model.lineage[-1] in changed:  # no other family of classes shares their attributes
                tree = (
                    shared_normal_form("") if model.module in absent else self._tree(model.module)
                )
                classes[model] = own_class(tree, model) or EMPTY_CLASS
        matcher = Matcher(classes, own, task.owns)
        for replaced in (least, most):
            tasks = {writer for part in replaced for writer in reference.writers[part]}
            supplied = {state for each in tasks for state in each.owns}
            kept = {*task.writes, *task.owns, *self._own_constants(task)}
            for matching in matcher.matchings(replaced):
                yield Plan(replaced, absent, matching, kept, supplied, replaced is most)

    def _own_constants(self, task: Task) -> set[str]:
        """Those that the student made up for the task. The reference may have the same name."""
        stage = self._reference.stage
        if not stage.has_plain_tests:  # the skeleton has all of the reference's
            return set()
        defined = [each for m in stage.modules for each in definitions(self._tree(m).body)]
        code = (node for name, node in defined if name in task.writes)
        used = {syntax.last_name(part) for node in code for part in ast.walk(node)}
        given = {*stage.supplied, *(name for each in stage.tasks for name in each.writes)}
        names = {name: name.rpartition(".")[2] for name, _ in defined if name not in given}
        return {name for name, last in names.items() if last.isupper() and last in used}

    def leans_on_its_foundation(self) -> bool:
        """Whether the stage may use something that the student added to an earlier stage."""
        reference, offered, used = self._reference, set(), set()
        for module, source in reference.sources.items():
            if module in reference.stage.modules:
                used |= _names_used(self._tree(module))
            else:
                ours = _names_defined(syntax.parse(source.text))
                private = {name for name in ours if name[:2] != "__" and name[0] == "_"}
                offered |= _names_defined(self._tree(module)) - (ours - private)
                offered -= {name for model in reference.models for name in model.fixed}
        return any(name in used or name.endswith("__") for name in offered)

    def overwrites_its_foundation(self) -> bool:
        """Whether a constructor here sets up an attribute that is already its parent's own."""
        for model in self._reference.models:
            if model.module in self._reference.stage.modules:
                earlier = [
                    m for m in model.lineage if m.module not in self._reference.stage.modules
                ]
                if any(self._set_up_by(model) & self._set_up_by(parent) for parent in earlier):
                    return True
        return False

    def _set_up_by(self, model: Model) -> set[str]:
        cls = own_class(self._tree(model.module), model)
        constructor = cls and constructor_of(cls, model)
        stores = filter(syntax.is_stored, ast.walk(constructor or EMPTY_CLASS))
        return set(filter(None, map(syntax.own_attribute, stores))) - model.fixed

    def _tree(self, module: str) -> ast.Module:
        source = self._sources.get(module)
        return shared_normal_form(source.text if source and not source.fault else "")


def _names_defined(tree: ast.Module) -> set[str]:
    names = set(map(bound_name, tree.body))
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef):
            names.update(map(bound_name, node.body))
        elif isinstance(node, ast.FunctionDef) and node.name == "__init__":
            names.update(syntax.parameters(node))
        elif isinstance(node, ast.Attribute) and syntax.is_stored(node):
            names.add(node.attr)
    return names - {""}


def _names_used(tree: ast.Module) -> set[str]:
    """As another file's names are used: after a dot, in an import, or for an argument."""
    fields = {ast.Attribute: "attr", ast.alias: "name", ast.keyword: "arg"}
    return {getattr(n, fields[type(n)]) for n in ast.walk(tree) if type(n) in fields}
