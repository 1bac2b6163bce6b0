"""Which questions a student gets: in a quiz, with a few that come back, and on a sheet."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from random import Random

from ..course import Course, Stage
from ..engine.grading import Grading
from ..errors import OopdeckError
from ..result import Result, StageResult
from .asking import Request, Topic, ask_for_questions
from .progress import Due, Progress
from .question import Question

MOST_RETURNING = 2
IDEAS_ABOUT_METHODS = "inheritance", "polymorphism", "interfaces"
# The same kinds for everybody, in the same order, so that the sheets are alike in difficulty.
SHEET_TOPICS = tuple(map(Topic, ["value", "value", "assignment", "change", "change"]))
MOST_STAGES_FOR_A_SHEET = 3


class NothingToAsk(OopdeckError):
    """Its message says why, and what to do instead."""


def stage_to_ask_about(course: Course, result: Result, progress: Progress) -> Stage:
    """The latest finished stage that has had no quiz, or else the latest that is begun."""
    begun = [marked for marked in result.stages if _passing(marked)]
    if not begun:
        raise NothingToAsk(
            "A quiz asks about your own code, and no task passes yet. Next: oopdeck watch"
        )
    new = [marked for marked in begun if marked.passed and not progress.has_asked_about(marked.id)]
    required = [marked for marked in new or begun if not marked.optional]
    return course.stage((required or new or begun)[-1].id)


def sheet_questions(grader: Grading, folder: Path, result: Result, student: str) -> list[Question]:
    """On the latest stage that they finished, or else the latest that gives enough."""
    begun = [marked for marked in result.counted if _passing(marked)]
    begun.sort(key=lambda marked: (marked.passed, not marked.optional))
    request = Request(student, SHEET_TOPICS, for_a_sheet=True)
    best: list[Question] = []
    for marked in begun[::-1][:MOST_STAGES_FOR_A_SHEET]:
        if len(best) < len(SHEET_TOPICS):
            best = max(best, ask_for_questions(grader, folder, marked, request), key=len)
    return best


class Quiz:
    """With one seed, the same code and the same progress, the questions are the same."""

    def __init__(
        self, grader: Grading, folder: Path, seed: int, known: Result | None = None
    ) -> None:
        self._grader = grader
        self._folder = folder
        self._seed = seed
        self._marked = {marked.id: marked for marked in known.stages} if known else {}

    def questions(self, stage: Stage, progress: Progress) -> list[Question]:
        if not _passing(self._marked_stage(stage.id)):
            raise NothingToAsk(
                f"A quiz asks about your own code, and no task of stage {stage.number} passes yet. "
                f"Next: oopdeck watch {stage.number}"
            )
        questions = self._ask(stage.id, Request(str(self._seed), self._topics(progress)))
        if not questions:
            raise NothingToAsk(
                f"No questions could be made about stage {stage.number}. They come from short "
                "programs that use your classes and functions, with no chance or clock in them. "
                "Try another stage."
            )
        return questions + self._returning(stage, progress)

    def in_a_new_form(self, missed: Question, asked: Iterable[Question]) -> Question | None:
        programs = frozenset(tuple(question.program) for question in asked)
        topic = Topic(missed.kind, ideas=(missed.idea,))
        request = Request(f"{self._seed} {missed.fingerprint}", (topic,), programs)
        for question in self._ask(missed.stage, request):
            return replace(question, reminder="Here is another one like the one that you missed.")
        return None

    def _topics(self, progress: Progress) -> tuple[Topic, ...]:
        chance = Random(self._seed)
        ideas = sorted(chance.sample(IDEAS_ABOUT_METHODS, 3), key=progress.is_shown)
        last = Topic(chance.choice(["change", "fault"]))
        return (
            Topic("value"),
            Topic(ideas=("encapsulation",)),
            Topic(ideas=tuple(ideas)),
            last,
            Topic(),
        )

    def _returning(self, stage: Stage, progress: Progress) -> list[Question]:
        questions: list[Question] = []
        others = {each.id for each in self._grader.course.stages} - {stage.id}
        waiting = [(key, due) for key, due in progress.due.items() if due.stage in others]
        for key, due in waiting:
            if len(questions) == MOST_RETURNING:
                break
            if due.task in _passing(self._marked_stage(due.stage)):
                topic = Topic(due.kind, ideas=(due.idea,)) if due.kind else Topic("fault", due.task)
                found = self._ask(due.stage, Request(f"{self._seed} {key}", (topic,)))
                questions += [self._reminding(question, key, due) for question in found]
        return questions

    def _reminding(self, question: Question, key: str, due: Due) -> Question:
        number = self._grader.course.stage(due.stage).number
        if due.kind:
            reminder = f"Back to stage {number}, where you missed a question like this one."
            return replace(question, reminder=reminder, returns_to=key)
        reminder = f"Back to task {due.task}, where you once had a mistake."
        explanation = question.explanation
        if due.diagnosis:
            explanation += f"\n\nThis is what you were told then: {due.diagnosis}"
        return replace(question, reminder=reminder, explanation=explanation, returns_to=key)

    def _ask(self, stage: str, request: Request) -> list[Question]:
        return ask_for_questions(self._grader, self._folder, self._marked_stage(stage), request)

    def _marked_stage(self, stage: str) -> StageResult:
        if stage not in self._marked:
            wanted = [self._grader.course.stage(stage)]
            self._marked[stage] = self._grader.grade(self._folder, wanted, quick=True).stages[0]
        return self._marked[stage]


def _passing(marked: StageResult) -> list[str]:
    return [task.id for task in marked.tasks if task.status == "passed"]
