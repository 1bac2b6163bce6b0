"""Makes the questions of one quiz or sheet."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from string import ascii_uppercase as LETTERS

from ...checks import standing_in
from ...checks.signals import Mismatch
from ...engine.job import Guarded, Job
from ...engine.suites import Case
from ..asking import Request, Topic
from ..question import ERROR, Edit, Question
from .draft import Draft, Scene
from .ideas import KINDS_BY_IDEA, tasks_that_show
from .kinds import MAKERS
from .listing import listing, needed_functions, notes_on
from .programs import Composer, Example, Program
from .recording import Recorder
from .running import Run, Runner
from .tracing import trace_of

TRIES, PICKY_TRIES = 18, 9  # programs, for one kind of question
PICKY_TRIES_FOR_A_SHEET = 6  # since a class waits for all of them
TRIES_AT_A_TASK = 3
CHECKS_OF_A_TASK = 2  # that are recorded at a time
MOST_LINES_ON_A_SHEET = 76
MOST_LINES_SHOWN, MOST_LINES_TO_SEARCH = 54, 36
STEPS_ON_SHEETS = range(1, 31)  # after the objects are made, so that sheets are alike
# These have answers that follow from the program's values, which differ from sheet to sheet.
KINDS_ON_SHEETS = "value", "change", "assignment", "return"


def compose(request: Request, job: Job, cases: list[Case], guarded: Guarded) -> list[Question]:
    quiz = _Quiz(request, job, cases, guarded)
    for topic in request.topics:
        quiz.add(topic)
    return quiz.questions


class _Quiz:
    def __init__(self, request: Request, job: Job, cases: list[Case], guarded: Guarded) -> None:
        self.questions: list[Question] = []
        self._request = request
        self._stage = job.stage
        self._guarded = guarded
        self._chance = Random(f"{request.seed} {job.stage.id}")
        self._runner = Runner(job.sources)
        self._composer = Composer(job.stage, job.sources, self._chance)
        self._cases = [case for case in cases if not case.check.is_private]
        self._tasks = [task.id for task in job.stage.tasks if task.id in request.tasks]
        self._chance.shuffle(self._tasks)
        self._misses: Counter[str] = Counter()  # by task: programs that gave no question
        self._unrecorded = [case for case in self._cases if case.check.task in request.tasks]
        self._chance.shuffle(self._unrecorded)
        self._unfinished = {
            name for task in job.stage.tasks if task.id not in request.tasks for name in task.writes
        }
        self._fruitless: set[str] = set()  # kinds

    def add(self, topic: Topic) -> None:
        """Add a question that is as near to the topic as the code allows."""
        for kind, idea, tasks in self._attempts(topic):
            if tasks and (question := self._of_kind(kind, idea, tasks)):
                self.questions.append(question)
                return
            if not idea and not topic.task:
                self._fruitless.add(kind)

    def _attempts(self, topic: Topic) -> Iterator[tuple[str, str, list[str]]]:
        """Each is a kind, an idea or none, and the tasks to draw programs from."""
        kinds = list(KINDS_ON_SHEETS if self._request.for_a_sheet else MAKERS)
        if not self._request.for_a_sheet:
            self._chance.shuffle(kinds)
        asked = Counter(question.kind for question in self.questions)
        kinds.sort(key=lambda kind: (kind in self._fruitless, asked[kind]))
        first = [topic.kind] if topic.kind in kinds else []
        if topic.task in self._tasks:
            yield from ((kind, "", [topic.task]) for kind in [*first, "change", "value"])
        for idea in topic.ideas:
            for kind in dict.fromkeys(first + kinds):
                if kind in first or kind in KINDS_BY_IDEA.get(idea, ()):
                    yield kind, idea, self._tasks_that_show(idea)
        for kind in [*dict.fromkeys(first + kinds), "value", "value"]:
            needs_a_parent = kind in KINDS_BY_IDEA["inheritance"]
            yield kind, "", self._tasks_that_show("inheritance") if needs_a_parent else self._tasks

    def _tasks_that_show(self, idea: str) -> list[str]:
        tasks = tasks_that_show(idea, self._stage, self._runner.sources, self._request.supplied)
        return [task for task in self._tasks if task in tasks]

    def _of_kind(self, kind: str, idea: str, tasks: list[str]) -> Question | None:
        wish = self._chance.random()
        asked = Counter(question.task for question in self.questions)
        on_a_task = 2 if self._request.for_a_sheet else 1  # a sheet's code must fit on its page
        tasks = sorted(
            tasks, key=lambda t: asked[t] // on_a_task + self._misses[t] // TRIES_AT_A_TASK
        )
        found: list[Question] = []
        picky_tries = PICKY_TRIES_FOR_A_SHEET if self._request.for_a_sheet else PICKY_TRIES
        for number in range(TRIES):
            task = tasks[number // TRIES_AT_A_TASK % len(tasks)]
            # A sheet is one of many, so it makes do with the examples that it has.
            has_enough = self._request.for_a_sheet and asked[task] and number == 0
            if number % TRIES_AT_A_TASK == 0 and not has_enough:
                self._record(task)
            if program := self._composer.compose(task):
                scene = self._scene(program, number < picky_tries, wish)
                self._guarded(partial(self._try, kind, idea, scene, found.append))
            if found:
                return found[0]
            self._misses[task] += 1
        return None

    def _record(self, task: str) -> None:
        """A few more of the task's checks, each time that it comes up."""
        cases = [case for case in self._unrecorded if case.check.task == task]
        for case in cases[: 1 if self._request.for_a_sheet else CHECKS_OF_A_TASK]:
            self._unrecorded.remove(case)
            recorder = Recorder()
            self._guarded(partial(recorder.record, case.run))
            self._composer.learn(Example(case.check.id, task, recorder.calls))

    def _scene(self, program: Program, is_picky: bool, wish: float) -> Scene:
        failing_check = partial(self._failing_check, program.example)
        modules, supplied = self._stage.modules, self._request.supplied
        return Scene(
            program,
            self._runner,
            self._composer,
            modules,
            supplied,
            self._may_ask_about,
            self._is_fair,
            failing_check,
            is_picky,
            wish,
        )

    def _failing_check(self, example: Example, edit: Edit) -> str | None:
        """The check that the program came from, if it passes now and fails with the edit."""
        case = next(case for case in self._cases if case.check.id == example.check)
        is_telling = self._fails(case, edit) and not self._fails(case, None)
        return case.check.title if is_telling else None

    def _fails(self, case: Case, edit: Edit | None) -> bool:
        with standing_in(self._runner.edited(edit)):
            try:
                case.run()
            except (Exception, Mismatch):
                return True
        return False

    def _try(self, kind: str, idea: str, scene: Scene, keep: Callable[[Question], None]) -> None:
        for draft in MAKERS[kind](scene):
            if idea in ("", draft.idea) and self._is_new(draft) and self._is_fair(draft.run):
                if question := self._finished(kind, draft):
                    keep(question)
                    return

    def _may_ask_about(self, program: Program) -> bool:
        """Half of all programs are kept for sheets, so that no quiz gives their answers away."""
        lines = program.lines
        is_for_sheets = zlib.crc32("\n".join(lines).encode()) % 2 == 1
        is_used = lines in self._request.avoid or list(lines) in [q.program for q in self.questions]
        return is_for_sheets == self._request.for_a_sheet and not is_used

    def _is_new(self, draft: Draft) -> bool:
        for other in self.questions:
            is_guessable = draft.form == "line" or draft.answer[0] == ERROR
            is_repeated = (other.text, other.answer) == (draft.text, draft.answer[0])
            if (is_guessable and is_repeated) or (draft.edit and draft.edit == other.edit):
                return False
        return self._may_ask_about(draft.run.program)

    def _is_fair(self, run: Run) -> bool:
        """Whether it is about this stage's finished code, and short enough to follow."""
        own = [each for each in run.activations if each.module in self._stage.modules]
        names = {each.function.name for each in own if each.function}
        names |= {name.partition(".")[0] for name in names}
        if not own or names & self._unfinished or isinstance(run.error, NotImplementedError):
            return False
        return not self._request.for_a_sheet or run.steps_to_follow in STEPS_ON_SHEETS

    def _finished(self, kind: str, draft: Draft) -> Question | None:
        run, sources = draft.run, self._runner.sources
        functions = list(draft.functions)
        for each in filter(None, [run, draft.original]):
            functions += needed_functions(each, self._stage.modules)
        subject = (draft.original or run).names.get(run.program.subject)
        shown_edit = draft.edit if draft.shows_the_edit else None
        code = listing(functions, type(subject).__mro__, run.program.lines, sources, shown_edit)
        if sum(len(excerpt["lines"]) for excerpt in code) > (
            MOST_LINES_TO_SEARCH if shown_edit else MOST_LINES_SHOWN
        ):
            return None
        if self._request.for_a_sheet:
            excerpts = [*code, *(each for other in self.questions for each in other.code)]
            lines = {(each["path"], number) for each in excerpts for number, _ in each["lines"]}
            if len(lines) > MOST_LINES_ON_A_SHEET:
                return None
        if not self._runner.is_repeatable(run, draft.edit):
            return None
        if draft.original and not self._runner.is_repeatable(draft.original, None):
            return None
        choices, answers, misconceptions = self._lettered(draft)
        return Question(
            kind=kind,
            idea=draft.idea,
            stage=self._stage.id,
            task=run.program.example.task,
            code=code,
            notes=notes_on(run),
            imports=run.program.import_lines,
            program=list(run.program.lines),
            text=draft.text,
            form=draft.form,
            choices=choices,
            answer=answers[0],
            also_right=answers[1:],
            explanation=draft.explanation,
            misconceptions=misconceptions,
            trace="" if self._request.for_a_sheet else trace_of(self._runner, run, draft.edit),
            edit=draft.edit,
            about=draft.about,
        )

    def _lettered(self, draft: Draft) -> tuple[list[str], list[str], dict[str, str]]:
        """The choices in a random order, and the answer and the misconceptions by their letters."""
        if draft.form not in ("choice", "order"):
            return [], draft.answer, draft.misconceptions
        others = draft.other_choices if draft.form == "order" else list(draft.misconceptions)
        choices = draft.answer + others
        self._chance.shuffle(choices)

        def letters(chosen: list[str]) -> str:
            return " ".join(LETTERS[choices.index(each)] for each in chosen)

        wrong = {letters(key.split("\n")): why for key, why in draft.misconceptions.items()}
        return choices, [letters(draft.answer)], wrong
