"""One stage, as its rubric describes it."""

import keyword
import re
from dataclasses import dataclass
from pathlib import Path

from ..errors import OopdeckError
from .toml_file import Table, read_toml

FORMAT = 1
STAGE_KEYS = "format title builds_on optional review files notebooks why tasks".split()
STAGE_KEYS += ["reference", "supplied"]
WITHHELD_FILE = "withheld.json"  # in the students' copy of a course, in place of a reference
TASK_KEYS = "id title points writes owns hints tests forbids".split()


@dataclass(frozen=True)
class Task:
    id: str
    title: str
    points: int
    writes: tuple[str, ...]  # functions, `Class.method`s and whole classes; the main one first
    hints: tuple[str, ...]
    tests: tuple[str, ...] = ()  # in a stage with ordinary test files, those that count for it
    forbids: tuple[str, ...] = ()  # functions that its code may not use
    owns: tuple[str, ...] = ()  # each `Class.attribute` that no other task's stand-in may supply

    @property
    def marker(self) -> str:
        """What the skeleton says where this task is to be written."""
        return f"Task {self.id}: {self.title}"


@dataclass(frozen=True)
class Stage:
    id: str
    title: str
    builds_on: tuple[str, ...]
    optional: bool
    files: tuple[str, ...]  # the student's
    notebooks: tuple[str, ...]  # file names under notebooks/
    why: str  # why the reference is built as it is
    tasks: tuple[Task, ...]
    home: Path = Path()  # the folder, laid out like a clone, that holds this stage's files
    private_suite: Path | None = None  # an instructor's own checks, which students never see
    review: bool = False  # whether its design is reviewed, with a diagram, as advice
    has_reference: bool = True  # whether the reference is at hand, to stand in when marking
    shows_reference: bool = True  # whether students may see it, or any message made from it
    supplied: tuple[str, ...] = ()  # with ordinary test files, what its skeletons have in full

    def __hash__(self) -> int:
        return hash(self.id)  # stages are keys of caches, and every field would take too long

    @property
    def rubric(self) -> Path:
        return self.home / "grading" / "rubrics" / f"{self.id}.toml"

    @property
    def solution(self) -> Path:
        """The folder of the reference."""
        return self.home / "solutions" / self.id

    @property
    def suite(self) -> Path:
        return self.home / "tests" / "graded" / f"test_{self.id}.py"

    @property
    def test_folder(self) -> Path:
        """Where a stage with ordinary test files keeps the rest of them, and their helpers."""
        return self.suite.with_name(self.id)

    @property
    def readme(self) -> Path:
        return self.home / "stages" / self.id / "README.md"

    @property
    def has_plain_tests(self) -> bool:
        """Whether its checks are ordinary test files, and its files import by plain names."""
        return any(task.tests for task in self.tasks)

    @property
    def has_hints(self) -> bool:
        return any(task.hints for task in self.tasks)

    @property
    def has_game(self) -> bool:
        return (self.solution / "play.py").is_file()

    @property
    def number(self) -> int:
        return int(self.id.partition("_")[0][1:])

    @property
    def name(self) -> str:
        return self.id.partition("_")[2]

    @property
    def modules(self) -> tuple[str, ...]:
        """The student's files, as modules under `stages`."""
        return tuple(f"{self.id}.{name.removesuffix('.py')}" for name in self.files)

    @property
    def points(self) -> int:
        return sum(task.points for task in self.tasks)

    def task(self, task_id: str) -> Task:
        return next(task for task in self.tasks if task.id == task_id)

    def require_shown(self) -> None:
        if not self.shows_reference:
            raise OopdeckError(
                f"Your instructor has not given out the solution of stage {self.number}. "
                f"For help with it: oopdeck check {self.number} --verbose"
            )


def read_rubric(file: Path, reference: str = "shown") -> Stage:
    """`reference` is the value of that key, for a rubric that leaves it out."""
    rubric = read_toml(file)
    if not re.fullmatch(r"s\d+_[a-z0-9_]+", file.stem):
        raise rubric.error("the file's name", "must be like s9_name.toml")
    rubric.require_format(FORMAT)
    rubric.allow_only(STAGE_KEYS)
    tasks: list[Task] = []
    for table in rubric.tables("tasks"):
        task = _read_task(table)
        if any(task.id == earlier.id for earlier in tasks):
            raise table.error("id", f"{task.id} is used twice")
        tasks.append(task)
    reference = rubric.get("reference", str, reference)
    if reference not in ("shown", "withheld"):
        raise rubric.error("reference", f'must be "shown" or "withheld", not "{reference}"')
    has_reference = not (file.parents[2] / "solutions" / file.stem / WITHHELD_FILE).is_file()
    return Stage(
        id=file.stem,
        title=rubric.get("title", str),
        builds_on=rubric.texts("builds_on", []),
        optional=rubric.get("optional", bool, False),
        files=rubric.texts("files"),
        notebooks=rubric.texts("notebooks", []),
        why=rubric.get("why", str, "").strip(),
        tasks=tuple(tasks),
        home=file.parents[2],
        review=rubric.get("review", bool, False),
        has_reference=has_reference,
        shows_reference=has_reference and reference == "shown",
        supplied=rubric.texts("supplied", []),
    )


def _read_task(table: Table) -> Task:
    table.allow_only(TASK_KEYS)
    task = Task(
        id=table.get("id", str),
        title=table.get("title", str),
        points=table.get("points", int),
        writes=table.texts("writes"),
        owns=table.texts("owns", []),
        hints=tuple(hint.strip() for hint in table.texts("hints", [])),
        tests=table.texts("tests", []),
        forbids=tuple(name.strip().removesuffix("()") for name in table.texts("forbids", [])),
    )
    number = table.file.stem.partition("_")[0][1:]
    if not re.fullmatch(rf"{number}\.\d+", task.id):
        raise table.error("id", f'must be like "{number}.1", not "{task.id}"')
    if task.points < 1:
        raise table.error("points", "must be 1 or more")
    for name in task.forbids:
        if not re.fullmatch(r"\.?\w+(\.\w+)*", name) or keyword.iskeyword(name):
            raise table.error("forbids", f'must name functions, such as "sorted", not "{name}"')
    if not task.writes:
        raise table.error("writes", "must name a function, a method or a class")
    return task
