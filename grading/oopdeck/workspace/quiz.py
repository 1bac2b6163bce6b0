"""`oopdeck quiz`: asks questions at the terminal, and keeps what the answers show."""

import json
import secrets
import sys
from pathlib import Path

from ..course import Course, Stage
from ..quiz.planning import Quiz, stage_to_ask_about
from ..quiz.progress import Progress
from ..quiz.question import FORMAT, Question, Verdict
from ..reports import quiz as report
from .locate import require_code
from .one_child import grader_for_one_folder
from .quiz_file import load_progress, save_progress

WAYS_TO_STOP = "quit", "exit"  # not q, which may be an answer


def run_quiz(
    course: Course, workspace: Path, stage: Stage | None, seed: int | None, as_json: bool
) -> None:
    """With a seed, the questions do not depend on earlier quizzes, so that they can be repeated."""
    code, progress = require_code(workspace), load_progress(workspace)
    history = progress if seed is None else Progress()
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    needed = {due.stage for due in history.due.values()}
    stages = [each for each in course.stages if stage in (None, each) or each.id in needed]
    with grader_for_one_folder(course, stages) as grader:
        result = None
        if stage is None:
            result = grader.grade(code, quick=True)
            stage = stage_to_ask_about(course, result, history)
        quiz = Quiz(grader, code, seed, result)
        questions = quiz.questions(stage, history)
        if as_json:
            listed = [question.to_json() for question in questions]
            print(json.dumps({"format": FORMAT, "questions": listed}, indent=1))
            return
        report.print_opening(stage, len(questions))
        _converse(quiz, questions, workspace)


def _converse(quiz: Quiz, questions: list[Question], workspace: Path) -> None:
    planned, marks = len(questions), []
    for number, question in enumerate(questions, start=1):  # which grows, after a wrong answer
        report.print_question(question, number, len(questions))
        verdict = _answer(question)
        if verdict is None:
            break
        marks.append(verdict.is_right)
        progress = load_progress(workspace)  # `watch` may have written to it meanwhile
        progress.record(question, verdict.is_right)
        save_progress(workspace, progress)
        report.print_verdict(question, verdict)
        if not verdict.is_right and number <= planned and not question.returns_to:
            questions += filter(None, [quiz.in_a_new_form(question, questions)])
        if not verdict.is_right and number < len(questions) and sys.stdin.isatty():
            report.read_reply("Press Enter for the next question. ")  # or it scrolls the trace away
    report.print_ending(marks, load_progress(workspace))


def _answer(question: Question) -> Verdict | None:
    """None if the student stops."""
    while (reply := report.read_reply("Your answer: ")) is not None:
        if reply == "?":
            return Verdict(False, question.explanation)
        if reply.lower() in WAYS_TO_STOP:
            return None
        if verdict := question.judge(reply):
            return verdict
        print(f"I could not read that. {question.how_to_answer}")
    return None
