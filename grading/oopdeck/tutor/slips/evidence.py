"""A failure, joined to the syntax of the code that ran."""

import ast
import re
from collections.abc import Iterator
from functools import cached_property
from types import FrameType

from ...checks.failure import Failure
from ...checks.showing import show_error
from ...checks.signals import Mismatch
from ...submission import syntax
from ...submission.model import Source
from ...submission.syntax import Function
from ...submission.vet import quote_line
from ..lab import Code
from ..transcript import transcript

Finding = tuple[str, str | None] | None  # what to tell the student, and the line at fault


class Evidence:
    def __init__(self, failure: Failure, loader: Code, own: list[Source]) -> None:
        self.failure = failure
        self.loader = loader
        self.own = own  # the student's files of this stage
        # The exception, also where it came in place of an expected one.
        self.error = failure.got if isinstance(failure.got, BaseException) else failure.error
        self.is_wrong_value = isinstance(self.error, Mismatch)
        self.error_text = "" if self.is_wrong_value else show_error(self.error)

    @cached_property
    def frames(self) -> list[tuple[FrameType, int]]:
        """The student's frames in the traceback, outermost first."""
        return self.loader.student_frames(self.error)

    @cached_property
    def raiser(self) -> Function | None:
        """The student's function in which the error was raised."""
        for frame, line in self.frames[-1:]:
            return syntax.function_at(self.loader.by_filename[frame.f_code.co_filename], line)
        return None

    @property
    def raising_line(self) -> str:
        for frame, line in self.frames[-1:]:
            return quote_line(self.loader.by_filename[frame.f_code.co_filename].text, line)
        return ""

    @property
    def executed(self) -> list[Function]:
        return self.failure.functions

    def executed_nodes(self) -> Iterator[tuple[Function, ast.AST]]:
        return iter(self._executed_nodes)

    @cached_property
    def _executed_nodes(self) -> list[tuple[Function, ast.AST]]:
        return [(function, node) for function in self.executed for node in ast.walk(function.node)]

    @cached_property
    def own_functions(self) -> list[Function]:
        return [function for source in self.own for function in syntax.functions(source)]

    @cached_property
    def all_text(self) -> str:
        sources = [*self.loader.by_filename.values(), *self.loader.given.values()]
        return "\n".join(source.text for source in sources)

    @cached_property
    def failing_line(self) -> str:
        """The check's own line that failed, after the lines that set the variables in it."""
        for frame, line in self.failure.told_from:
            *before, last = transcript(frame.f_code.co_filename, frame.f_code.co_name, line) or [""]
            words = set(re.findall(r"\w+", last))
            settings = [text for text in before if " = " in text and text.split()[1] in words]
            return "\n".join([*settings, last])
        return ""

    @property
    def missing_attribute(self) -> tuple[object, str] | None:
        """The object and the name, if the error is that one lacks the other."""
        error = self.error
        if isinstance(error, AttributeError) and error.name and "no attribute" in self.error_text:
            return error.obj, error.name
        return None

    @property
    def involves_none(self) -> bool:
        if self.is_wrong_value:
            return self.failure.got is None and not isinstance(self.failure.expected, type)
        return "NoneType" in self.error_text

    def definition(self, cls: type) -> tuple[Source, ast.ClassDef] | None:
        source = self.loader.sources.get(cls.__module__.partition(".")[2])
        if source is None or not cls.__module__.startswith("stages."):
            return None
        named = [node for node in syntax.classes(source) if node.name == cls.__name__]
        return (source, named[-1]) if named else None

    def methods_of(self, cls: type) -> list[Function]:
        """The methods that the student wrote for `cls` and its parents, the child's first."""
        definitions = filter(None, map(self.definition, cls.__mro__))
        return [
            Function(source, owner, node)
            for source, owner in definitions
            for node in syntax.methods(owner)
        ]
