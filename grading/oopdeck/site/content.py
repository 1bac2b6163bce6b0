"""The course, as the site's pages read it before Python has loaded. web/src/course.ts matches."""

import ast
from collections.abc import Mapping, Sequence
from typing import Any

from ..course import Course, Stage
from ..course.decoding import read_text
from ..course.rubric import Task
from ..course.skeleton import render_stages, starting_files
from ..puzzle.fitting import text_of_task
from ..quiz.progress import Progress
from ..submission import read_reference
from .lessons import Lesson
from .prose import as_html


def describe_course(course: Course, lessons: Sequence[Lesson]) -> dict[str, Any]:
    starting = render_stages(course)
    return {
        "stages": [_stage(course, stage, starting) for stage in course.stages],
        "lessons": [{"name": lesson.name, "title": lesson.title} for lesson in lessons],
        "starting": starting,
        "ideas": [each._asdict() for each in Progress().standings()],
    }


def _stage(course: Course, stage: Stage, starting: Mapping[str, str]) -> dict[str, Any]:
    script = starting.get(f"{stage.id}/play.py")
    files = [f"{stage.id}/{name}" for name in stage.files]
    shown = read_reference(course, stage).values() if stage.shows_reference else []
    solution = {each.path: each.text for each in shown}
    written_in = {
        name: f"{stage.id}/{file}"
        for file, start in starting_files(stage).items()
        for name in start.writes
    }
    readme = read_text(stage.readme) if stage.readme.is_file() else ""
    return {
        "id": stage.id,
        "number": stage.number,
        "title": stage.title,
        "optional": stage.optional,
        "foundations": [earlier.id for earlier in course.foundations(stage)],
        "files": files,
        "lessons": [name.removesuffix(".ipynb") for name in stage.notebooks],
        "readme": as_html(readme),
        "why": stage.why,
        "points": stage.points,
        "tasks": [_task(stage, task, written_in, solution) for task in stage.tasks],
        "solution": solution,
        "playable": script is not None,
        "game": _game(script or ""),
    }


def _task(
    stage: Stage, task: Task, written_in: Mapping[str, str], solution: Mapping[str, str]
) -> dict[str, Any]:
    parts = {path: text_of_task(stage, task, text) for path, text in solution.items()}
    return {
        "id": task.id,
        "title": task.title,
        "points": task.points,
        "file": written_in[task.writes[0]],
        "writes": task.writes,
        "solution": {path: text for path, text in parts.items() if text},
        "hints": task.hints,
    }


def _game(script: str) -> dict[str, Any] | None:
    """A play.py with a TITLE is a game for the first page. Its first sentence describes it."""
    tree = ast.parse(script)
    settings: dict[str, Any] = {}
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name(name)], ast.Constant(str() | int() as value)):
                settings[name] = value
    if "TITLE" not in settings:
        return None
    sentence, stop, _ = " ".join((ast.get_docstring(tree) or "").split()).partition(". ")
    return {
        "title": str(settings["TITLE"]),
        "blurb": sentence + stop.strip(),
        "icon": str(settings.get("ICON", "🎲")),
        "position": settings.get("POSITION", 100),
    }
