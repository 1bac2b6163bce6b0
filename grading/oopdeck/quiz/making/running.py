"""Runs a program and keeps what the student's lines did."""

import ast
import random
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ...analysis.syntax import Function, functions
from ...checks import pass_real_time, standing_in, student_module
from ...submission import Source
from ..question import ERROR, Edit
from .programs import Program
from .recording import PACKAGE, is_supplied
from .unsteady import is_unsteady_call, reads_the_clock, unsteady_lines

MOST_STEPS = 1_500
MOST_STEPS_TO_FOLLOW = 50  # after the objects are made
LONGEST_ANSWER = 32
A_LONG_TIME = 1_000_000


class TooLong(BaseException):
    """More steps than anyone could follow. It may be an endless loop."""


@dataclass(eq=False)
class Activation:
    """One call of a function of the student's, or of a supplied one."""

    module: str
    code: CodeType
    function: Function | None  # None for a supplied one, or one that Python generated
    first_argument: object
    caller: "Activation | None"
    called_from: int  # the caller's line
    position: int  # of the program's line that was running
    lines: list[int] = field(default_factory=list)
    ended_at: int = 0  # in the order of all the endings

    @property
    def name(self) -> str:
        return self.code.co_name

    @property
    def chain(self) -> Iterator["Activation"]:
        """Itself, its caller, and so on."""
        yield self
        if self.caller:
            yield from self.caller.chain


class Step(NamedTuple):
    activation: Activation
    line: int


@dataclass
class Run:
    program: Program
    names: dict[str, Any]
    activations: list[Activation] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    steps_to_follow: int = 0
    value: object = None  # of the last line
    error: Exception | None = None
    stopped_at: int = 0  # the position of the last line that ran
    is_unsteady: bool = False  # it drew on chance, the time, an address or the order of a set

    @property
    def reached_the_end(self) -> bool:
        return self.stopped_at == len(self.program.lines) - 1

    @property
    def answer(self) -> str | None:
        """What the program gives, if that is short and can be typed on any keyboard."""
        if self.error:
            return ERROR
        text = repr(self.value) if is_literal(self.value) else ""
        is_typable = text.isascii() and "\\" not in text and not re.search(r"0x|\.\d{4}|\de", text)
        return text if text and is_typable and len(text) <= LONGEST_ANSWER else None

    @property
    def error_names(self) -> list[str]:
        kinds = type(self.error).__mro__ if self.error else ()
        return [kind.__name__ for kind in kinds if kind.__name__.endswith("Error")]

    @property
    def in_last_line(self) -> list[Activation]:
        return [each for each in self.activations if each.position == self.stopped_at]

    def variable_of(self, thing: object) -> str | None:
        return next((n for n in self.program.variables if self.names.get(n) is thing), None)


def is_literal(value: Any, depth: int = 2) -> bool:
    if type(value) in (list, tuple):
        return depth > 0 and all(is_literal(item, depth - 1) for item in value)
    return value is None or type(value) in (bool, int, float, str)


class Runner:
    def __init__(self, sources: Mapping[str, Source]) -> None:
        self.sources = sources

    def edited(self, edit: Edit | None) -> dict[str, str]:
        if edit is None:
            return {}
        lines = self.sources[edit.module].text.split("\n")
        lines[edit.line - 1] = edit.text
        return {edit.module: "\n".join(lines)}

    @contextmanager
    def loaded(
        self, program: Program, edit: Edit | None, afresh: bool = True
    ) -> Iterator[dict[str, Any]]:
        """The names that the program imports."""
        with standing_in(self.edited(edit)) if edit or afresh else nullcontext():
            names = {}
            for module, name, _ in program.imports:
                names[name] = getattr(student_module(module.removeprefix(PACKAGE)), name)
            yield names

    def run(self, program: Program, edit: Edit | None = None, is_later: bool = False) -> Run:
        """`is_later` imports the code afresh, gives it other luck, and lets days pass in it."""
        random.seed(int(is_later))
        with self.loaded(program, edit, afresh=is_later) as names:
            run = Run(program, names)
            observer = _Observer(run, self.sources)
            for run.stopped_at, line in enumerate(program.lines):
                if is_later:
                    pass_real_time(A_LONG_TIME)
                try:
                    run.value = observer.evaluate(compiled(line))
                except Exception as error:
                    run.value, run.error = None, error
                    break
        return run

    def is_repeatable(self, run: Run, edit: Edit | None) -> bool:
        if run.is_unsteady:
            return False
        again = self.run(run.program, edit, is_later=True)
        return again.answer == run.answer and _path(again) == _path(run)


def _path(run: Run) -> list[tuple[str, int]]:
    return [(step.activation.module, step.line) for step in run.steps]


@lru_cache(maxsize=512)
def compiled(line: str, filename: str = "<the program>") -> CodeType:
    is_expression = isinstance(ast.parse(line).body[0], ast.Expr)
    return compile(line, filename, "eval" if is_expression else "exec", dont_inherit=True)


@lru_cache(maxsize=64)
def _functions_by_line(source: Source) -> dict[int, Function]:
    by_line: dict[int, Function] = {}
    for function in functions(source):
        node = function.node
        first = min([node.lineno, *(part.lineno for part in node.decorator_list)])
        by_line |= dict.fromkeys(range(first, (node.end_lineno or first) + 1), function)
    return by_line


class _Observer:
    def __init__(self, run: Run, sources: Mapping[str, Source]) -> None:
        self._run = run
        self._sources = sources
        self._unsteady = unsteady_lines(tuple(sources.values()))
        self._stack: list[tuple[FrameType, Activation]] = []
        self._endings = 0

    def evaluate(self, code: CodeType) -> object:
        tracer, profiler = sys.gettrace(), sys.getprofile()
        sys.settrace(self._on_call)
        sys.setprofile(self._on_built_in)
        try:
            return eval(code, self._run.names)
        finally:
            sys.setprofile(profiler)
            sys.settrace(tracer)

    def _on_built_in(self, frame: FrameType, event: str, function: object) -> None:
        if event == "c_call" and is_unsteady_call(function):
            self._run.is_unsteady = True

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        module, code = str(frame.f_globals.get("__name__")), frame.f_code
        if not module.startswith(PACKAGE):
            self._run.is_unsteady |= reads_the_clock(frame)
            return None
        source = None if is_supplied(module) else self._sources.get(module.removeprefix(PACKAGE))
        function = None
        if source and code.co_filename != "<string>":
            function = _functions_by_line(source).get(code.co_firstlineno)
        if function and code.co_name != function.node.name and self._stack:
            # The lines of a lambda or a comprehension count as those of the function around it.
            around = (each for _, each in reversed(self._stack) if each.function == function)
            if activation := next(around, None):
                self._stack.append((frame, activation))
                return self._on_event
        first = frame.f_locals.get(code.co_varnames[0]) if code.co_argcount else None
        outer, caller = self._stack[-1] if self._stack else (None, None)
        line = outer.f_lineno if outer else 0
        module = module.removeprefix(PACKAGE)
        activation = Activation(module, code, function, first, caller, line, self._run.stopped_at)
        self._run.activations.append(activation)
        self._stack.append((frame, activation))
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, argument: object) -> Any:
        activation = self._stack[-1][1]
        if event == "line" and activation.function:
            activation.lines.append(frame.f_lineno)
            self._run.steps.append(Step(activation, frame.f_lineno))
            self._run.is_unsteady |= (activation.module, frame.f_lineno) in self._unsteady
            self._run.steps_to_follow += activation.position >= len(self._run.program.setup)
            if (
                len(self._run.steps) > MOST_STEPS
                or self._run.steps_to_follow > MOST_STEPS_TO_FOLLOW
            ):
                raise TooLong
        elif event == "return":
            self._endings += 1
            activation.ended_at = self._endings
            self._stack.pop()
        return self._on_event
