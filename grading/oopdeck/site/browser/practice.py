"""The quiz and the puzzle, for the page. web/src/practice/messages.ts matches."""

from pathlib import Path
from typing import Any

from ...course import Stage
from ...engine.grading import Grading
from ...puzzle.model import Placed, Puzzle, make_puzzle, what_is_wrong
from ...quiz.planning import Quiz
from ...quiz.progress import Due, Progress
from ...quiz.question import Question

Data = dict[str, Any]


class Practice:
    """It keeps nothing between jobs, since the page may start a new Python at any time."""

    def __init__(self, grader: Grading, folder: Path) -> None:
        self._grader = grader
        self._folder = folder

    def quiz(self, stage: Stage, seed: int, progress: Data | None, mistakes: list[Data]) -> Data:
        record = _read(progress)
        for mistake in mistakes:
            record.note(Due(**mistake))
        questions = Quiz(self._grader, self._folder, seed).questions(stage, record)
        return {"questions": [each.to_json() for each in questions], "record": _written(record)}

    def answer(
        self, stage: Stage, question: Data, reply: str | None, progress: Data | None
    ) -> Data | None:
        """With no reply, the student does not know. None if the reply cannot be read."""
        asked, record = Question.from_json(question), _read(progress)
        verdict = (False, asked.explanation) if reply is None else asked.judge(reply)
        if verdict is None:
            return None
        record.record(asked, verdict[0])
        return {
            "is_right": verdict[0],
            "explanation": verdict[1],
            "answer": asked.answer_in_words,
            "record": _written(record),
        }

    def another(self, stage: Stage, seed: int, missed: Data, asked: list[Data]) -> Data | None:
        quiz = Quiz(self._grader, self._folder, seed)
        question = quiz.in_a_new_form(Question.from_json(missed), map(Question.from_json, asked))
        return question.to_json() if question else None

    def puzzle(self, stage: Stage, task: str) -> Data:
        return make_puzzle(self._grader, self._folder, stage, stage.task(task)).to_json()

    def arrange(self, stage: Stage, puzzle: Data, part: int, lines: list[list[int]]) -> Data:
        whole, placed = Puzzle.from_json(puzzle), [Placed(*each) for each in lines]
        fault = what_is_wrong(self._grader, self._folder, whole, whole.parts[part], placed)
        return {"fault": fault, "code": "" if fault else whole.parts[part].block(placed).text}


def _read(progress: Data | None) -> Progress:
    try:
        return Progress.from_json(progress)
    except ValueError:
        return Progress()


def _written(record: Progress) -> Data:
    """With its standings, which the first page shows before Python has loaded."""
    standings = [each._asdict() for each in record.standings()]
    return {"progress": record.to_json(), "standings": standings}
