"""Decides, stage by stage, whether a lesson runs on the student's code or on the reference."""

import re
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from ..course import Course, Stage
from ..grader import Grader
from ..submission import Source, read_reference, read_submission
from ..workspace.borrow import borrowed_stages

REFERENCE = "<reference "  # how the name of a reference file starts, once it is loaded
DECLARED_ENCODING = r"(?m)^#.*coding[:=].*"
Sources = dict[str, Source]

# What the checks said, by the stage and by the text of every file that they were run on.
_verdicts: dict[tuple[str, frozenset[tuple[str, str]]], str | None] = {}


@dataclass(frozen=True)
class Choice:
    stage: Stage
    sources: Sources
    why_reference: str | None  # None if the sources are the student's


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
                fault: str | None = "you borrowed it"
            elif problems := submission.problems.get(each.id):
                fault = f"there is a problem at stages/{problems[0].where}"
            else:
                fault = _fault(grader, each, earlier | own)
            choices.append(_reference(course, each, fault) if fault else Choice(each, own, None))
    return choices


def _home(module: str) -> str:
    return module.partition(".")[0]


def _reference(course: Course, stage: Stage, reason: str) -> Choice:
    """With no real file name, no traceback can quote the answers."""
    sources = {
        module: replace(source, filename=f"{REFERENCE}{source.path}>", compiled=None)
        for module, source in read_reference(course, stage).items()
    }
    return Choice(stage, sources, reason)


def _fault(grader: Callable[[], Grader], stage: Stage, sources: Sources) -> str | None:
    key = stage.id, frozenset((module, source.text) for module, source in sources.items())
    if key not in _verdicts:
        with TemporaryDirectory(prefix="oopdeck-") as folder:
            _write(sources, Path(folder))
            result = grader().grade(Path(folder), [stage])
        marked = result.stages[0]
        if result.problems:
            _verdicts[key] = f"there is a problem at stages/{result.problems[0].where}"
        elif marked.is_untouched:
            _verdicts[key] = "your own is still to do"
        elif task := marked.next_task:
            _verdicts[key] = f"your task {task.id} ({task.title}) does not pass yet"
        else:
            _verdicts[key] = None
    return _verdicts[key]


def _write(sources: Sources, folder: Path) -> None:
    for source in sources.values():
        file = folder / source.path
        file.parent.mkdir(parents=True, exist_ok=True)
        # The text is UTF-8 from here on, whatever encoding its first lines declare.
        file.write_text(re.sub(DECLARED_ENCODING, "#", source.text), encoding="utf-8")
