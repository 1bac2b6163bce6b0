"""What a kind of question is given, and what it gives back."""

import inspect
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, TypeVar

from ...analysis import syntax
from ...analysis.syntax import Function
from ...submission import Source
from ..question import Edit, Form
from .listing import class_of
from .programs import Composer, Program
from .recording import PACKAGE, is_supplied
from .running import Run, Runner

T = TypeVar("T")


@dataclass
class Draft:
    run: Run
    idea: str
    text: str
    form: Form
    answer: list[str]  # the right choices in order; or else the answer, and others that count
    explanation: str
    misconceptions: dict[str, str] = field(default_factory=dict)  # by choice, or by typed reply
    other_choices: list[str] = field(default_factory=list)  # of an order: those that do not run
    functions: list[Function] = field(default_factory=list)  # to show, beside those that ran
    edit: Edit | None = None
    shows_the_edit: bool = False
    original: Run | None = None  # without the edit
    about: dict[str, Any] = field(default_factory=dict)


@dataclass
class Scene:
    """One program, and the means to run it and others like it."""

    program: Program
    runner: Runner
    composer: Composer
    modules: Sequence[str]  # the stage's own
    supplied: Sequence[Source]
    may_ask_about: Callable[[Program], bool]
    is_fair: Callable[[Run], bool]
    failing_check: Callable[[Edit], str | None]  # the title of one that the edit makes fail
    is_picky: bool  # whether to pass over easy questions, since other programs will be tried
    # From 0 to 1, and the same for all the programs tried for one question. It says which answer
    # is to be the right one, so that no answer is right more often than the others.
    wish: float

    @property
    def chance(self) -> Random:
        return self.composer.chance

    @cached_property
    def run(self) -> Run:
        return self.runner.run(self.program)

    @property
    def subject(self) -> Any:
        """The object that the program is about, after it has run to its end with no error."""
        if not self.program.subject or self.run.error:
            return None
        return self.run.names[self.program.subject]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        mixed = list(items)
        self.chance.shuffle(mixed)
        return mixed

    def wished(self, options: Sequence[T]) -> T:
        return options[int(self.wish * len(options))]

    def peek(self, expression: str) -> Any:
        """Its value after the program, or None. Only a guide: it may change the objects."""
        try:
            return eval(expression, self.run.names)
        except Exception:
            return None

    def is_of_this_stage(self, expression: str) -> bool:
        """Whether this stage's code defines or assigns the member that it names."""
        member = re.search(r"\.(\w+)", expression)
        own = (self.runner.sources[m].text for m in self.modules if m in self.runner.sources)
        if member is None:
            return False
        pattern = rf"(?m)def {member[1]}\(|(self\.|^ +){member[1]}( =|:)"
        return any(re.search(pattern, text) for text in own)

    def lineage(self, thing: object) -> list[type]:
        """Those of its classes that the student wrote, its own first."""
        return [kind for kind in type(thing).__mro__ if class_of(kind, self.runner.sources)]

    def methods(self, kind: type) -> list[Function]:
        found = class_of(kind, self.runner.sources)
        if found is None:
            return []
        return [Function(found[0], found[1], node) for node in syntax.methods(found[1])]

    def definitions(self, thing: object, name: str) -> list[Function]:
        methods = (method for kind in self.lineage(thing) for method in self.methods(kind))
        return [method for method in methods if method.node.name == name]


def is_object(thing: object) -> bool:
    """Whether it is of one of the student's classes, or of a supplied one."""
    return type(thing).__module__.startswith(PACKAGE)


def is_theirs(thing: object) -> bool:
    return is_object(thing) and not is_supplied(type(thing).__module__)


def attributes_of(thing: object) -> list[str]:
    """Its data and its properties, less those whose names Python has changed."""
    names = list(getattr(thing, "__dict__", ()))
    for kind in type(thing).__mro__:
        if kind.__module__.startswith(PACKAGE):
            names += [name for name, each in vars(kind).items() if inspect.isdatadescriptor(each)]
    return [name for name in dict.fromkeys(names) if "__" not in name]


def place(source: Source, line: int) -> str:
    return f"line {line} of {source.path.rpartition('/')[2]}"
