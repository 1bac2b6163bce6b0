"""`oopdeck verify`: tries each stage as a student, a player and a grader would."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from ..course import Course, Stage, find_course, load_course
from ..course.scratch import whole_reference
from ..course.skeleton import render_stages
from ..errors import GraderFault
from ..grader import Grader
from ..reports.proof import Finding, Proof
from . import examples
from .skeletons import is_clone, stale_skeletons

HINTS_PER_TASK = 3
SECONDS_PER_PROGRAM = 30


def course_to_verify(folder: Path | None = None) -> Course:
    """The clone that the current folder is in; or else the installed course, under `folder`.

    Raises OopdeckError, naming the file and the key, if a rubric is broken.
    """
    here = Path.cwd().resolve()
    clones = (each for each in (here, *here.parents) if (each / "solutions/given").is_dir())
    clone = None if folder else next(clones, None)
    course = load_course(clone) if clone else find_course(folder, private=True)
    render_stages(course)
    return course


def prove(course: Course) -> Iterator[Proof]:
    stale = stale_skeletons(course) if is_clone(course) and not course.overlay else None
    with tempfile.TemporaryDirectory() as folder:
        skeletons = Path(folder).resolve() / "stages"
        for path, text in render_stages(course).items():
            (skeletons / path).parent.mkdir(parents=True, exist_ok=True)
            (skeletons / path).write_text(text, encoding="utf-8")
        for stage in course.stages:
            findings = _grades(course, stage, skeletons)
            findings["tasks"] = _tasks(course, stage)
            findings["README"] = _readme(course, stage)
            findings["play.py"] = _play(course, stage, skeletons)
            if stale is not None:
                findings["stages/"] = _in_step(course, stage, list(stale))
            yield Proof(stage.id, findings)


def _grades(course: Course, stage: Stage, skeletons: Path) -> dict[str, Finding]:
    """With a grader of its own, so that one broken suite does not hide the other stages."""
    try:
        with Grader(course, [stage]) as grader:
            grader.is_strict = True
            reference, skeleton = grader.grade(whole_reference(course)), grader.grade(skeletons)
            flaws = grader.audit(whole_reference(course), stage)
    except GraderFault as fault:
        return {
            "reference": Finding("no run", (str(fault),)),
            "skeleton": Finding("-"),
            "diagnoses": Finding("-"),
        }
    findings = {}
    for column, result, wanted in (
        ("reference", reference, "passed"),
        ("skeleton", skeleton, "todo"),
    ):
        faults = [f"{problem.where}: {problem.message}" for problem in result.problems]
        faults += [
            f"on the {column}, {check.id} is {check.status}, not {wanted}\n{check.message}".strip()
            for check in result.stages[0].checks
            if check.status != wanted
        ]
        findings[column] = Finding(f"{result.score}/{result.max_score}", tuple(faults))
    in_its_file = (f"tests/graded/diagnoses/{stage.id}.py: {flaw}" for flaw in flaws)
    return findings | {"diagnoses": Finding("run", tuple(in_its_file))}


def _tasks(course: Course, stage: Stage) -> Finding:
    """That each has checks, the runner sees to; that each has points, the rubric's reader."""
    rubric = f"grading/rubrics/{stage.id}.toml"
    faults = [
        f"{rubric}: tasks[{number}].hints: needs {HINTS_PER_TASK}, and has {len(task.hints)}"
        for number, task in enumerate(stage.tasks, start=1)
        if len([hint for hint in task.hints if hint]) != HINTS_PER_TASK
    ]
    if not stage.why:
        faults.append(f"{rubric}: why: is missing; `oopdeck solution` shows it")
    for name in stage.notebooks:
        if f"notebooks/{name}" not in course.files("notebooks"):
            faults.append(f"{rubric}: notebooks: there is no notebooks/{name}")
    return Finding(str(len(stage.tasks)), tuple(faults))


def _readme(course: Course, stage: Stage) -> Finding:
    readme = stage.readme
    if not readme.is_file():
        return Finding("missing", (f"there is no stages/{stage.id}/README.md",))
    text = readme.read_text(encoding="utf-8")
    faults = [
        f'stages/{stage.id}/README.md has no heading "{task.marker}"'
        for task in stage.tasks
        if task.marker not in text
    ]
    code, printed = _python("-I", examples.__file__, whole_reference(course), readme)
    return Finding("runs", (*faults, printed) if code else tuple(faults))


def _play(course: Course, stage: Stage, skeletons: Path) -> Finding:
    if not (stage.solution / "play.py").is_file():
        return Finding("missing", (f"there is no solutions/{stage.id}/play.py",))
    faults = []
    code, printed = _python("-S", whole_reference(course) / stage.id / "play.py")
    if code or not printed:
        faults.append(
            f"on the reference, play.py {'fails' if code else 'shows nothing'}\n{printed}"
        )
    code, printed = _python("-S", skeletons / stage.id / "play.py")
    if "Traceback" in printed or (code and "Task " not in printed):
        faults.append(f"on the skeleton, play.py does not name a task\n{printed}")
    return Finding("starts", tuple(faults))


def _in_step(course: Course, stage: Stage, stale: list[Path]) -> Finding:
    """Files that belong to no stage are counted with the first."""
    ids = {each.id for each in course.stages}
    paths = [file.relative_to(course.root) for file in stale]
    faults = [
        f"{path.as_posix()} is not what the reference gives. Run: oopdeck verify --write"
        for path in paths
        if path.parts[1] == stage.id or (path.parts[1] not in ids and stage == course.stages[0])
    ]
    return Finding("differs" if faults else "matches", tuple(faults))


def _python(*arguments: str | Path) -> tuple[int, str]:
    try:
        run = subprocess.run(
            [sys.executable, "-B", "-X", "utf8", *map(str, arguments)],
            input="",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            encoding="utf-8",
            errors="replace",
            timeout=SECONDS_PER_PROGRAM,
        )
    except subprocess.TimeoutExpired:
        return 1, f"it had not ended after {SECONDS_PER_PROGRAM} seconds"
    return run.returncode, run.stdout.strip()
