"""What the reference says of a stage: its classes, which names are fixed, and who writes what."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

from ...analysis import syntax
from ...course import Course, Stage, Task
from ...submission import Source, read_reference
from ...submission.read import compiled
from ..job import REFERENCE
from .normal_form import bound_name, in_order, names_in, normal_form

# After each name that is the reference's own choice, so that none is a student's by chance.
SUFFIX = "_of_the_reference"
HEADER, OTHERS = "(header)", "(others)"  # a class's bases and fields; methods that it should lack

Part = tuple[str, str]  # a module, and a function, a variable or a `Class.member` in it


@dataclass(frozen=True, eq=False)
class Model:
    """One class of the reference."""

    module: str
    node: ast.ClassDef
    parent: "Model | None"
    fixed: frozenset[str]  # the names that every solution shares, inherited ones too
    state: frozenset[str]  # every attribute that this class sets up
    attributes: tuple[str, ...]  # the private ones of those
    helpers: tuple[str, ...]  # its private methods

    @property
    def name(self) -> str:
        return self.node.name

    @property
    def lineage(self) -> list["Model"]:
        """Itself, and then each class that it extends."""
        return [self, *self.parent.lineage] if self.parent else [self]

    @property
    def members(self) -> list[str]:
        names = dict.fromkeys(method.name for method in syntax.methods(self.node))
        return [HEADER, OTHERS, *(name for name in names if name not in self.helpers)]

    def part(self, member: str) -> Part:
        return self.module, f"{self.name}.{member}"


class Reference:
    """Of one stage, and of those that it builds on. Any that is withheld is left out."""

    def __init__(self, course: Course, stage: Stage) -> None:
        self.stage = stage
        self.sources: dict[str, Source] = {}
        self._texts: dict[str, str] = {}
        self.models: list[Model] = []
        self.writers: dict[Part, list[Task]] = {}
        for each in (*course.foundations(stage), stage):
            for module, source in read_reference(course, each).items():
                self.sources[module] = source
                self._read(source, each)

    def text_of(self, module: str) -> str:
        if module not in self._texts:
            self._texts[module] = self._self_contained(module)
        return self._texts[module]

    def parts_of(self, tasks: Collection[Task]) -> set[Part]:
        return {part for part, writers in self.writers.items() if any(t in tasks for t in writers)}

    def _self_contained(self, module: str) -> str:
        """A file with a copy of each constant that it imports, which a student need not have."""
        body: list[ast.stmt] = []
        for node in normal_form(self.sources[module].text).body:
            if isinstance(node, ast.ImportFrom) and node.module:
                homes = [
                    s for name, s in self.sources.items() if f".{name}".endswith(f".{node.module}")
                ]
                for constant in _constants("".join(home.text for home in homes[-1:])):
                    if any(alias.name == bound_name(constant) for alias in node.names):
                        node.names = [a for a in node.names if a.name != bound_name(constant)]
                        body.append(constant)
            if getattr(node, "names", True):
                body.append(node)
        return ast.unparse(ast.Module(body, []))

    def _read(self, source: Source, stage: Stage) -> None:
        for node in syntax.parse(source.text).body:
            if isinstance(node, ast.ClassDef):
                self.models.append(model := self._model(source, node))
                for member in model.members:
                    named = "__init__" if member == HEADER else member
                    writers = _writers(stage, f"{node.name}.{named}") or _writers(stage, node.name)
                    if member == HEADER and not writers:  # the first task that needs the class
                        inside = f"{node.name}."
                        writers = [t for t in stage.tasks if t.writes[0].startswith(inside)][:1]
                    self.writers[model.part(member)] = writers
            elif writers := _writers(stage, bound_name(node)):
                self.writers[source.module, bound_name(node)] = writers

    def _model(self, source: Source, node: ast.ClassDef) -> Model:
        bases = set(map(syntax.last_name, node.bases))
        parent = next((model for model in reversed(self.models) if model.name in bases), None)
        taken = {name for model in self.models if parent and model in parent.lineage
                 for name in (*model.attributes, *model.fixed)}  # fmt: skip
        stored = [syntax.own_attribute(n) for n in in_order(node) if syntax.is_stored(n)]
        state = [name for name in dict.fromkeys(stored) if name and name not in taken]
        members = [name for name in map(bound_name, node.body) if name]
        told = _words_in_docstrings(source.text)
        private = {n for n in (*state, *members) if re.match("_[^_]", n) and n not in told}
        private -= taken
        fixed = {*state, *members} - private | (parent.fixed if parent else set())
        return Model(
            source.module,
            node,
            parent,
            frozenset(fixed),
            frozenset(state),
            tuple(name for name in state if name in private),
            tuple(method.name for method in syntax.methods(node) if method.name in private),
        )


@cache
def reference_for(course: Course, stage: Stage) -> Reference:
    return Reference(course, stage)


@cache
def foundation_for(course: Course, stage: Stage) -> Mapping[str, Source]:
    """The reference's earlier stages, to put in place of the student's."""
    reference = reference_for(course, stage)
    foundation = {}
    for module, source in reference.sources.items():
        if module not in stage.modules:
            private = frozenset(_private_names(reference, module))
            foundation[module] = _set_apart(source, private)
    return foundation


def _private_names(reference: Reference, module: str) -> Iterator[str]:
    for model in reference.models:
        if model.module == module:
            for each in model.lineage:
                yield from (*each.attributes, *each.helpers)


@cache
def _set_apart(source: Source, private: frozenset[str]) -> Source:
    """Under a path that no message takes for the student's."""
    text = re.sub(r"\b_\w+", lambda n: n[0] + SUFFIX if n[0] in private else n[0], source.text)
    source = replace(source, path=REFERENCE + source.path)
    return source if text == source.text else compiled(replace(source, text=text))


def _constants(text: str) -> list[ast.stmt]:
    """The assignments whose values use no other name."""
    assignments = [node for node in syntax.parse(text).body if isinstance(node, ast.Assign)]
    return [node for node in assignments if not names_in(node.value)]


def _writers(stage: Stage, name: str) -> list[Task]:
    return [task for task in stage.tasks if name in task.writes]


def _words_in_docstrings(text: str) -> set[str]:
    """The skeleton has the same docstrings, so a private name that is in one is fixed."""
    words: set[str] = set()
    for node in ast.walk(syntax.parse(text)):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            words.update(re.findall(r"\w+", ast.get_docstring(node) or ""))
    return words
