"""Faulty functions and whole drafts, each graded as its student would see it."""

import ast
import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from oopdeck.course import load_course
from oopdeck.course.rubric import WITHHELD_FILE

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

    @classmethod
    def answered(cls, number, reference, calls):
        """With the reference's own answers."""
        names = {}
        exec(reference, names)
        return cls(number, reference, [(call, repr(eval(call, names))) for call in calls])

    @property
    def id(self):
        return f"s{self.number}_exercise"

    @property
    def file(self):
        return f"exercise{self.number}.py"

    def add_to(self, course, reference):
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
                f'reference = "{reference.replace("absent", "withheld")}"\n'
                f'notebooks = []\nwhy = ""\n[[tasks]]\nid = "{self.number}.1"\ntitle = "Write it"\n'
                f'points = 1\nwrites = {names}\nhints = ["One", "Two", "Three"]\n'
            ),
            f"solutions/{self.id}/__init__.py": "",
            f"solutions/{self.id}/{self.file}": self.preamble + self.reference,
            f"stages/{self.id}/README.md": "# Exercise\n",
            f"tests/graded/test_{self.id}.py": suite,
        }
        if reference == "absent":
            del files[f"solutions/{self.id}/{self.file}"]
            start = json.dumps({self.file: ["", names, False]})
            files[f"solutions/{self.id}/{WITHHELD_FILE}"] = start
        for name, text in files.items():
            _write(course / name, text)

    def shown(self, grader, folder, program):
        _write(folder / self.id / self.file, self.preamble + program)
        return first_shown(grader, folder, grader.course.stage(self.id))


def source_of(head, body, mark=""):
    """`|` separates the lines of the body. A ` <` at the end of one becomes `mark`."""
    lines = (re.sub(" <$", mark, line) for line in body.split("|"))
    return "".join([f"def {head}:\n", *(f"    {line}\n" for line in lines)])


def course_of(exercises, folder, reference="shown"):
    for exercise in exercises:
        exercise.add_to(folder, reference)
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
    """One run of `oopdeck check` on a draft."""

    files: dict[str, str]
    shown: Shown
    faults: list[dict]  # those still there, each with its `what`, `edits` and `lines`
    found: dict | None  # the one on whose lines the message is


def rounds_of(grader, draft, programs, folder):
    """Grade a draft, put right the fault that the message is at, and so on until it passes.

    Where the message is at no fault, the one that is put right is the first behind the failure.
    """
    data = json.loads(draft.read_text(encoding="utf-8"))
    stage = next(each for each in COURSE.stages if each.number == data["stage"])
    program, faults = programs / data["program"], data["faults"]
    for each in [*COURSE.foundations(stage), stage]:
        shutil.copytree(program / each.id, folder / each.id)
    names = [f"{stage.id}/{file.name}" for file in sorted((program / stage.id).glob("*.py"))]
    correct = {name: (program / name).read_text(encoding="utf-8") for name in names}

    def shown_with(faults):
        for name, text in _with_faults(correct, faults).items():
            _write(folder / name, text)
        return first_shown(grader, folder, stage)

    def is_behind(fault):
        after = shown_with([other for other in faults if other is not fault])
        return after is None or (after.title, after.message) != (shown.title, shown.message)

    while faults and (shown := shown_with(faults)):
        faults = [fault | {"lines": _lines_of(fault, faults, correct)} for fault in faults]
        at = [fault for fault in faults if shown.name and shown.where in fault["lines"]]
        yield Round(_with_faults(correct, faults), shown, faults, at[0] if at else None)
        chosen = at[0] if at else next(filter(is_behind, faults), faults[0])
        faults = [other for other in faults if other is not chosen]


def _with_faults(correct, faults):
    files = dict(correct)
    edits = [edit for fault in faults for edit in fault["edits"]]
    for edit in sorted(edits, key=lambda edit: -_start_of(edit, correct)):
        text, start = files[edit["file"]], _start_of(edit, correct)
        files[edit["file"]] = text[:start] + edit["wrong"] + text[start + len(edit["right"]) :]
    return files


def _start_of(edit, correct):
    return correct[edit["file"]].index(edit["right"])


def _lines_of(fault, faults, correct):
    """Where something is left out, the lines on both sides of the gap count."""
    places = []
    for edit in fault["edits"]:
        file, start = edit["file"], _start_of(edit, correct)
        first = correct[file].count("\n", 0, start) + 1
        for other in (each for fault in faults for each in fault["edits"]):
            if other["file"] == file and _start_of(other, correct) < start:
                first += other["wrong"].count("\n") - other["right"].count("\n")
        last = first + edit["wrong"].rstrip("\n").count("\n")
        if not edit["wrong"].strip():
            first -= 1
        places += [f"{file}:{number}" for number in range(first, last + 1)]
    return places


def _write(file: Path, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")
