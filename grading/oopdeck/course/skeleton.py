"""Renders what students start from: the reference, less what each task asks them to write.

A stage may supply a file as it is instead: `name.starter`, beside the reference's `name.py`.
"""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from ..errors import OopdeckError
from .catalogue import Course
from .decoding import read_text
from .outline_skeleton import definitions, outline_skeletons
from .rubric import WITHHELD_FILE, Stage, Task

RUN_BUTTON = "run_button.py"
SUPPLIED = ("play.py", RUN_BUTTON)  # in each stage's folder, and not the student's work
RUN_LINE = "import run_button"
RUN_COMMENT = "  # lets you run this file by itself"

# The first line, the last, and what replaces them. None removes the blank lines above as well.
Edit = tuple[int, int, list[str] | None]


class StartingFile(NamedTuple):
    """All that students are told of one of the reference's files."""

    text: str
    writes: list[str]  # those of the tasks' names that belong in this file
    is_starter: bool


def render_stages(course: Course) -> dict[str, str]:
    """Every .py file of a new `stages/`, by its path in there."""
    files = {
        path.removeprefix("solutions/"): read_text(file)
        for path, file in course.files("solutions", "*.py").items()
    }
    run_button = next(course.solutions.glob(f"*/{RUN_BUTTON}"), None)
    for stage in course.stages:
        files.update({f"{stage.id}/{name}": text for name, text in render(course, stage).items()})
        has_dots = any(has_run_line(files[f"{stage.id}/{name}"]) for name in stage.files)
        if run_button and (has_dots or stage.builds_on or not stage.has_plain_tests):
            files.setdefault(f"{stage.id}/{RUN_BUTTON}", read_text(run_button))
    return files


def render(course: Course, stage: Stage) -> dict[str, str]:
    """What the student's files in one stage start as, by file name."""
    return {name: file.text for name, file in starting_files(stage).items()}


def starting_files(stage: Stage) -> dict[str, StartingFile]:
    """By file name. The students' copy of a course holds these in place of a withheld reference."""
    if (withheld := stage.solution / WITHHELD_FILE).is_file():
        return {name: StartingFile(*each) for name, each in json.loads(read_text(withheld)).items()}
    tasks = {name: task for task in reversed(stage.tasks) for name in task.writes}
    asked = dict.fromkeys(name for task in stage.tasks for name in task.writes)
    unseen, files = dict(tasks), {}
    references = {name: _reference(stage, name) for name in stage.files}
    trees = {name: tree for name, (_, tree) in references.items()}
    outlines = outline_skeletons(trees, tasks, stage.supplied) if stage.has_plain_tests else {}
    for name, (text, tree) in references.items():
        starter = _starter(stage, name)
        if starter is not None:
            start = starter
        elif stage.has_plain_tests:
            start = outlines[name]
        else:
            start = _skeleton(text, tree, unseen)
        defined = dict(definitions(tree.body))
        writes = [each for each in asked if each in defined]
        files[name] = StartingFile(_runnable(start), writes, starter is not None)
    for name in asked:
        if not any(name in file.writes for file in files.values()):
            position = stage.tasks.index(tasks[name]) + 1
            raise OopdeckError(
                f"grading/rubrics/{stage.id}.toml: tasks[{position}].writes: "
                f"the reference has no {name}"
            )
    return files


def _skeleton(text: str, tree: ast.Module, unseen: dict[str, Task]) -> str:
    lines = text.split("\n")
    for first, last, replacement in sorted(_edits(tree.body, "", unseen), reverse=True):
        # The comments round a piece of code may say as much as it does.
        indent = len(lines[first - 1]) - len(lines[first - 1].lstrip()) if first <= last else 4
        while first <= last and first > 1 and _is_comment(lines[first - 2], indent):
            first -= 1
        while replacement is None and first > 1 and not lines[first - 2].strip():
            first -= 1
        while replacement and last < len(lines) and _is_comment(lines[last], _indent(replacement)):
            last += 1
        lines[first - 1 : last] = replacement or []
    return "\n".join(lines).rstrip("\n") + "\n"


def _is_comment(line: str, indent: int) -> bool:
    return line.lstrip().startswith("#") and line.index("#") >= indent


def _indent(lines: list[str]) -> int:
    return len(lines[-1]) - len(lines[-1].lstrip())


def is_untouched(text: str, start: str) -> bool:
    """Whether `text` is still the code of `start`, as this release or an earlier one worded it."""
    return text == start or ((code := _code(text)) is not None and code == _code(start))


def unstarted_tasks(stage: Stage, texts: Mapping[str, str]) -> dict[str, str]:
    """The tasks whose starter is untouched, each with that file's name. `texts` is by file name.

    A starter has no marker to say so, and may well pass some checks as it is.
    """
    return {
        task: name
        for name, (start, tasks) in _starters(stage).items()
        if name in texts and is_untouched(texts[name], start)
        for task in tasks
    }


@cache
def _starters(stage: Stage) -> dict[str, tuple[str, list[str]]]:
    """By file name: the starter, and the tasks whose main name the reference defines there."""
    is_withheld = (stage.solution / WITHHELD_FILE).is_file()
    if not (is_withheld or any(stage.solution.glob("*.starter"))):
        return {}
    return {
        name: (file.text, [task.id for task in stage.tasks if task.writes[0] in file.writes])
        for name, file in starting_files(stage).items()
        if file.is_starter
    }


def _starter(stage: Stage, name: str) -> str | None:
    """A starter that holds only a path, such as ../given/old.py, stands for that file."""
    file = (stage.solution / name).with_suffix(".starter")
    if not file.is_file():
        return None
    text = read_text(file)
    if not re.fullmatch(r"[\w./]+\.py\s*", text):
        return text
    if not (stage.solution / text.strip()).is_file():
        raise OopdeckError(f"{file}: there is no {text.strip()}")
    return read_text(stage.solution / text.strip())


def _reference(stage: Stage, name: str) -> tuple[str, ast.Module]:
    file = stage.solution / name
    if not file.is_file():
        rubric = f"grading/rubrics/{stage.id}.toml"
        raise OopdeckError(f"{rubric}: files: there is no solutions/{stage.id}/{name}")
    text = read_text(file)
    try:
        return text, ast.parse(text)
    except SyntaxError as error:
        raise OopdeckError(f"{file}:{error.lineno}: {error.msg}") from error


def has_run_line(text: str) -> bool:
    """Whether the code imports `run_button`, in this release's way or an earlier one's."""
    return re.search(r"\b(import|from) run_button\b", text) is not None


def _runnable(text: str) -> str:
    """With the line that a relative import needs when the file is run directly."""
    if has_run_line(text):
        return text
    return re.sub(r"(?m)^(?=from \.)", f"{RUN_LINE}{RUN_COMMENT}\n\n", text, count=1)


def _code(text: str) -> str | None:
    """What a file says, less its comments, docstrings, layout and the supplied line."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(text)
        tree.body = [node for node in tree.body if not _is_run_line(node)]
        for node in ast.walk(tree):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                if ast.get_docstring(node) is not None:
                    del node.body[0]
        return ast.dump(tree)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _is_run_line(node: ast.stmt) -> bool:
    if isinstance(node, ast.If) and len(node.body) == 1 and not node.orelse:
        node = node.body[0]
    return isinstance(node, ast.Import | ast.ImportFrom) and has_run_line(ast.unparse(node))


def _edits(body: list[ast.stmt], prefix: str, unseen: dict[str, Task]) -> Iterator[Edit]:
    is_theirs = any(prefix + _name(node) in unseen for node in body)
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
        elif re.match(r"_[^_]", name) or (name == "__repr__" and is_theirs):
            # Private helpers are the student's to design, and a __repr__ would stand in for their
            # __str__.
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
