"""`oopdeck quiz` as a student meets it, and what it remembers."""

import json
from dataclasses import replace

import pytest

from oopdeck.errors import OopdeckError
from oopdeck.quiz.planning import Quiz
from oopdeck.quiz.progress import Progress
from oopdeck.workspace.quiz_file import QUIZ_FILE, load_progress

from ..support import COURSE, edit, oopdeck
from .test_questions import BLANK


def test_a_missed_question_comes_back_in_a_new_form_and_after_a_later_stage(
    grader, solved_workspace
):
    listed = json.loads(oopdeck("quiz", 6, "--seed", 4, "--json", cwd=solved_workspace).stdout)
    assert listed["format"] == 1
    assert not (solved_workspace / QUIZ_FILE).exists()
    first, *others = listed["questions"]
    replies = ["[", "12345", *(question["answer"] for question in others), "quit"]
    done = oopdeck("quiz", 6, "--seed", 4, cwd=solved_workspace, typed="\n".join(replies))
    assert done.returncode == 0
    assert "I could not read that" in done.stdout
    assert f"The answer is {first['answer']}" in done.stdout
    assert "This is what ran" in done.stdout
    again = done.stdout.partition("Question 6 of 6")[2]
    assert ">>> " in again and f">>> {first['program'][-1]}" not in again
    assert "4 of 5 right" in done.stdout
    assert "✓ Abstraction" in done.stdout and "○ Inheritance" in done.stdout

    progress = load_progress(solved_workspace)
    returning = Quiz(grader, solved_workspace / "stages", 0).questions(COURSE.stage("1"), progress)[
        5
    ]
    assert (returning.stage, returning.kind) == ("s6_blackjack", first["kind"])
    progress.record(returning, is_right=True)
    assert progress.due == {}


def test_a_mistake_that_the_tutor_named_returns_once_it_is_mended(grader, solved_workspace):
    code = solved_workspace / "stages"
    edit(code, "strategy.py", "hand_score >= 17", "hand_score > 17")
    oopdeck("check", 6, cwd=solved_workspace)
    edit(code, "strategy.py", "hand_score > 17", "hand_score >= 17")
    progress = load_progress(solved_workspace)
    returning = Quiz(grader, code, 0).questions(COURSE.stage("1"), progress)[5]
    assert returning.task == "6.4"
    assert progress.due["s6_blackjack 6.4"].diagnosis in returning.explanation


def test_an_idea_is_shown_by_two_new_questions_and_not_by_one_repeated():
    progress = Progress()
    progress.record(BLANK, is_right=True)
    progress.record(BLANK, is_right=True)
    assert not progress.is_shown("abstraction")
    progress.record(replace(BLANK, text="Another"), is_right=True)
    assert progress.is_shown("abstraction")
    progress.record(replace(BLANK, text="A third"), is_right=False)
    assert not progress.is_shown("abstraction")
    assert Progress.from_json(json.loads(json.dumps(progress.to_json()))) == progress


@pytest.mark.parametrize("content", [b"", b"\xff{", b"[]", b'{"format": 1, "ideas": 3}'])
def test_a_damaged_record_is_kept_and_stops_nothing(workspace, content):
    (workspace / QUIZ_FILE).write_bytes(content)
    assert load_progress(workspace) == Progress()
    assert (workspace / ".oopdeck" / "quiz.damaged.json").read_bytes() == content


def test_a_record_from_a_later_release_is_refused(workspace):
    (workspace / QUIZ_FILE).write_text('{"format": 2}', encoding="utf-8")
    with pytest.raises(OopdeckError, match="newer oopdeck"):
        load_progress(workspace)
