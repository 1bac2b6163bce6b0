"""What a change to one line does, and which line a fault was planted in."""

import ast
from collections.abc import Iterator

from ....analysis.syntax import is_idle
from ....analysis.tree import tree_of
from ....submission import Source
from ...edits import Change, changes_to
from ...question import Edit
from ..draft import Draft, Scene, place
from ..running import Run
from .values import outcome, runs_with_an_answer

MOST_CHANGES = 3  # that are tried for one program
MOST_STEPS = 24  # since the reader follows the program twice
LEAST_LINES = 3  # that run, for a fault to be worth looking for
SHARE_OF_ERRORS, SHARE_OF_NO_EFFECT = 0.25, 0.2


def changed_line(scene: Scene) -> Iterator[Draft]:
    for before, source, change, after in _experiments(scene):
        assert before.answer and after.answer
        if after.answer == before.answer:
            last_lines = {(c.module, line) for c in before.in_last_line for line in c.lines}
            is_near = (source.module, change.line) in last_lines
            is_wanted = is_near and scene.wish < SHARE_OF_NO_EFFECT
        else:
            is_an_error = scene.wish > 1 - SHARE_OF_ERRORS
            is_wanted = scene.wish >= SHARE_OF_NO_EFFECT and (is_an_error or not after.error)
        if scene.is_picky and not is_wanted:
            continue
        what = "is removed" if change.is_removal else f"is changed to `{change.text.strip()}`"
        if change.is_removal and _is_all_of_its_block(source, change.line):
            what = "is changed to `pass`"
        now = "stops with an error" if before.error else f"gives {before.answer}"
        text = (
            f"With your code, the last line of this program {now}. Suppose that "
            f"{place(source, change.line)} {what}. What does the last line give then? "
            "It may be the same."
        )
        if after.answer == before.answer:
            explanation = (
                f"The change may matter elsewhere, but not to this result: {outcome(after)}"
            )
            misconceptions = {"error": "A changed line does not always cause an error."}
        else:
            explanation = f"{change.lesson} So {outcome(after)}"
            misconceptions = {
                "error": "Python does not know what a line is for, so a wrong one may well run.",
                before.answer: "That is what it gives without the change.",
            }
        misconceptions.pop(after.answer, None)
        yield Draft(
            after,
            "abstraction",
            text,
            "value",
            [after.answer, *after.error_names],
            explanation,
            misconceptions,
            edit=Edit(source.module, change.line, change.text),
            about={"before": before.answer},
            original=before,
        )


def _is_all_of_its_block(source: Source, line: int) -> bool:
    """Of what is shown, which leaves out docstrings."""
    tree = tree_of(source)
    block = tree.block_of(tree.statement_at(line) or tree.root)
    return sum(not is_idle(statement) for statement in block) == 1


def planted_fault(scene: Scene) -> Iterator[Draft]:
    for before, source, change, after in _experiments(scene, with_removals=False):
        lines = {(step.activation.module, step.line) for step in before.steps}
        if after.answer == before.answer or (scene.is_picky and len(lines) < LEAST_LINES):
            continue
        edit = Edit(source.module, change.line, change.text)
        if (title := scene.failing_check(edit)) is None:
            continue
        should = (
            f"stop with {before.error_names[0]}" if before.error_names else f"give {before.answer}"
        )
        does = (
            f"stops with {type(after.error).__name__}" if after.error else f"gives {after.answer}"
        )
        text = (
            f"One line of your code has been changed here, and a check fails. This program should "
            f"{should}, but now it {does}. Which line is at fault?"
        )
        original = source.text.split("\n")[change.line - 1].strip()
        explanation = f"You wrote `{original}` in {place(source, change.line)}. {change.lesson}"
        explanation += f" The fault also fails this check: {title}"
        misconceptions = {}
        if after.error and after.steps and after.steps[-1].line != change.line:
            misconceptions[str(after.steps[-1].line)] = (
                "That line runs shortly before the error, but it is as you wrote it. The cause "
                "of an error is often in a line that ran earlier."
            )
        yield Draft(
            after,
            "abstraction",
            text,
            "line",
            [str(change.line)],
            explanation,
            misconceptions,
            edit=edit,
            shows_the_edit=True,
            about={"before": before.answer, "after": after.answer, "check": title},
            original=before,
        )


def _experiments(
    scene: Scene, with_removals: bool = True
) -> Iterator[tuple[Run, Source, Change, Run]]:
    """A run, a change to a line of this stage that it went through, and the run with that."""
    before = next(runs_with_an_answer(scene), None)
    if before is None or before.is_unsteady or not scene.is_fair(before):
        return
    if before.steps_to_follow > MOST_STEPS:
        return
    statements: dict[ast.stmt, Source] = {}
    for module, line in dict.fromkeys((s.activation.module, s.line) for s in before.steps):
        if module in scene.modules:
            source = scene.runner.sources[module]
            if statement := tree_of(source).statement_at(line):
                statements[statement] = source
    changes = [
        (source, change)
        for statement, source in statements.items()
        for change in changes_to(tree_of(source), statement)
        if with_removals or not change.is_removal
    ]
    changes = scene.shuffled(changes)
    if scene.is_picky and scene.wish < 1 - SHARE_OF_ERRORS:
        # Most changes to a constructor give an error, or have no effect.
        first = len(before.program.setup)
        used = {
            (s.activation.module, s.line) for s in before.steps if s.activation.position >= first
        }
        changes.sort(key=lambda each: (each[0].module, each[1].line) not in used)
    for source, change in changes[:MOST_CHANGES]:
        after = scene.runner.run(before.program, Edit(source.module, change.line, change.text))
        is_short = after.steps_to_follow <= MOST_STEPS
        if after.answer and is_short and not isinstance(after.error, RecursionError):
            yield before, source, change, after
