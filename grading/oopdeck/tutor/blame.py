"""Decides which of the student's lines a failure points at."""

from collections.abc import Container

from ..analysis import syntax
from ..analysis.tree import Line
from ..checks.failure import Failure
from ..course import Stage
from ..submission.model import Source
from .lab import Code


def own_sources(stage: Stage, loader: Code) -> list[Source]:
    return [loader.sources[module] for module in stage.modules if module in loader.sources]


def definition_of(name: str, stage: Stage, loader: Code) -> str | None:
    own = own_sources(stage, loader)
    return syntax.locate(name, own) or (f"{own[0].path}:1" if own else None)


def line_at(where: str, loader: Code) -> Line | None:
    path, _, number = where.rpartition(":")
    sources = (source for source in loader.by_filename.values() if source.path == path)
    return next((Line(source, int(number)) for source in sources), None)


def call_chain(failure: Failure, loader: Code) -> list[Line]:
    """The student's lines that led to the exception, the innermost first, each once."""
    error = failure.got if isinstance(failure.got, BaseException) else failure.error
    places = ((f.f_code.co_filename, n) for f, n in reversed(loader.student_frames(error)))
    return [Line(loader.by_filename[filename], n) for filename, n in dict.fromkeys(places)]


def first_in_doubt(chain: list[Line], stage: Stage, proven: Container[str]) -> Line:
    """Code that earlier tasks and stages have proven is more likely misused than wrong."""
    for line in chain:
        function = syntax.function_at(line.source, line.number)
        is_this_stage = line.source.module.partition(".")[0] == stage.id
        if is_this_stage and not (function and function.name in proven):
            return line
    return chain[0]


def innermost_while(chain: list[Line]) -> Line:
    headers = (Line(source, syntax.loop_around(source, number)) for source, number in chain)
    return next((header for header in headers if header.text.startswith("while")), chain[0])
