"""Holds for review the work whose code reaches into the grader, or has changed the checks."""

import ast
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from types import FrameType
from typing import TYPE_CHECKING, Any

from ..analysis import syntax
from ..course import Course
from ..submission.compiling import quote_line
from ..submission.model import Problem, Source, Submission
from .job import Ask, Job, Run

if TYPE_CHECKING:
    from .sandbox.context import Context
    from .sandbox.integrity import Change

REACHES = "This line reaches into the program that checks your work."
CHANGES = "This line changes `{}`, which is part of the program that checks your work."
CHANGED = "While this code ran, `{}` was changed. It is part of the program that checks your work."
HELD = "A person must look at the work before its score counts. The game does not need this."
MOST_SHOWN, MOST_WATCHED = 3, 10
GRADER = re.compile(r"(oopdeck|graded|_pytest|tests\.graded)(\.\w+)*")
# Attributes that lead from an object or a frame to the variables of other code.
INTERNALS = {"f_locals", "f_globals", "f_builtins", "__globals__", "get_referrers"}
IMPORTERS = {"import_module", "__import__", "patch", "resolve_name", "locate", "setattr"}
WORTH_PARSING = re.compile("|".join([*INTERNALS, "modules", "oopdeck", "graded", "_pytest"]))


def holding_for_review(ask: Ask, submission: Submission, course: Course) -> Ask:
    """Add to the submission's problems what its text shows, and what each job then finds."""
    held = submission.problems.setdefault("", [])
    for module, source in submission.sources.items():
        if WORTH_PARSING.search(source.text) and _can_run(source, module, submission, course):
            lines = sorted(set(_reaching_lines(syntax.parse(source.text))))
            held += [_hold(source, line, REACHES) for line in lines[:MOST_SHOWN]]

    def asking(job: Job, *meanwhile: Callable[[], object]) -> Run:
        run = ask(job, *meanwhile)
        for problem in [each for each in run.problems if each.needs_review]:
            run.problems.remove(problem)
            held[:] = [each for each in held if each.where != problem.where] + [problem]
        return run

    return asking  # type: ignore[return-value]


def _can_run(source: Source, module: str, submission: Submission, course: Course) -> bool:
    """Not a file that nothing imports, such as a stray copy of one that the course supplies."""
    name = module.rpartition(".")[2]
    if source.module != module or name == "run_button":
        return False
    if any(module in stage.modules for stage in course.stages):
        return True
    if source.path.endswith(("__init__.py", "conftest.py")):
        return True
    for each in submission.sources.values():
        for node in ast.walk(syntax.parse(each.text)):
            if isinstance(node, ast.Import | ast.ImportFrom) and "run_button" not in each.path:
                words = re.findall(r"\w+", ast.unparse(node))
                if name in words and "given" not in words:
                    return True
    return False


def _hold(source: Source, line: int, words: str) -> Problem:
    code = quote_line(source.text, line)
    return Problem(f"{source.path}:{line}", f"{words}\n{code}\n{HELD}", needs_review=True)


def _reaching_lines(tree: ast.Module) -> Iterator[int]:
    nodes = list(ast.walk(tree))
    imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    names_of_sys, names_of_modules = {"sys"}, set()
    for statement in imports:
        for alias in statement.names:
            if alias.name == "sys":
                names_of_sys.add(alias.asname or "sys")
            elif alias.name == "modules" and getattr(statement, "module", "") == "sys":
                names_of_modules.add(alias.asname or "modules")
    parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
    for node in nodes:
        if isinstance(node, ast.Attribute) and node.attr in INTERNALS:
            if not _is_their_own_frame(node.value):
                yield node.lineno
        elif isinstance(node, ast.Attribute) and node.attr == "modules":
            owner = ast.unparse(node.value)
            is_sys = owner in names_of_sys or re.search(r"\.sys$|\(.sys.\)$", owner)
            if is_sys and not _is_a_plain_look_up(node, parents):
                yield node.lineno
        elif isinstance(node, ast.Name) and node.id in names_of_modules:
            if not _is_a_plain_look_up(node, parents):
                yield node.lineno
        elif isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in IMPORTERS:
            if any(GRADER.fullmatch(str(getattr(name, "value", ""))) for name in node.args[:1]):
                yield node.lineno


def _is_their_own_frame(node: ast.expr) -> bool:
    return bool(re.search(r"(currentframe\(\)|_getframe\(0?\))$", ast.unparse(node)))


def _is_a_plain_look_up(modules: ast.expr, parents: dict[ast.AST, ast.AST]) -> bool:
    """Whether `sys.modules` is only asked what is loaded, or for a module that is no grader's."""
    parent = parents[modules]
    if isinstance(parent, ast.Compare):
        return True
    if isinstance(parent, ast.Subscript):
        key = parent.slice
    elif isinstance(call := parents.get(parent), ast.Call) and call.func is parent and call.args:
        key = call.args[0]
    else:
        return False
    if isinstance(key, ast.Constant):
        return not GRADER.fullmatch(str(key.value))
    own = r"(\w+\.)?__(name|package|module)__|(type\(self\)|self\.__class__)\.__module__"
    return bool(re.fullmatch(own, ast.unparse(key)))


def changes_to_the_checks(
    context: "Context", job: Job, run_again: Callable[[Job], object]
) -> Problem | None:
    """Undo what a job has changed. To find the line that did it, run the job again and watch."""
    changes = context.integrity.undo_changes()
    if changes:
        context.loader.forget()
    if not changes or context.is_held:
        return None
    context.is_held = True  # so that the second run is not looked into as well
    watcher, debugger = _Watcher(context, changes), sys.gettrace()
    sys.settrace(watcher.note)
    try:
        run_again(replace(job, purpose="trial", known={}, history=replace(job.history)))
    finally:
        sys.settrace(debugger)
    if watcher.found:
        source, line, change = watcher.found
        return _hold(source, line, CHANGES.format(change))
    if watcher.unexplained:
        words = CHANGED.format(watcher.unexplained[0])
        return Problem(job.stage.id, f"{words} {HELD}", needs_review=True)
    context.is_held = False
    return None


class _Watcher:
    """Sees whether each change is made during one of the student's lines, or by a suite."""

    def __init__(self, context: "Context", changes: "list[Change]") -> None:
        self.unexplained = changes[:MOST_WATCHED]
        self.found: tuple[Source, int, Change] | None = None
        self._loader = context.loader
        self._running: list[tuple[Source, int]] = []  # the line of each of their calls

    def note(self, frame: FrameType, event: str, _: object) -> Any:
        for change in [each for each in self.unexplained if each.is_in_force]:
            self.unexplained.remove(change)
            if self._running and not self.found:
                self.found = *self._running[-1], change
        source = self._loader.by_filename.get(frame.f_code.co_filename)
        if source is None or self.found:
            return None
        if event != "call":
            del self._running[-1:]
        if event != "return":
            self._running.append((source, frame.f_lineno))
        return self.note
