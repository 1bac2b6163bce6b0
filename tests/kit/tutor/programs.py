"""Faulty programs of three kinds, each graded as its student would see it."""

import ast
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from oopdeck.course import load_course
from oopdeck.course.toml_file import tomllib

from ..support import COURSE


@dataclass(frozen=True)
class Shown:
    """The first thing that `oopdeck check` shows."""

    title: str = ""
    message: str = ""
    where: str | None = None
    diagnosis: str | None = None
    name: str | None = None

    @property
    def line(self):
        return int(self.where.rpartition(":")[2]) if self.where and ":" in self.where else None


def first_shown(grader, folder, stage):
    """None if the stage is right."""
    result = grader.grade(folder, [stage])
    (marked,) = result.stages
    for problem in result.problems:
        return Shown("A problem with a file", "", problem.where, problem.message, "problem")
    if marked.next_task is None:
        return None
    check = marked.failures(marked.next_task)[0]
    title = f"Task {check.task}: {check.title}"
    return Shown(title, check.message, check.where, check.diagnosis, check.misconception)


@dataclass(frozen=True)
class Exercise:
    """Some functions to write, with calls and their answers as source text."""

    number: int
    reference: str
    cases: list[tuple[str, str]]
    preamble: str = ""  # what every program may take as given

    @property
    def id(self):
        return f"s{self.number}_exercise"

    @property
    def file(self):
        return f"exercise{self.number}.py"

    def add_to(self, course):
        """As a stage of one task, with a check for each case."""
        names = [n.name for n in ast.parse(self.reference).body if isinstance(n, ast.FunctionDef)]
        suite = "from oopdeck.checks import StudentCode, check, expect\n\n"
        suite += f'student = StudentCode("{self.id}", {self.file[:-3]}="{" ".join(names)}")\n'
        suite += self.preamble
        for number, (call, answer) in enumerate(self.cases):
            about = next((name for name in names if call.startswith(f"{name}(")), names[0])
            call = re.sub(rf"\b({'|'.join(names)})\(", r"student.\1(", call)
            suite += f'\n\n@check("{self.number}.1", about="{about}")\ndef test_{number}():\n'
            suite += f'    """It gives the right answer"""\n    expect({call}, {answer})\n'
        files = {
            f"grading/rubrics/{self.id}.toml": (
                f'format = 1\ntitle = "Exercise"\nbuilds_on = []\nfiles = ["{self.file}"]\n'
                f'notebooks = []\nwhy = ""\n[[tasks]]\nid = "{self.number}.1"\ntitle = "Write it"\n'
                f'points = 1\nwrites = {names}\nhints = ["One", "Two", "Three"]\n'
            ),
            f"solutions/{self.id}/__init__.py": "",
            f"solutions/{self.id}/{self.file}": self.preamble + self.reference,
            f"stages/{self.id}/README.md": "# Exercise\n",
            f"tests/graded/test_{self.id}.py": suite,
        }
        for name, text in files.items():
            _write(course / name, text)

    def shown(self, grader, folder, program):
        _write(folder / self.id / self.file, self.preamble + program)
        return first_shown(grader, folder, grader.course.stage(self.id))


def course_of(exercises, folder):
    for exercise in exercises:
        exercise.add_to(folder)
    return load_course(overlay=folder)


def read_question(folder):
    """One `question_N` folder of the Refactory data set."""

    def read(file):
        return file.read_text(encoding="utf-8").strip()

    inputs = sorted((folder / "ans").glob("input_*.txt"))
    cases = [(read(f), read(f.with_name(f.name.replace("input", "output")))) for f in inputs]
    preamble = "".join(read(file) + "\n" for file in (folder / "code").glob("global.py"))
    reference = read(next((folder / "code" / "reference").glob("*.py"))) + "\n"
    return Exercise(20 + int(folder.name.rpartition("_")[2]), reference, cases, preamble)


@dataclass(frozen=True)
class Round:
    """One run of `oopdeck check` on a draft, and the fault that is put right after it."""

    files: dict[str, str]
    shown: Shown
    faults: list[dict]  # those still there, each with its `cause`, `edits` and `lines`
    found: dict | None  # the one on whose lines the message is


def rounds_of(grader, draft, folder):
    """Grade a draft, put right the fault that the message is at, and so on until it passes.

    Where the message is at no fault, the one that is put right is the first behind the failure.
    """
    stage = COURSE.stage(next(each.name for each in draft.iterdir() if each.is_dir()))
    for earlier in COURSE.foundations(stage):
        shutil.copytree(earlier.solution, folder / earlier.id)
    files = {f"{stage.id}/{f.name}": f.read_text("utf-8") for f in (draft / stage.id).glob("*.py")}
    faults = tomllib.loads((draft / "faults.toml").read_text(encoding="utf-8"))["faults"]

    def shown_for(texts):
        for name, text in texts.items():
            _write(folder / name, text)
        return first_shown(grader, folder, stage)

    def is_behind(fault):
        after = shown_for(_fixed(files, fault))
        return after is None or (after.title, after.message) != (shown.title, shown.message)

    while faults and (shown := shown_for(files)):
        placed = [fault | {"lines": _lines_of(fault, files)} for fault in faults]
        at = [fault for fault in placed if shown.diagnosis and shown.where in fault["lines"]]
        yield Round(files, shown, placed, at[0] if at else None)
        chosen = next(iter(at), None) or next(filter(is_behind, placed), placed[0])
        del faults[placed.index(chosen)]
        files = _fixed(files, chosen)


def _fixed(files, fault):
    files = dict(files)
    for edit in fault["edits"]:
        files[edit["file"]] = files[edit["file"]].replace(edit["old"], edit["new"])
    return files


def _lines_of(fault, files):
    places = []
    for edit in fault["edits"]:
        text, old = files[edit["file"]], edit["old"].strip("\n")
        first = text.count("\n", 0, text.index(edit["old"]) + edit["old"].index(old)) + 1
        places += [f"{edit['file']}:{first + n}" for n in range(old.count("\n") + 1)]
    return places


def _write(file: Path, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")
