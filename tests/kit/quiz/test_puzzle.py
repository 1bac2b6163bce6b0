"""A puzzle keeps what the student has right, and any order that passes the checks is right."""

from dataclasses import replace

import pytest

from oopdeck.errors import OopdeckError
from oopdeck.puzzle.model import Placed, make_puzzle, what_is_wrong
from oopdeck.workspace.puzzle import read_arrangement
from oopdeck.workspace.solution import files_to_compare

from ..support import COURSE, edit, oopdeck, student_file
from ..workspace.tools import snapshot


def puzzle_for(grader, code, task):
    return make_puzzle(grader, code, COURSE.stage(task), COURSE.task(task))


def lines_of(part, arrangement):
    return [part.pieces[piece] for piece, _ in arrangement]


def test_any_order_that_passes_is_right_and_each_wrong_line_is_wrong(grader, workspace):
    code = workspace / "stages"
    puzzle = puzzle_for(grader, code, "0.2")
    (part,) = puzzle.parts
    assert what_is_wrong(grader, code, puzzle, part, part.solution[::-1]) == ""
    wrong = set(range(len(part.pieces))) - {piece for piece, _ in part.solution}
    assert wrong
    for piece in wrong:
        tries = ([right, Placed(piece, 0)] for right in part.solution)
        assert all("check fails" in what_is_wrong(grader, code, puzzle, part, t) for t in tries)
    indented = [part.solution[0], part.solution[1]._replace(depth=1)]
    assert "indented too far" in what_is_wrong(grader, code, puzzle, part, indented)


def test_their_own_plan_and_names_are_kept(grader, code):
    attempt = [
        "def small_hand(mine, theirs):",
        "    choice = HIT",
        "    if mine > 17:",
        "        choice = STAND",
        "    elif mine > 11 and theirs < 7:",
        "        choice = STAND",
        "    return choice",
        "def unused(hand_score: int, dealer_score: int) -> str:",
    ]
    edit(code, "strategy.py", attempt[-1].replace("unused", "small_hand"), "\n".join(attempt))
    (part,) = puzzle_for(grader, code, "6.4").parts
    assert part.header == attempt[0]
    assert lines_of(part, part.kept) == [attempt[n].strip() for n in (1, 3, 4, 5, 6)]
    assert "if mine > 17:" in part.pieces
    assert "if mine > 17:" not in lines_of(part, part.solution)


def test_a_task_that_is_not_begun_is_set_in_their_attributes(grader, code):
    file = student_file(code, "player.py")
    text = file.read_text(encoding="utf-8").replace("._wins", "._victories")
    text = text.replace("self._victories += 1", 'raise NotImplementedError("Task 4.2")')
    file.write_text(text, encoding="utf-8")
    puzzle = puzzle_for(grader, code, "4.2")
    (part,) = puzzle.parts
    assert lines_of(part, part.solution) == ["self._victories += 1"]
    assert puzzle.note == ""


def test_a_file_that_cannot_be_read_still_gets_a_puzzle(grader, code):
    edit(code, "strategy.py", "if not is_blackjack:", "if not is_blackjack")
    puzzle = puzzle_for(grader, code, "6.3")
    assert len(puzzle.parts[0].solution) == 5
    assert "the course's version" in puzzle.note


@pytest.mark.parametrize("task", ["0.6", "11.4"])
def test_a_prediction_or_a_free_design_has_no_puzzle(grader, workspace, task):
    with pytest.raises(OopdeckError, match="no lines to put in order"):
        puzzle_for(grader, workspace / "stages", task)


def test_a_withheld_solution_gives_no_puzzle(grader, workspace):
    withheld = replace(COURSE.stage("6"), shows_reference=False)
    with pytest.raises(OopdeckError) as refusal:
        make_puzzle(grader, workspace / "stages", withheld, withheld.tasks[0])
    with pytest.raises(OopdeckError) as expected:
        withheld.require_shown()
    assert str(refusal.value) == str(expected.value)


def test_at_the_terminal_it_changes_no_file(grader, workspace):
    (part,) = puzzle_for(grader, workspace / "stages", "6.3").parts
    right = " ".join(">" * depth + str(piece + 1) for piece, depth in part.solution)
    before = snapshot(workspace)
    typed = "\n".join(["one", "?", right.replace(">", ""), right])
    said = oopdeck("puzzle", "6.3", cwd=workspace, typed=typed).stdout
    assert "I could not read that" in said
    assert f"One right order begins: {right.split()[0]}\n" in said
    assert "opens a block" in said
    assert "✓ Right" in said and "Then: oopdeck check 6.3" in said
    assert snapshot(workspace) == before


@pytest.mark.parametrize(
    "reply, read",
    [
        ("2 >1", [(1, 0), (0, 1)]),
        ("2,> > 3,", [(1, 0), (2, 2)]),
        ("4", None),
        ("0", None),
        (">", None),
    ],
)
def test_an_order_as_it_is_typed(reply, read):
    assert read_arrangement(reply, 3) == read


def test_the_solution_of_one_task_shows_no_other(workspace):
    stage = COURSE.stage("6")
    (pair,) = files_to_compare(COURSE, workspace, stage, lambda _: True, stage.task("6.3"))
    assert "return SPLIT" in pair.reference and 'SPLIT = "P"' in pair.reference
    assert "def large_hand" in pair.theirs
    assert "small_hand" not in pair.reference + pair.theirs
