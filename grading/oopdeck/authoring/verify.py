"""`oopdeck verify`: tries each stage as a student, a player and a grader would."""

import ast
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..course import Course, Stage, find_course, load_course
from ..course.decoding import read_text
from ..course.outline_skeleton import definitions, names_of
from ..course.public_files import public_files
from ..course.scratch import scratch_folder, whole_reference
from ..course.skeleton import render_stages
from ..engine.forbidden import misspelling_of
from ..errors import GraderFault
from ..grader import Grader
from ..reports.proof import Finding, Proof
from ..result import Result
from ..submission import read_reference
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
    if course.overlay:
        public_files(course.overlay)
    return course


def stages_to_verify(course: Course) -> Sequence[Stage]:
    """Of an instructor's course, only those that its folder has a part in."""
    if course.overlay is None:
        return course.stages
    return [stage for stage in course.stages if stage in course.own_stages or stage.private_suite]


def prove(course: Course, stages: Sequence[Stage]) -> Iterator[Proof]:
    stale = stale_skeletons(course) if is_clone(course) and not course.overlay else None
    skeletons = _write_skeletons(course)
    for stage in stages:
        findings = _grades(course, stage, skeletons)
        findings["tasks"] = _tasks(course, stage)
        findings["README"] = _readme(course, stage)
        findings["play.py"] = _play(course, stage, skeletons)
        if stale is not None:
            findings["stages/"] = _in_step(course, stage, list(stale))
        yield Proof(stage.id, findings)


def grading_faults(course: Course, stage: Stage) -> list[str]:
    """Any way in which the reference does not get full marks, or the skeleton gets some."""
    findings = _grades(course, stage, _write_skeletons(course))
    return [fault for finding in findings.values() for fault in finding.faults]


def _write_skeletons(course: Course) -> Path:
    skeletons = scratch_folder() / "stages"
    for path, text in render_stages(course).items():
        (skeletons / path).parent.mkdir(parents=True, exist_ok=True)
        (skeletons / path).write_text(text, encoding="utf-8")
    return skeletons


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
    if stage.has_plain_tests:  # such a test may pass, or fail, without coming to a marker
        given_away = [task.id for task in skeleton.stages[0].tasks if task.score]
        faults = [f"the skeleton passes task {task} as it is" for task in given_away]
        stopped = (problem for problem in skeleton.problems if "Task " not in problem.message)
        faults += [f"the skeleton stops at {each.where}: {each.message}" for each in stopped]
        on_the_skeleton = Finding(f"{skeleton.score}/{skeleton.max_score}", tuple(faults))
    else:
        on_the_skeleton = _every_check("skeleton", skeleton, "todo")
    findings = {
        "reference": _every_check("reference", reference, "passed"),
        "skeleton": on_the_skeleton,
    }
    in_its_file = (f"tests/graded/diagnoses/{stage.id}.py: {flaw}" for flaw in flaws)
    return findings | {"diagnoses": Finding("run", tuple(in_its_file))}


def _every_check(column: str, result: Result, wanted: str) -> Finding:
    faults = [f"{problem.where}: {problem.message}" for problem in result.problems]
    faults += [
        f"on the {column}, {check.id} is {check.status}, not {wanted}\n{check.message}".strip()
        for check in result.stages[0].checks
        if check.status != wanted
    ]
    return Finding(f"{result.score}/{result.max_score}", tuple(faults))


def _tasks(course: Course, stage: Stage) -> Finding:
    """That each has checks, the runner sees to; that each has points, the rubric's reader."""
    rubric = f"grading/rubrics/{stage.id}.toml"
    faults = [
        f"{rubric}: tasks[{number}].hints: needs {HINTS_PER_TASK}, and has {len(task.hints)}"
        for number, task in enumerate(stage.tasks, start=1)
        if stage not in course.own_stages and len(task.hints) not in (0, HINTS_PER_TASK)
    ]
    for number, task in enumerate(stage.tasks, start=1):
        for name in task.forbids:
            if meant := misspelling_of(name):
                place = f"{rubric}: tasks[{number}].forbids"
                faults.append(f'{place}: give the module of "{name}", or is it "{meant}"?')
    if stage.supplied:
        trees = (ast.parse(source.text) for source in read_reference(course, stage).values())
        nodes = [node for tree in trees for node in tree.body]
        known = {*dict(definitions(nodes)), *(name for node in nodes for name in names_of(node))}
        faults += [
            f"{rubric}: supplied: the solution has no {name}"
            for name in stage.supplied
            if name.removesuffix(".__doc__") not in known
        ]
    for name in stage.notebooks:
        if f"notebooks/{name}" not in course.files("notebooks"):
            faults.append(f"{rubric}: notebooks: there is no notebooks/{name}")
    return Finding(str(len(stage.tasks)), tuple(faults))


def _readme(course: Course, stage: Stage) -> Finding:
    readme = stage.readme
    if not readme.is_file():
        return Finding("missing", (f"there is no stages/{stage.id}/README.md",))
    text = read_text(readme)
    faults = [
        f'stages/{stage.id}/README.md has no heading "{task.marker}"'
        for task in stage.tasks
        if task.marker not in text and not stage.has_plain_tests
    ]
    if ">>>" not in text:
        return Finding("no examples", tuple(faults))
    modules = stage.modules if stage.has_plain_tests else ()
    arguments = [examples.__file__, whole_reference(course), readme, *modules]
    code, printed = _python("-I", *arguments, typed=text)
    return Finding("runs", (*faults, printed) if code else tuple(faults))


def _play(course: Course, stage: Stage, skeletons: Path) -> Finding:
    if not stage.has_game:
        return Finding("none")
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


def _python(*arguments: object, typed: str = "") -> tuple[int, str]:
    try:
        run = subprocess.run(
            [sys.executable, "-B", "-X", "utf8", *map(str, arguments)],
            input=typed,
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
