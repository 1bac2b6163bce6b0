"""`oopdeck borrow`: the reference stands in for a stage, in games and notebooks only."""

from pathlib import Path

from ..course import Course, Stage
from .locate import require_code
from .state import load_state, save_state


def borrowed_stages(course: Course, workspace: Path) -> frozenset[str]:
    """The ids of all the stages for which the reference stands in."""
    loans = load_state(workspace).borrowed
    named = {name for stage, beneath in loans.items() for name in (stage, *beneath)}
    return frozenset(s.id for s in course.stages if s.id in named and s.shows_reference)


def borrow(course: Course, workspace: Path, stage: Stage) -> str:
    """Borrow `stage`, and the unfinished stages beneath it, without which it could not run."""
    load_state(workspace)  # a workspace from a newer release is refused before the slow part
    stage.require_shown()
    beneath = _unfinished(course, workspace, course.foundations(stage))
    for earlier in beneath:
        earlier.require_shown()
    state = load_state(workspace)
    state.borrowed[stage.id] = [earlier.id for earlier in beneath]
    save_state(workspace, state)

    lines = [
        f"Borrowed {stage.id}: `oopdeck play` and the notebooks now use the course's finished "
        "version in place of yours."
    ]
    if beneath:
        names = ", ".join(earlier.id for earlier in beneath)
        lines.append(f"It needs {names}, which you have not finished, so that is borrowed too.")
    lines += [
        "Your files are unchanged, and only your own code earns points.",
        f"To go back to yours: oopdeck borrow {stage.number} --undo",
    ]
    later = next((other for other in course.stages if stage.id in other.builds_on), None)
    lines.append(f"Next: oopdeck {f'watch {later.number}' if later else f'play {stage.number}'}")
    return "\n".join(lines)


def give_back(course: Course, workspace: Path, stage: Stage) -> str:
    """End the loan of `stage`, and of the stages that came only with it."""
    before = borrowed_stages(course, workspace)
    if stage.id not in before:
        return f"{stage.id} is not borrowed, so there is nothing to give back."
    state = load_state(workspace)
    state.borrowed = {
        name: [earlier for earlier in beneath if earlier != stage.id]
        for name, beneath in state.borrowed.items()
        if name != stage.id
    }
    save_state(workspace, state)
    returned = course.select(before - borrowed_stages(course, workspace))
    names = ", ".join(each.id for each in returned)
    return f"Gave back {names}: `oopdeck play` and the notebooks use your own code again."


def _unfinished(course: Course, workspace: Path, stages: tuple[Stage, ...]) -> list[Stage]:
    if not stages:
        return []
    from ..grader import Grader  # slow, and games and notebooks import this module without it

    with Grader(course, stages) as grader:
        result = grader.grade(require_code(workspace))
    return [stage for stage, mark in zip(stages, result.stages, strict=True) if not mark.passed]
