"""The course, as the site's pages read it before Python has loaded. web/src/course.ts matches."""

import ast
from collections.abc import Sequence
from typing import Any

from ..course import Course, Stage
from ..course.skeleton import render_stages
from ..submission import read_reference
from .lessons import Lesson
from .prose import as_html


def describe_course(course: Course, lessons: Sequence[Lesson]) -> dict[str, Any]:
    starting = render_stages(course)
    return {
        "stages": [_stage(course, s, starting.get(f"{s.id}/play.py")) for s in course.stages],
        "lessons": [{"name": lesson.name, "title": lesson.title} for lesson in lessons],
        "starting": starting,
    }


def _stage(course: Course, stage: Stage, script: str | None) -> dict[str, Any]:
    readme = stage.readme.read_text(encoding="utf-8") if stage.readme.is_file() else ""
    return {
        "id": stage.id,
        "number": stage.number,
        "title": stage.title,
        "optional": stage.optional,
        "foundations": [earlier.id for earlier in course.foundations(stage)],
        "files": [f"{stage.id}/{name}" for name in stage.files],
        "lessons": [name.removesuffix(".ipynb") for name in stage.notebooks],
        "readme": as_html(readme),
        "why": stage.why,
        "points": stage.points,
        "hints": {task.id: task.hints for task in stage.tasks},
        "solution": {each.path: each.text for each in read_reference(course, stage).values()},
        "playable": script is not None,
        "game": _game(script or ""),
    }


def _game(script: str) -> dict[str, str] | None:
    """A play.py with a TITLE is a game for the first page. Its first sentence describes it."""
    tree = ast.parse(script)
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name("TITLE")], ast.Constant(str(title))):
                sentence, stop, _ = " ".join((ast.get_docstring(tree) or "").split()).partition(
                    ". "
                )
                return {"title": title, "blurb": sentence + stop.strip()}
    return None
