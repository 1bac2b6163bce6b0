"""Questions are made from the student's own code, and their answers are what Python does."""

from dataclasses import replace

import pytest

from oopdeck.quiz.asking import Request, Topic, ask_for_questions
from oopdeck.quiz.making.kinds import MAKERS
from oopdeck.quiz.planning import NothingToAsk, Quiz
from oopdeck.quiz.progress import Progress
from oopdeck.quiz.question import Question

from ..support import COURSE, edit
from .tools import SOLUTIONS, disagreements, lay_out

BLANK = Question("value", "abstraction", "s1_deck", "1.1", [], [], [], [], "", "value", [], "")


def ask(grader, code, stage, *topics, seed="0", **options):
    marked = grader.grade(code, [COURSE.stage(stage)], quick=True).stages[0]
    return ask_for_questions(grader, code, marked, Request(seed, topics, **options))


@pytest.mark.parametrize(
    "number",
    [n if n in (1, 6) else pytest.param(n, marks=pytest.mark.thorough) for n in range(1, 8)],
)
def test_a_stage_gives_five_true_questions_of_three_kinds(grader, tmp_path, number):
    code = lay_out(sorted(SOLUTIONS.iterdir())[2 * number], tmp_path)
    questions = Quiz(grader, code, seed=number).questions(COURSE.stage(str(number)), Progress())
    assert len(questions) == 5
    assert len({question.kind for question in questions}) >= 3
    assert disagreements(questions, code) == []


def test_every_kind_agrees_with_plain_python_and_explains_its_wrong_choices(grader, tmp_path):
    code = lay_out(COURSE.solutions, tmp_path)
    questions = ask(grader, code, "7", *(Topic(kind) for kind in MAKERS if kind != "return"))
    questions += ask(grader, code, "6", Topic("return"))
    assert {question.kind for question in questions} == set(MAKERS)
    assert disagreements(questions, code) == []
    for question in questions:
        assert question.judge(question.answer).is_right
        assert ">>> " in question.trace
        if question.form == "choice":
            letters = {letter for letter, _ in question.lettered}
            assert set(question.misconceptions) == letters - {question.answer}

    def spoilt(question):
        if question.form == "choice":
            return replace(question, answer=min(question.misconceptions))
        if question.form == "order":
            return replace(question, answer=question.answer[::-1])
        return replace(question, answer="999", also_right=[])

    assert len(disagreements(list(map(spoilt, questions)), code)) == len(questions)


@pytest.mark.parametrize("idea, stage", [("polymorphism", "4"), ("interfaces", "3")])
def test_the_rarer_ideas_can_be_asked_about(grader, code, idea, stage):
    assert [q.idea for q in ask(grader, code, stage, Topic(ideas=(idea,)))] == [idea]


@pytest.mark.parametrize(
    "unsteady",
    [
        "__import__('random').random() < 2",
        "__import__('time').time() > 0",
        "id(card) > 0",
        "list({'a', 'b'})[0] != 'c'",
    ],
)
def test_no_question_runs_through_chance_time_addresses_or_a_set(grader, code, unsteady):
    edit(
        code,
        "strategy.py",
        "    return _VALUES.get",
        f"    assert {unsteady}\n    return _VALUES.get",
    )
    questions = ask(grader, code, "6", Topic(task="6.1"), Topic(task="6.2"))
    assert len(questions) == 2
    assert {question.task for question in questions} <= {"6.3", "6.4"}


def test_only_tasks_that_pass_are_asked_about(grader, code):
    edit(code, "strategy.py", "hand_score >= 17", "hand_score >= 18")
    questions = ask(grader, code, "6", *[Topic(task="6.4")] * 4)
    assert len(questions) == 4
    assert not any("small_hand" in "".join(question.program) for question in questions)


def test_a_stage_that_is_not_begun_has_no_quiz(grader, workspace):
    with pytest.raises(NothingToAsk, match="no task of stage 6 passes yet"):
        Quiz(grader, workspace / "stages", 0).questions(COURSE.stage("6"), Progress())


def test_no_seed_of_a_quiz_gives_a_program_of_a_sheet(grader, code):
    def programs(**options):
        topics = [Topic("value", "6.3")] * 12
        return {tuple(q.program) for q in ask(grader, code, "6", *topics, **options)}

    quizzes, sheets = programs(), programs(for_a_sheet=True)
    assert len(quizzes) > 8 and len(sheets) > 8
    assert not quizzes & sheets


@pytest.mark.parametrize(
    "answer, reply, is_right",
    [
        ("'Q'", '"Q"', True),
        ("'Q'", "Q", True),
        ("'Q'", "‘Q’", True),
        ("'Q'", "q", False),
        ("'7'", "7", False),
        ("7", "'7'", False),
        ("3.0", "3", True),
        ("30", "3", False),
        ("True", "true", True),
        ("True", "1", False),
        ("['A', '3']", '["A","3"]', True),
        ("['A', '3']", "('A', '3')", False),
        ("error", "Error", True),
        ("error", "ValueError", True),
        ("error", "KeyError", False),
        ("7", "", None),
        ("7", "[1,", None),
        ("7", "__import__('os').getpid()", None),
        ("7", "(" * 400, None),
    ],
)
def test_a_typed_reply_is_compared_as_a_value(answer, reply, is_right):
    also_right = ["ValueError"] if answer == "error" else []
    verdict = replace(BLANK, answer=answer, also_right=also_right).judge(reply)
    assert (verdict and verdict.is_right) is is_right


def test_a_wrong_reply_gets_the_explanation_of_its_misconception():
    order = replace(
        BLANK,
        form="order",
        choices=["x", "y", "z"],
        answer="B A",
        explanation="So.",
        misconceptions={"A B": "Reversed.", "C": "It never runs."},
    )
    assert order.judge("b, a") == (True, "So.")
    assert order.judge("ab") == (False, "Reversed.\n\nSo.")
    assert order.judge("B C") == (False, "It never runs.\n\nSo.")
    assert order.judge("D") is None


def test_what_is_said_is_true_of_the_code_that_is_shown(grader, code):
    """No dot is spoken of where there is none, and no line is removed from under a docstring."""
    selves, changes = [], []
    for seed in "0123":
        selves += ask(grader, code, "1", *[Topic("self", "1.3")] * 3, seed=seed)
        changes += ask(grader, code, "4", *[Topic("change", "4.2")] * 3, seed=seed)
    special = [each for each in selves if ".__" in each.about.get("function", "")]
    assert special and not any("dot" in each.explanation for each in special)
    emptied = [each for each in changes if each.edit and each.edit.text.strip() == "pass"]
    emptied = [each for each in emptied if "record_win" in "".join(each.program)]
    assert any("is changed to `pass`" in each.text for each in emptied)
