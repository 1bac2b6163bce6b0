"""Puts a failed step of an exercise to the tutor that explains the stages."""

import ast
import traceback
from collections.abc import Iterator, Mapping, Sequence

from ..analysis.tree import Line, tree_of
from ..checks.signals import Endless
from ..submission import Source
from ..tutor.choosing import sure_cause
from ..tutor.endless import WHY_UNKNOWN
from ..tutor.errors import explain_error
from ..tutor.finding import Finding
from ..tutor.lint import lint_file
from .exercise_steps import Attempt, Step


def diagnose(attempts: Sequence[Attempt], files: Mapping[str, Source]) -> Finding:
    """For the last attempt. A step's own hint is for a wrong answer, and not for any crash."""
    last = attempts[-1]
    error, stop = last.error, stopped_at(last, files)
    ran = [place for attempt in attempts for place in attempt.lines]
    if isinstance(error, Endless):
        return Finding(WHY_UNKNOWN)
    if isinstance(error, NameError) and stop is None:
        return Finding(
            f"This notebook has nothing called {error.name} yet. Run every cell above this one. "
            "If you have, look for an error under your cell, and at the spelling of that name."
        )
    is_refusal = stop is not None and stop.text.startswith("raise ") and _is_its_own(error, stop)
    explained = explain_error(error, files, ran) if error and not is_refusal else None
    linted = list(_lint_findings(attempts, files))
    if found := sure_cause(error, explained, linted, [stop] if stop else []):
        return found
    if explained and _is_about_its_input(explained, last.step):
        return _with_hint(explained, last.step)
    if explained or (stop and not is_refusal):
        return explained or Finding("Read the error, and then the line at which it came.")
    if linted:  # true, though it may not be the cause
        return _with_hint(linted[0], last.step)
    if last.got == "None" and not last.step.expected.startswith("raises"):
        none = "None is what comes back from a function that reaches no `return`."
        return _with_hint(Finding(none), last.step)
    return Finding(last.step.hint)


def stopped_at(attempt: Attempt, files: Mapping[str, Source]) -> Line | None:
    """The innermost line of a cell that the error passed through."""
    frames = traceback.walk_tb(attempt.error.__traceback__ if attempt.error else None)
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    lines = [Line(files[filename], line) for filename, line in places if filename in files]
    return lines[-1] if lines else None


def _with_hint(found: Finding, step: Step) -> Finding:
    return found._replace(text=f"{found.text}\n{step.hint}".strip())


def _is_about_its_input(found: Finding, step: Step) -> bool:
    """Whether the crash came from a text that this step passes in, which its hint is about."""
    values = (node.value for node in ast.walk(step.tree) if isinstance(node, ast.Constant))
    return any(isinstance(value, str) and repr(value) in found.text for value in values)


def _is_its_own(error: BaseException | None, line: Line) -> bool:
    """Whether a `raise` line raised what it meant to, and did not fail on the way."""
    return line.text.removeprefix("raise ").startswith(type(error).__name__)


def _lint_findings(attempts: Sequence[Attempt], files: Mapping[str, Source]) -> Iterator[Finding]:
    """In the functions that ran, the latest first, and then in the bodies of their classes."""
    ran = [place for attempt in attempts for place in attempt.lines]
    for filename in dict.fromkeys(name for name, _ in reversed(ran)):
        source = files[filename]
        functions = tree_of(source).find(ast.FunctionDef)
        ranked = []
        for found in lint_file(source, (s for s in files.values() if s is not source)):
            number = found.line.number if found.line else 0
            spans = [range(f.lineno + 1, (f.end_lineno or 0) + 1) for f in functions]
            span = next((span for span in spans if number in span), None)
            moments = [n for n, at in enumerate(ran) if at[0] == filename and at[1] in (span or ())]
            if moments or span is None:
                ranked.append((-max(moments, default=-1), found))
        yield from (found for _, found in sorted(ranked, key=lambda pair: pair[0]))
