"""hint, solution and borrow."""

import re

import pytest

from oopdeck.reports.comparison import Pair, print_comparison
from oopdeck.workspace.borrow import borrow, borrowed_stages, give_back

from ..support import COURSE, edit, oopdeck
from .tools import snapshot, solve

ENTERS = "\n" * 60


@pytest.mark.parametrize("stage", COURSE.required, ids=lambda stage: stage.id)
def test_every_task_has_a_question_a_lesson_and_a_shape(stage):
    assert stage.why
    for task in stage.tasks:
        question, concept, shape = task.hints
        assert question.endswith("?"), task.id
        (notebook,) = re.findall(r"notebooks/(\w+\.ipynb)", concept)
        assert notebook in stage.notebooks and (COURSE.notebooks / notebook).is_file()
        code = [line for line in shape.split("\n") if line.startswith("    ")]
        assert "..." in "".join(code), f"{task.id} leaves nothing to fill in"
        assert max(map(len, code)) <= 78, f"{task.id} would wrap on a narrow terminal"


def test_each_call_gives_one_more_hint_for_the_first_failing_task(workspace):
    outputs = [oopdeck("hint", 1, cwd=workspace).stdout for _ in range(4)]
    assert [output.count("Hint ") for output in outputs] == [1, 2, 3, 3]
    assert "Task 1.1" in outputs[0] and "oopdeck borrow 1" in outputs[2]

    solve(workspace, 1)
    edit(workspace / "stages", "card.py", "+ 2", "+ 1")
    output = oopdeck("hint", cwd=workspace).stdout
    assert "Task 1.2" in output and output.count("Hint ") == 1


def test_a_named_task_gets_its_own_hints_and_the_warm_up_says_how_to_skip_it(workspace):
    output = oopdeck("hint", "7.7", cwd=workspace).stdout
    assert "Task 7.7" in output and "oopdeck hint 7.7" in output
    output = oopdeck("hint", cwd=workspace).stdout
    assert "Task 0.1" in output and "To skip it" in output


def test_no_hint_is_spent_on_a_syntax_error_or_a_finished_stage(workspace):
    solve(workspace, 6)
    (workspace / "stages/s1_deck/card.py").write_bytes(b"class Card\n")
    before = snapshot(workspace)
    assert "colon" in oopdeck("hint", cwd=workspace).stdout
    assert "oopdeck play 6" in oopdeck("hint", "blackjack", cwd=workspace).stdout
    assert snapshot(workspace) == before


def test_before_a_pass_the_solution_asks_first(workspace):
    declined = oopdeck("solution", 2, cwd=workspace, typed="n\n")
    assert "anyway?" in declined.stdout and "pop(0)" not in declined.stdout
    assert "pop(0)" in oopdeck("solution", 2, "--yes", cwd=workspace).stdout


def test_after_a_pass_their_code_stands_beside_the_reference(workspace):
    solve(workspace, 1, 2)
    edit(workspace / "stages", "dealing.py", ".pop(0)", ".pop(1 - 1)")
    output = oopdeck("solution", 2, cwd=workspace, env={"COLUMNS": "120"}).stdout
    assert re.search(r"pop\(1 - 1\).*pop\(0\)", output)
    assert "anyway?" not in output and COURSE.stage("2").why[:40] in output


@pytest.mark.parametrize("width", ["60", "140"])
@pytest.mark.parametrize("start", ["def mine():", "def mine(:"])
def test_their_text_stays_text_even_if_it_does_not_parse(monkeypatch, capsys, width, start):
    monkeypatch.setenv("COLUMNS", width)
    theirs = f"{start}\n    return '[bold]\x1b[2J'\n"
    print_comparison(COURSE.stage("1"), [Pair("a.py", theirs, "def ours():\n    return 1\n")])
    output = capsys.readouterr().out
    assert r"[bold]\x1b[2J" in output and "\x1b" not in output and "def ours" in output


def test_borrowing_lets_a_later_game_run_and_changes_no_file_or_score(workspace):
    solve(workspace, 1, 3)
    files = snapshot(workspace / "stages")
    grade = oopdeck("check", 2, 3, "--json", cwd=workspace).stdout
    assert "Task 2." in oopdeck("play", 3, cwd=workspace, typed=ENTERS).stdout

    assert oopdeck("borrow", 2, "--yes", cwd=workspace).returncode == 0
    assert borrowed_stages(COURSE, workspace) == {"s2_dealing"}
    game = oopdeck("play", 3, cwd=workspace, typed=ENTERS)
    assert "Score:" in game.stdout and "reference's s2_dealing" in game.stderr
    assert "Cards left: 51" in oopdeck("play", 2, cwd=workspace, typed="d\nq\n").stdout
    assert re.search(r"0/14 +borrowed", oopdeck("status", cwd=workspace).stdout)
    assert oopdeck("check", 2, 3, "--json", cwd=workspace).stdout == grade
    assert snapshot(workspace / "stages") == files

    oopdeck("borrow", 2, "--undo", cwd=workspace)
    assert "Task 2." in oopdeck("play", 3, cwd=workspace, typed=ENTERS).stdout


def test_unfinished_stages_beneath_come_and_go_with_the_loan(workspace):
    deck, dealing, snap = COURSE.select("123")
    borrow(COURSE, workspace, deck)
    assert "s1_deck, s2_dealing" in borrow(COURSE, workspace, snap)
    assert borrowed_stages(COURSE, workspace) == {deck.id, dealing.id, snap.id}
    assert "Score:" in oopdeck("play", 3, cwd=workspace, typed=ENTERS).stdout
    give_back(COURSE, workspace, snap)
    assert borrowed_stages(COURSE, workspace) == {deck.id}
    assert "not borrowed" in give_back(COURSE, workspace, snap)
