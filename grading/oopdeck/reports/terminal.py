"""A Result, for a student at a terminal."""

import textwrap
from collections.abc import Collection, Iterable

from rich.console import Console
from rich.text import Text

from ..course import Course, Stage
from ..result import CheckResult, Problem, Result, StageResult, TaskResult
from ..tutor.outcome import LABEL_WIDTH, Row
from .plain_text import harmless
from .prose import fold

MAX_WIDTH = 100
MARKS = {"passed": ("✓", "green"), "todo": ("○", "dim"), "blocked": ("○", "yellow")}
WRONG = ("✗", "red")
ROW_STYLES = {"call": "cyan", "expected": "green", "got": "red"}


def make_console() -> Console:
    """A console that takes no text for markup, and leaves long lines whole."""
    return Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def print_lines(console: Console, lines: Iterable[Text]) -> None:
    """A terminal would break a long line in the middle of a word. A pipe gets it whole."""
    text = Text("\n").join(lines)
    console.print(fold(text, console.width) if console.is_terminal else text)


def print_result(
    course: Course, result: Result, verbose: bool = False, tasks: Collection[str] = ()
) -> None:
    console = make_console()
    lines = [render_result(result, console.width, verbose, tasks)]
    wrong = [(s, t) for s in result.counted for t in s.tasks if t.status not in MARKS]
    named = [(stage, task) for stage, task in wrong if task.id in tasks]
    if wrong:
        stage, task = (named or wrong)[0]
        if stage.failures(task)[0].calls:
            ways = f"See each step: oopdeck trace {task.id}   Try the lines: oopdeck try"
            lines.append(Text(f"{ways} {_number(stage)}", "dim"))
    if named and not result.problems:
        step = _help_with(course.stage(named[0][0].id), named[0][1].id)
    else:
        step = next_step(course, result)
    print_lines(console, [*lines, Text(step, "bold")])


def render_result(
    result: Result, width: int = 80, verbose: bool = False, tasks: Collection[str] = ()
) -> Text:
    """One failing task in full and the others in a line each; all of them if `verbose`.

    It is the first that fails, unless any of `tasks` do.
    """
    page = _Page(result, min(width, MAX_WIDTH), verbose, tasks)
    for problem in result.problems:
        page.remark("Problem", "bold red", problem)
    for stage in result.stages:
        page.stage(stage)
    for note in result.notes:
        page.remark("Note", "yellow", note)
    if len(result.stages) > 1:
        page.add(f"Total: {result.score}/{result.max_score}", "bold")
    return Text("\n").join(page.lines)


def next_step(course: Course, result: Result) -> str:
    if result.problems:
        return f"Next: fix {_place(result, result.problems[0].where)}, then check again"
    for marked in result.counted:
        stage = course.stage(marked.id)
        if marked.passed:
            continue
        if has_no_files(marked):
            return f"Next: to get the files of stage {stage.number}, run oopdeck update"
        if marked.is_untouched:
            hint = f". For help: oopdeck hint {stage.number}" if stage.has_hints else ""
            return f"Next: read {_place(result, stage.id)}/README.md{hint}"
        return _help_with(stage, str(stage.number))
    stage = course.stage(result.counted[-1].id)
    steps = [f"oopdeck play {stage.number}"] if stage.has_game else []
    if course.is_warm_up(stage):
        steps.append(f"oopdeck check {course.required[0].number}")
    return f"All checks pass. Next: {', and then '.join(steps) or 'oopdeck submit'}"


def _help_with(stage: Stage, name: str) -> str:
    return f"Next: oopdeck hint {name}" if stage.has_hints else "Next: fix that, then check again"


def has_no_files(stage: StageResult) -> bool:
    return stage.is_untouched and all(check.where == stage.id for check in stage.checks)


def _number(stage: StageResult) -> str:
    return stage.id.partition("_")[0][1:]


def _place(result: Result, where: str | None) -> str:
    return harmless(f"{result.code}/{where}".removeprefix("./")) if where else ""


class _Page:
    def __init__(self, result: Result, width: int, verbose: bool, named: Collection[str]) -> None:
        self.lines: list[Text] = []
        self._result = result
        self._width = width
        self._verbose = verbose
        failing = {t.id for stage in result.stages for t in stage.tasks if t.status != "passed"}
        self._named = failing.intersection(named)
        self._has_detailed = bool(self._named)

    def add(self, text: str = "", style: str = "") -> None:
        if text or (self.lines and self.lines[-1].plain):
            self.lines.append(Text(harmless(text), style))

    def prose(self, text: str, indent: int, style: str = "") -> None:
        margin = " " * indent
        for line in text.split("\n"):
            wrapped = (
                [line]
                if line.startswith(" ")
                else textwrap.wrap(
                    line,
                    max(30, self._width - indent),
                    break_on_hyphens=False,
                    break_long_words=False,
                )
            )
            for part in wrapped:
                self.add(margin + part, style)

    def remark(self, label: str, style: str, problem: Problem) -> None:
        self.add(f"{label}: {_place(self._result, problem.where)}", style)
        self.prose(problem.message, 2)
        self.add()

    def stage(self, stage: StageResult) -> None:
        title = harmless(f"{stage.id}  {stage.title}")
        if stage.optional:
            title += " (optional)"
        heading = Text(f"{title:<48} {f'{stage.score}/{stage.max_score}':>5}", "bold")
        if stage is self._result.stages[0]:
            heading.append(f"   tested: {harmless(self._result.code)}/", "not bold dim")
        self.lines.append(heading)
        if stage.foundation == "reference" and not stage.is_untouched:
            self.prose(
                "Checked with the course's own earlier stages in place of yours, so you lose "
                f"points for a mistake only once. To run your own code, fix {stage.mend}.",
                2,
                "yellow",
            )
        is_named = any(task.id in self._named for task in stage.tasks)
        is_brief = len(self._result.stages) > 1 and not self._verbose
        if (
            is_brief
            and stage.is_untouched
            and (self._has_detailed or stage.optional)
            and not is_named
        ):
            self.add("  ○ not started", "dim")
        else:
            self._tasks(stage)
            self._carried(stage)
            self._prints_of_passes(stage)
        for advice in stage.advice:
            self.add()
            self.add(f"  Advice (no points lost): {_place(self._result, advice.where)}", "blue")
            self.prose(advice.message, 4)
        self.add()

    def _tasks(self, stage: StageResult) -> None:
        row: Text | None = None
        widest = max((len(task.id) for task in stage.tasks), default=0)
        for task in stage.tasks:
            mark, style = MARKS.get(task.status, WRONG)
            title = harmless(f"{task.title} *" if task.carried else task.title)
            cell = Text.assemble("  ", (f"{mark} {task.id:<{widest}}", style), f" {title:<22}")
            if task.status != "passed":
                self._failing_task(cell, stage, task)
                row = None
            elif row is not None and len(row) + len(cell) <= self._width:
                row.append(cell)
            else:
                row = cell
                self.lines.append(row)
        for line in self.lines:
            line.rstrip()

    def _carried(self, stage: StageResult) -> None:
        for faulty in dict.fromkeys(task.carried for task in stage.tasks if task.carried):
            *others, last = (task.id for task in stage.tasks if task.carried == faulty)
            which = f"Tasks {', '.join(others)} and {last} were" if others else f"Task {last} was"
            self.prose(
                f"* {which} checked as if task {faulty} were right, so you lose points for that "
                f"mistake only once. Fix task {faulty} first.",
                2,
                "yellow",
            )

    def _prints_of_passes(self, stage: StageResult) -> None:
        printing = [c for c in stage.checks if c.status == "passed" and c.output.strip()]
        if self._verbose:
            for check in printing:
                self.add()
                self.add(f"  ✓ {check.task} {check.title}", "green")
                self._printed(check)
        elif printing and not stage.passed:
            command = f"oopdeck check {_number(stage)} --verbose"
            self.prose(f"Your code printed in checks that pass. To see it: {command}", 2, "dim")

    def _failing_task(self, cell: Text, stage: StageResult, task: TaskResult) -> None:
        failures = stage.failures(task)
        first = failures[0]
        self.lines.append(cell)
        if first.status == "blocked":
            cell.append(f" waiting for {_place(self._result, first.where)}", "yellow")
            self._has_detailed = True
        elif self._has_detailed and not (self._verbose or task.id in self._named):
            cell.append(f" {harmless(_summary(first))}", "dim")
        else:
            self._has_detailed = True
            cell.append(f" {_place(self._result, first.where)}")
            shown = failures if self._verbose and first.status != "todo" else [first]
            for check in shown:
                self._check(check, show_place=check.where != first.where)
            if len(failures) > len(shown) and first.status != "todo":
                self.prose(
                    f"{len(failures) - 1} more of this task's checks failed. To see all: "
                    f"oopdeck check {_number(stage)} --verbose",
                    4,
                    "dim",
                )
            self.add()

    def _check(self, check: CheckResult, show_place: bool) -> None:
        if check.status != "todo":
            self.add()
            place = f"   {_place(self._result, check.where)}" if show_place else ""
            self.prose(f"{check.title}{place}", 4, "bold")
        for row in check.rows:
            self._row(row)
        if check.rows:
            self.add()
        for paragraph in check.text.split("\n\n"):
            self.prose(paragraph, 4)
            self.add()
        if check.diagnosis:
            self.prose(check.diagnosis, 4, "yellow")
            self.add()
        self._printed(check)

    def _row(self, row: Row) -> None:
        for line in str(row).split("\n"):
            parts = [line]
            if row.kind in ("expected", "got") and not line.startswith(" "):
                room = max(self._width - 6, 30)
                parts = textwrap.wrap(line, room, subsequent_indent=" " * LABEL_WIDTH)
            for part in parts:
                self.add(f"      {part}", ROW_STYLES.get(row.kind, ""))

    def _printed(self, check: CheckResult) -> None:
        if check.output.strip():
            self.add("    Your code printed:", "dim")
            lines = check.output.rstrip().split("\n")
            if len(lines) > 10 and not self._verbose:
                lines[10:] = ["[the rest of the output was cut]"]
            for line in lines:
                self.add(f"      {line}", "dim")
            self.add()


def _summary(check: CheckResult) -> str:
    if check.status != "todo":
        return f"{check.status}: {check.title}"
    return f"needs task {check.needed_task} first" if check.needed_task else "not started"
