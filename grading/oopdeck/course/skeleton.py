"""Renders what students start from: the reference, less what each task asks them to write."""

import ast
import re
from collections.abc import Iterator

from ..errors import OopdeckError
from .catalogue import Course
from .rubric import Stage, Task

# The first line, the last, and what replaces them. None removes the blank lines above as well.
Edit = tuple[int, int, list[str] | None]


def render_stages(course: Course) -> dict[str, str]:
    """Every .py file of a new `stages/`, by its path in there."""
    files = {
        file.relative_to(course.solutions).as_posix(): file.read_text(encoding="utf-8")
        for file in sorted(course.solutions.rglob("*.py"))
    }
    for stage in course.stages:
        files.update({f"{stage.id}/{name}": text for name, text in render(course, stage).items()})
    return files


def render(course: Course, stage: Stage) -> dict[str, str]:
    """The skeletons of the student's files in one stage, by file name."""
    rubric = f"grading/rubrics/{stage.id}.toml"
    unseen = {name: task for task in reversed(stage.tasks) for name in task.writes}
    skeletons = {}
    for name in stage.files:
        file = course.solutions / stage.id / name
        if not file.is_file():
            raise OopdeckError(f"{rubric}: files: there is no solutions/{stage.id}/{name}")
        text = file.read_text(encoding="utf-8")
        try:
            tree = ast.parse(text)
        except SyntaxError as error:
            raise OopdeckError(f"{file}:{error.lineno}: {error.msg}") from error
        lines = text.splitlines()
        for first, last, replacement in sorted(_edits(tree.body, "", unseen), reverse=True):
            while replacement is None and first > 1 and not lines[first - 2].strip():
                first -= 1
            lines[first - 1 : last] = replacement or []
        skeletons[name] = "\n".join(lines) + "\n"
    for name, task in unseen.items():
        position = stage.tasks.index(task) + 1
        raise OopdeckError(f"{rubric}: tasks[{position}].writes: the reference has no {name}")
    return skeletons


def _edits(body: list[ast.stmt], prefix: str, unseen: dict[str, Task]) -> Iterator[Edit]:
    for node in body:
        name, last = _name(node), node.end_lineno or node.lineno
        task = unseen.pop(prefix + name, None)
        if task and isinstance(node, ast.ClassDef):
            yield _replace_body(node, ["", f"    # {task.marker}"])
        elif task and isinstance(node, ast.FunctionDef):
            indent = " " * (node.col_offset + 4)
            yield _replace_body(node, [f'{indent}raise NotImplementedError("{task.marker}")'])
            for decorator in node.decorator_list:
                if ast.unparse(decorator) == "abstractmethod":  # making it so is the task
                    yield decorator.lineno, decorator.lineno, []
        elif re.match(r"_[^_]", name):  # private helpers are the student's to design
            decorators = getattr(node, "decorator_list", [])
            yield min(part.lineno for part in [node, *decorators]), last, None
        elif isinstance(node, ast.ClassDef):
            yield from _edits(node.body, f"{name}.", unseen)


def _replace_body(node: ast.ClassDef | ast.FunctionDef, lines: list[str]) -> Edit:
    opening = node.body[0]
    first = opening.lineno
    if ast.get_docstring(node) is not None:
        first = (opening.end_lineno or first) + 1
    elif isinstance(node, ast.ClassDef):
        lines = ['    """Yours to design."""', *lines]
    return first, node.end_lineno or first, lines


def _name(node: ast.stmt) -> str:
    if isinstance(node, ast.ClassDef | ast.FunctionDef):
        return node.name
    if isinstance(node, ast.Assign):
        return ast.unparse(node.targets[0])
    return ast.unparse(node.target) if isinstance(node, ast.AnnAssign) else ""
