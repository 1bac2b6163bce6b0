"""Decides, file by file, whether a lesson runs on the student's code or on the reference."""

import re
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ..course import Course, Stage
from ..grader import Grader
from ..submission import Source, read_reference, read_submission
from ..workspace.borrow import borrowed_stages

REFERENCE = "<reference "  # how the name of a reference file starts, once it is loaded
DECLARED_ENCODING = r"(?m)^#.*coding[:=].*"
UNBEGUN = "your own is still to do"
Sources = dict[str, Source]

# What the checks said, by the stage and by the text of every file that they were run on.
_verdicts: dict[tuple[Stage, frozenset[tuple[str, str]]], str | None] = {}


@dataclass(frozen=True)
class Choice:
    stage: Stage
    sources: Sources
    lent: dict[str, str]  # the modules that are the reference's, each with the reason

    @property
    def modules(self) -> list[str]:
        """Those that hold the stage's classes and functions, and not its tests."""
        return [module for module in self.stage.modules if ".test_" not in module]


def choose(course: Course, workspace: Path | None, stage: Stage) -> list[Choice]:
    """A choice for each stage that `stage` builds on, and then for itself.

    The student's files are chosen only once they have passed, in another process, on top of
    the earlier choices. So what runs in the kernel is exactly what was seen to work.
    """
    stages = course.with_foundations([stage])
    if workspace is None:
        return [_reference(course, s, "this notebook is not in a workspace") for s in stages]
    submission = read_submission(course, workspace, stages)
    borrowed = borrowed_stages(course, workspace)
    homes = {each.id for each in course.stages}
    shared = {m: s for m, s in submission.sources.items() if _home(m) not in homes}
    choices: list[Choice] = []
    with ExitStack() as stack:
        grader = cache(lambda: stack.enter_context(Grader(course, stages)))
        for each in stages:
            own = shared | {m: s for m, s in submission.sources.items() if _home(m) == each.id}
            earlier = {m: s for choice in choices for m, s in choice.sources.items()}
            if each.id in borrowed:
                choices.append(_reference(course, each, "you borrowed it"))
            else:
                choices.append(_best(course, each, own, partial(_fault, grader, each, earlier)))
    return choices


def _best(
    course: Course, stage: Stage, own: Sources, fault_in: Callable[[Sources], str | None]
) -> Choice:
    """All of the student's files; or else each that passes with the reference's for the rest."""
    fault = fault_in(own)
    if fault is None:
        return Choice(stage, own, {})
    chosen = reference = _reference(course, stage, fault)
    if fault == UNBEGUN or len(stage.modules) == 1:
        return reference
    for module in stage.modules:
        others = {name: why for name, why in chosen.lent.items() if name != module}
        theirs = {name: source for name, source in own.items() if source.module not in others}
        trial = theirs | {name: reference.sources[name] for name in others}
        if reason := fault_in(trial):
            chosen = replace(chosen, lent=chosen.lent | {module: reason})
        else:
            chosen = Choice(stage, trial, others)
    return chosen


def _home(module: str) -> str:
    return module.partition(".")[0]


def _reference(course: Course, stage: Stage, reason: str) -> Choice:
    """With no real file name, no traceback can quote the answers."""
    sources = {
        module: replace(source, filename=f"{REFERENCE}{source.path}>", compiled=None)
        for module, source in read_reference(course, stage).items()
    }
    return Choice(stage, sources, dict.fromkeys(sources, reason))


def _fault(
    grader: Callable[[], Grader], stage: Stage, earlier: Sources, own: Sources
) -> str | None:
    for module in stage.modules:
        if module not in own:
            return f"stages/{module.replace('.', '/')}.py is missing"
        if problem := own[module].fault:
            return f"there is a problem at stages/{problem.where}"
    sources = earlier | own
    key = stage, frozenset((module, source.text) for module, source in sources.items())
    if key not in _verdicts:
        with TemporaryDirectory(prefix="oopdeck-") as folder:
            _write(sources, Path(folder))
            result = grader().grade(Path(folder), [stage], quick=True)
        marked = result.stages[0]
        if result.problems:
            _verdicts[key] = f"there is a problem at stages/{result.problems[0].where}"
        elif marked.is_untouched:
            _verdicts[key] = UNBEGUN
        elif task := marked.next_task:
            state = "is still to do" if task.status == "todo" else "does not pass yet"
            _verdicts[key] = f"your task {task.id} ({task.title}) {state}"
        else:
            _verdicts[key] = None
    return _verdicts[key]


def _write(sources: Sources, folder: Path) -> None:
    for source in sources.values():
        file = folder / source.path
        file.parent.mkdir(parents=True, exist_ok=True)
        # The text is UTF-8 from here on, whatever encoding its first lines declare.
        file.write_text(re.sub(DECLARED_ENCODING, "#", source.text), encoding="utf-8")
